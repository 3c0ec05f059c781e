"""CSV, and the tab-separated rows that a spreadsheet puts on the clipboard."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from campaign import limits
from campaign.errors import Refusal
from vehicles.spreadsheets.sheets import (
    ABOVE_TABLE,
    ERRORS,
    Cell,
    Export,
    Sheet,
    error_cell,
    too_sparse,
)

SEPARATORS = "\t;,"
FENCE = "```"  # closes rows that were copied from a chat
HEAD = 50_000  # characters in which the separator is looked for
SAVE_AS = "This is not a file that Motorpool can read. Save it as CSV UTF-8 or XLSX."

# What a spreadsheet would not take for plain text. One apostrophe more goes before it, which
# reading takes off again.
_ACTIVE = re.compile(rf"'*(?:\s*[-=+@－＝＋＠]|(?:{'|'.join(map(re.escape, ERRORS))})\Z)")


def read(data: bytes, name: str, known: Callable[[list[Cell]], int]) -> Sheet:
    """The separator is the one that yields the most headings that are `known`."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(SAVE_AS) from None
    if "\0" in text[:2]:  # UTF-16 can pass for UTF-8
        raise Refusal(SAVE_AS)
    separator = max(SEPARATORS, key=lambda separator: _fit(text[:HEAD], separator, known))
    if sum(map(text.count, (separator, "\n", "\r"))) > limits.SHEET_CELLS:
        raise too_sparse()
    sheet, number = Sheet(name), 0
    try:
        for number, cells in enumerate(_rows(text, separator), 1):
            if cells != [FENCE]:
                sheet.add(number, [_unescaped(cell) for cell in cells])
    except csv.Error:
        raise Refusal(
            f"Row {number + 1} has a quotation mark that is not closed, or far too long a cell."
        ) from None
    return sheet


def _fit(head: str, separator: str, known: Callable[[list[Cell]], int]) -> tuple[int, int]:
    best = (0, 0)
    with suppress(csv.Error):
        for cells in islice(filter(any, _rows(head, separator)), ABOVE_TABLE):
            best = max(best, (known([*cells[: limits.SHEET_COLUMNS]]), len(cells)))
    return best


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    def mended(cell: re.Match[str]) -> str:
        """Strict reading catches an open quote, but must allow `"Doc" Lee` and a stray space."""
        quoted, after = cell[1], cell[2].rstrip()
        if after and not re.search(f"[{separator}\r\n]", quoted):
            return '"' + (quoted + after).replace('"', '""') + '"'
        return quoted + after

    quoted_cell = rf'(?<![^{separator}\r\n]) *+("(?:[^"]++|"")*+")([^{separator}\r\n]*+)'
    lines = io.StringIO(re.sub(quoted_cell, mended, text) if '"' in text else text, newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)


def _unescaped(text: str) -> Cell:
    if text in ERRORS:
        return error_cell(text)
    return text[1:] if text.startswith("'") and _ACTIVE.match(text) else text


def write(sheet: Export) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(sheet.headings)
    writer.writerows([_escaped(cell) for cell in row] for row in sheet.rows)
    return out.getvalue().encode("utf-8-sig")  # Excel needs the mark to take it for UTF-8


def _escaped(cell: str | float) -> str | float:
    if isinstance(cell, str):
        return f"'{cell}" if _ACTIVE.match(cell) else cell
    # With one more digit, 1.125 cannot be taken for a thousand and more.
    return f"{cell}0" if re.search(r"\.\d{3}\Z", str(cell)) else cell
