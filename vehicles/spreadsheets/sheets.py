"""A sheet of cells, whichever kind of file it came in."""

import datetime
from dataclasses import dataclass, field
from typing import NamedTuple

from campaign import limits
from campaign.errors import Refusal

MB = 2**20
ABOVE_TABLE = 30  # filled rows in which the headings are looked for
ERRORS = {"#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#N/A", "#SPILL!"}


class Spoilt(NamedTuple):
    """A cell that has no value to give."""

    cause: str

    def __str__(self) -> str:
        return "An error"


Cell = str | float | datetime.date | datetime.time | datetime.timedelta | Spoilt


def error_cell(code: object) -> Spoilt:
    return Spoilt(f"The cell holds the spreadsheet's error {code}.")


@dataclass
class Sheet:
    name: str
    rows: dict[int, list[Cell]] = field(default_factory=dict)  # the filled ones, by number
    hidden: bool = False

    def add(self, number: int, cells: list[Cell]) -> None:
        width = len(cells)
        while width and is_empty(cells[width - 1]):
            width -= 1
        if width > limits.SHEET_COLUMNS:
            raise too_wide()
        if width:
            self.rows[number] = cells[:width]
            if len(self.rows) > limits.SHEET_ROWS + ABOVE_TABLE:
                raise too_long()


class Export(NamedTuple):
    """A sheet to be written."""

    name: str
    headings: dict[str, str]  # each with its hint
    rows: list[list[str | float]]


def is_empty(cell: Cell) -> bool:
    return isinstance(cell, str) and not cell.strip()


def too_long() -> Refusal:
    return Refusal(f"A file can have at most {limits.SHEET_ROWS:,} rows. Split it.")


def too_wide() -> Refusal:
    return Refusal(f"A sheet can have at most {limits.SHEET_COLUMNS} columns.")


def too_sparse() -> Refusal:
    return Refusal(
        f"The file spreads over more than {limits.SHEET_CELLS:,} cells, counting empty ones. "
        "Copy the table alone to a new file."
    )
