"""Excel's workbooks, which LibreOffice and Google Sheets also save."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import Any

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.comments import Comment
from openpyxl.styles import Font
from openpyxl.styles.numbers import FORMAT_TEXT
from openpyxl.utils import get_column_letter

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

# XML cannot hold control characters, so XLSX spells them like _x001B_.
_TO_SPELL = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_SPELT = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_")


def read(data: bytes) -> list[Sheet]:
    try:
        _refuse_bulk(data)
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # about decoration
            sheets = _sheets(data)
            if any(FORMULA in row for sheet in sheets for row in sheet.rows.values()):
                _fill_in_results(data, sheets)
    except Refusal:
        raise
    except Exception as error:  # openpyxl has no error of its own for a broken file
        raise Refusal(DAMAGED) from error
    return sheets


def _refuse_bulk(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        # zipfile never unpacks more than the size that a part declares.
        if sum(part.file_size for part in parts) > limits.SHEET_UNPACKED:
            raise Refusal(f"A workbook can unpack to at most {limits.SHEET_UNPACKED // MB} MB.")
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


def _sheets(data: bytes) -> list[Sheet]:
    sheets: list[Sheet] = []
    cells = filled = 0
    with _open(data, results=False) as book:
        if len(book.worksheets) > limits.SHEETS:
            raise Refusal(f"A workbook can have at most {limits.SHEETS} sheets.")
        for page in book.worksheets:
            sheet = Sheet(page.title, hidden=page.sheet_state != "visible")
            sheets.append(sheet)
            for number, row in _rows(page):
                if (cells := cells + len(row) + 3) > limits.SHEET_CELLS:
                    raise too_sparse()
                if row:
                    sheet.add(number, [_value(cell) for cell in row])
                    filled += number in sheet.rows
                if filled > limits.SHEET_ROWS + ABOVE_TABLE * len(sheets):
                    raise too_long()
    return sheets


def _fill_in_results(data: bytes, sheets: list[Sheet]) -> None:
    """A second reading: asked for results only, openpyxl gives a missing one as an empty cell."""
    with _open(data, results=True) as book:
        for page, sheet in zip(book.worksheets, sheets, strict=True):
            for number, row in _rows(page):
                if FORMULA in (cells := sheet.rows.get(number, [])):
                    del sheet.rows[number]
                    pairs = zip(cells, row, strict=False)
                    sheet.add(
                        number, [_result(new) if was is FORMULA else was for was, new in pairs]
                    )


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
