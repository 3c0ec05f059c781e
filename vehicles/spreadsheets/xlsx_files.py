"""Excel's workbooks, which LibreOffice and Google Sheets also save."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import Any

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.comments import Comment
from openpyxl.styles import Font
from openpyxl.styles.numbers import FORMAT_TEXT
from openpyxl.utils import get_column_letter, range_boundaries

from campaign import limits
from campaign.errors import Refusal
from vehicles.spreadsheets.sheets import (
    ABOVE_TABLE,
    MB,
    Cell,
    Export,
    Sheet,
    Spoilt,
    error_cell,
    too_long,
    too_sparse,
)

SIGNATURE = b"PK\x03\x04"
DAMAGED = "This is not an XLSX workbook, or it is damaged. Save it as CSV UTF-8 or XLSX."
FORMULA = Spoilt("The formula has no saved result. Open the file in a spreadsheet and save it.")

_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
# XML cannot hold control characters, so XLSX spells them like _x001B_.
_TO_SPELL = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_SPELT = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_")


def read(data: bytes) -> list[Sheet]:
    try:
        _refuse_bulk(data)
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # about decoration
            sheets = _sheets(data)
    except Refusal:
        raise
    except Exception as error:  # openpyxl has no error of its own for a broken file
        raise Refusal(DAMAGED) from error
    return sheets


def _too_big() -> Refusal:
    return Refusal(f"A workbook can unpack to at most {limits.SHEET_UNPACKED // MB} MB.")


def _refuse_bulk(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        # zipfile never unpacks more than the size that a part declares.
        if sum(part.file_size for part in parts) > limits.SHEET_UNPACKED:
            raise _too_big()
        # Counting tags is a hundred times as fast as parsing them.
        tags = 0
        for part in parts:
            with archive.open(part) as xml:
                tags += sum(chunk.count(b"<") for chunk in iter(partial(xml.read, MB), b""))
        if tags > limits.SHEET_CELLS:
            raise too_sparse()


def _open(data: bytes, *, results: bool) -> closing[Any]:
    file = io.BytesIO(data)
    return closing(
        openpyxl.load_workbook(file, read_only=True, data_only=results, keep_links=False)
    )


def _rows(page: Any) -> Iterator[tuple[int, Any]]:
    page.reset_dimensions()  # the size that a sheet declares may be wrong either way
    return enumerate(page.iter_rows(), 1)


class _Allowance:
    """Empty cells, merged ones and repeated text cost a workbook nothing, but cost us time."""

    def __init__(self) -> None:
        self.cells, self.text = limits.SHEET_CELLS, limits.SHEET_UNPACKED

    def spend(self, cells: int, values: Iterable[object] = ()) -> None:
        self.cells -= cells
        self.text -= sum(len(value) for value in values if isinstance(value, str))
        if self.cells < 0:
            raise too_sparse()
        if self.text < 0:
            raise _too_big()


def _sheets(data: bytes) -> list[Sheet]:
    sheets: list[Sheet] = []
    allowance = _Allowance()
    # Asked for results only, openpyxl would give a missing one as an empty cell.
    with _open(data, results=False) as book:
        if len(book.worksheets) > limits.SHEETS:
            raise Refusal(f"A workbook can have at most {limits.SHEETS} sheets.")
        for page in book.worksheets:
            room = limits.SHEET_ROWS - sum(len(sheet.rows) - ABOVE_TABLE for sheet in sheets)
            sheets.append(_sheet(page, room + ABOVE_TABLE, allowance))
        if any(FORMULA in row for sheet in sheets for row in sheet.rows.values()):
            _fill_in_results(data, sheets, allowance)
        for page, sheet in zip(book.worksheets, sheets, strict=True):
            _fill_in_merged(page, sheet, allowance)
    return sheets


def _sheet(page: Any, room: int, allowance: _Allowance) -> Sheet:
    sheet = Sheet(page.title, hidden=page.sheet_state != "visible")
    for number, row in _rows(page):
        allowance.spend(len(row) + 2, (cell.value for cell in row))
        sheet.add(number, [_value(cell) for cell in row])
        if len(sheet.rows) > room:
            raise too_long()
    return sheet


def _fill_in_results(data: bytes, sheets: list[Sheet], allowance: _Allowance) -> None:
    with _open(data, results=True) as book:
        for page, sheet in zip(book.worksheets, sheets, strict=True):
            written, sheet.rows = sheet.rows, {}
            for number, row in _rows(page):
                pairs = list(zip(written.get(number, []), row, strict=False))
                allowance.spend(0, (new.value for was, new in pairs if was is FORMULA))
                sheet.add(number, [_result(new) if was is FORMULA else was for was, new in pairs])


def _fill_in_merged(page: Any, sheet: Sheet, allowance: _Allowance) -> None:
    """A cell merged downwards speaks for each of its rows."""
    with page._get_source() as xml:  # a sheet that is opened read-only does not list them
        spans = _MERGED.findall(xml.read())
    for span in spans:
        column, top, _, bottom = (edge or 0 for edge in range_boundaries(span.decode()))
        for value in sheet.rows.get(top, [])[column - 1 : column]:
            below = range(top + 1, bottom + 1)
            allowance.spend(len(below), (value for _ in below[: limits.SHEET_ROWS]))
            for cells in filter(None, map(sheet.rows.get, below)):
                cells += [""] * (column - len(cells))
                cells[column - 1] = value


def _result(cell: Any) -> Cell:
    return FORMULA if cell.value is None and cell.data_type == "n" else _value(cell)


def _value(cell: Any) -> Cell:
    value: Cell | None = cell.value
    if value is None:
        return ""
    if cell.data_type == "f":
        return FORMULA
    if cell.data_type == "e":
        return error_cell(value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, str) and "_x" in value:
        return _SPELT.sub(lambda code: chr(int(code[1], 16)), value)
    return value


def write(sheets: list[Export]) -> bytes:
    book = openpyxl.Workbook(write_only=True)
    for sheet in sheets:
        page = book.create_sheet(sheet.name)
        page.freeze_panes = "A2"
        for place, heading in enumerate(sheet.headings):
            longest = max(len(str(row[place])) for row in sheet.rows[:200] or [[*sheet.headings]])
            column = page.column_dimensions[get_column_letter(place + 1)]
            column.width = min(max(longest, len(heading), 12), 50) + 2
            column.number_format = FORMAT_TEXT  # or a typed 1-14 would become a date
        page.append([_heading(page, *heading) for heading in sheet.headings.items()])
        for row in sheet.rows:
            page.append([_cell(page, value) for value in row])
    book.save(out := io.BytesIO())
    return out.getvalue()


def _heading(page: Any, heading: str, hint: str) -> Any:
    cell = _cell(page, heading)
    cell.font, cell.comment = Font(bold=True), Comment(hint, "Motorpool", height=110, width=300)
    return cell


def _cell(page: Any, value: str | float) -> Any:
    if not isinstance(value, str):
        return value
    if not value:
        return None
    cell = WriteOnlyCell(page, _TO_SPELL.sub(lambda found: f"_x{ord(found[0]):04X}_", value))
    cell.data_type, cell.number_format = "s", FORMAT_TEXT  # openpyxl takes =1+1 for a formula
    return cell
