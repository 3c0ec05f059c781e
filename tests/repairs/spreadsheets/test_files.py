"""Files as people really save them."""

import datetime
import io
import zipfile

import openpyxl
import pytest

from campaign import limits
from tests.repairs.spreadsheets.sheets import (
    BUGGY,
    doings,
    faults,
    load,
    preview,
    refusal,
    saved,
    workbook,
)
from vehicles.models import Person, System

HEADINGS = ["Design", "System", "Hit range", "PF", "Damage Number", "Functions"]


def rewritten(data, old, new):
    """A workbook with its XML changed, as other programs than openpyxl write it."""
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(out, "w", 8) as target:
        assert old in source.read("xl/worksheets/sheet1.xml")
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return out.getvalue()


def separated(separator):
    return BUGGY.replace(", ", "\0").replace(",", separator).replace("\0", ", ")


@pytest.mark.parametrize(
    "content",
    [
        separated(";").replace("2.5", "2,5"),
        separated("\t").replace('"', ""),
        separated(" , "),
        "\ufeff" + BUGGY.replace("\n", "\r\n"),
        BUGGY.replace("\n", "\r"),
        "Table 9B, as keyed in\n\n" + separated(";").replace("\nBuggy;E", "\n;;;\n\nBuggy;E"),
        f"```csv\n{BUGGY}```",
        "sep=;\n" + separated(";"),
        BUGGY.replace("Hit range", " HIT_RANGE ").replace("driver", "Driver"),
        BUGGY.replace("-2", "−2").replace(",4,1,", ",4.0,+1,").replace("00-39", "0 – 39"),
        BUGGY.replace("2.5", "2.5E+00"),
        BUGGY.replace("Buggy,Engine", ",Engine"),
        BUGGY.replace("Buggy,Engine", "BUGGY,Engine"),
        BUGGY.replace("Buggy,Engine", BUGGY.splitlines()[0] + "\nBuggy,Engine"),
        BUGGY.replace("\n", ",,\n"),
    ],
)
def test_an_untidy_file_gives_the_same_as_a_clean_one(game, content):
    report = preview(game, content)
    assert report.faults == []
    assert doings(report) == doings(preview(game, BUGGY))


def test_pasted_rows_keep_their_commas_and_nicknames(game):
    rows = 'Person\tNotes\r\n"Doc" Lee\tTall, thin\r\nAda\t"Two\nlines"\r\n'
    report = game.post("spreadsheets/", pasted=rows).context["report"]
    assert doings(report) == [
        ("new", '"Doc" Lee', ["Side: The party", "Notes: Tall, thin"]),
        ("new", "Ada", ["Side: The party", "Notes: Two\nlines"]),
    ]


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("00-39", "14-Jan", "row 2, column C (Hit range): The spreadsheet has turned this into a"),
        ("00-39", "1/14/2027", "row 2, column C (Hit range): The spreadsheet has turned this"),
        ("2.5", '"1,200"', "row 2, column D (PF): “1,200” can be read two ways."),
        ("2.5", "1.200", "row 2, column D (PF): “1.200” can be read two ways."),
        ("2.5", "nan", "row 2, column D (PF): “nan” is not a number."),
        ("2.5", "", "row 2, column D (PF): Cab is a new system, and needs its PF."),
        ("Cab", "#REF!", "row 2, column B (System): The cell holds the spreadsheet's error #REF!"),
        ("Cab", "C\0b", "row 2, column B (System): The cell holds a NUL character."),
        ('"Motor* (move), Cooling"', "Motor* (move), Cooling", "row 3, column J: This has no hea"),
        ("ALM", "DN", "row 1, column F (DN): Column E (Damage Number) is also read as Damage"),
        ("40-99", "45-99", "row 2, column C (Hit range): Buggy: No system is hit on 40-44."),
        ("Engine", "cab", "row 3, column B (System): Row 2 is also the cab of Buggy."),
    ],
)
def test_a_fault_names_its_row_column_and_cause(game, old, new, fault):
    [found] = faults(game, BUGGY.replace(old, new))
    assert found.startswith(f"file, {fault}")


def test_a_design_of_too_many_rows_is_one_fault(game):
    assert faults(game, "Design,System,PF\n" + "Buggy,Cab,1\n" * 500) == [
        "file, row 2, column A (Design): Buggy has 500 rows. A design has at most 40."
    ]


def test_a_row_of_totals_is_not_taken_for_a_person(game):
    assert faults(game, "Person,Repair skill\nAda,2\nTotal,2") == [
        "file, row 3, column A (Person): This looks like a row of totals."
    ]


def test_a_date_must_have_its_year_first(game):
    [fault] = faults(game, "Person,Wounded until\nAda,04/03/2349")
    assert "must be a date as year-month-day" in fault


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Person\nRenée".encode("cp1252"), "Save it as CSV UTF-8 or XLSX."),
        ("Person\nAda".encode("utf-16"), "Save it as CSV UTF-8 or XLSX."),
        ("Person\nAda".encode("utf-16-le"), "Save it as CSV UTF-8 or XLSX."),
        (b"PK\x03\x04 and no more", "Save it as CSV UTF-8 or XLSX."),
        (b"", "The file is empty."),
        ('Person,Notes\nAda,"tall\nBo,short\nCy,"thin"', "Row 2 has a quotation mark that is not"),
    ],
)
def test_an_unreadable_file_is_refused_with_the_cause(game, content, message):
    assert message in refusal(game, content)


def test_a_workbook_may_hold_numbers_dates_and_other_sheets(game):
    book = workbook(
        Notes=[["Notes"], ["Keyed in from the book"]],
        Crew=[
            ["Name", "Skill", "Wounded until", "Hidden"],
            [7, 2.0, datetime.date(2349, 3, 9), True],
        ],
        Buggy=[[], [None, *HEADINGS], [None, "Buggy", "All", "0-99", 1.125, -2.0, "Motor (move)"]],
    )
    report = load(game, book, "book.xlsx")
    assert [table.layout and table.layout.key for table in report.tables] == [
        *(None, "people", "living_steel")
    ]
    person = Person.objects.get()
    assert (person.name, person.repair_skill, person.hidden) == ("7", 2, True)
    assert person.back_on == datetime.date(2349, 3, 9)
    assert System.objects.get(name="All").pf == 1.125


@pytest.mark.parametrize("mangled", [datetime.date(2027, 1, 14), datetime.time(0, 14)])
def test_a_range_that_became_a_date_is_not_guessed_at(game, mangled):
    book = workbook(Cars=[HEADINGS, ["Buggy", "All", mangled, 2, 0, "Motor (move)"]])
    [fault] = faults(game, book)
    assert fault.startswith("Cars, row 2, column C (Hit range): The spreadsheet has turned")


def test_a_formula_gives_its_saved_result_or_a_fault(game):
    book = workbook(Crew=[["Person", "Skill"], ["Ada", "=1+2"]])
    assert "The formula has no saved result" in faults(game, book)[0]

    unsaved = b'<c r="B2"><f>1+2</f><v /></c>'
    load(game, rewritten(book, unsaved, b'<c r="B2"><f>1+2</f><v>3</v></c>'))
    assert Person.objects.get().repair_skill == 3
    load(game, rewritten(book, unsaved, b'<c r="B2" t="str"><f>""</f><v></v></c>'))
    assert Person.objects.get().repair_skill is None


def test_a_cell_merged_downwards_speaks_for_each_row(game):
    bessie = game.vehicle()
    rows = [["Person", "Vehicle"], ["Ada", "Bessie"], ["Bo"], ["Cy"]]
    book = openpyxl.load_workbook(io.BytesIO(workbook(Crew=rows)))
    book["Crew"].merge_cells("B2:B3")
    load(game, saved(book))
    seats = Person.objects.filter(unnamed=False).values_list("name", "vehicle")
    assert dict(seats) == {"Ada": bessie.pk, "Bo": bessie.pk, "Cy": None}


def test_a_sheet_that_understates_its_size_is_read_whole(game):
    book = rewritten(workbook(Crew=[["Person", "Skill"], ["Ada", 1], ["Bo", 2]]), b"A1:B3", b"A1")
    assert load(game, book).counts["new"] == 2


def test_a_hidden_sheet_is_read_only_if_asked_for(game):
    rows = [["Person", "Skill"], ["Ada", 1]]
    book = openpyxl.load_workbook(io.BytesIO(workbook(Now=rows, Old=rows)))
    book["Old"].sheet_state = "hidden"
    assert preview(game, saved(book)).counts["new"] == 1
    assert preview(game, saved(book), kind__1="people").counts["new"] == 2


def test_files_past_the_limits_are_refused(game):
    small = workbook(Crew=[["Person"], ["Ada"]])
    far_right = b"".join(b'<row r="%d"><c r="XFD%d"/></row>' % (n, n) for n in range(3, 999))
    for content, message in [
        (b"x" * (limits.SHEET_BYTES + 1), "at most 10 MB"),
        ("Person\n" + "Ada\n" * (limits.SHEET_ROWS + 1), "at most 20,000 rows"),
        ("Person" + ",x" * limits.SHEET_COLUMNS, "at most 100 columns"),
        ("Person" + "," * 2 * limits.SHEET_CELLS, "spreads over more than"),
        (rewritten(small, b"Ada", b" " * limits.SHEET_UNPACKED), "unpack to at most 100 MB"),
        (rewritten(small, b"<sheetData>", b"<a/>" * limits.SHEET_CELLS), "spreads over more than"),
        (rewritten(small, b'<row r="2"', b'<row r="2000000000"'), "spreads over more than"),
        (rewritten(small, b"</sheetData>", far_right + b"</sheetData>"), "spreads over more than"),
        (workbook(**{f"S{n}": [] for n in range(21)}), "at most 20 sheets"),
    ]:
        assert message in refusal(game, content)
