"""Readers, which turn a filled cell into a value or raise `Unreadable`."""

import datetime
import re
import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from campaign import limits
from vehicles.rules import notation
from vehicles.rules.notation import Unreadable
from vehicles.spreadsheets.sheets import Cell, Spoilt

Value = TypeVar("Value")

MADE_A_DATE = (
    "The spreadsheet has turned this into a date or time, and what was typed is lost. "
    "Format the column as text, and type it again."
)
_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_LIKE_A_DATE = re.compile(rf"\b(?:{_MONTH})|\d+[-/.]\d+[-/.]\d+", re.IGNORECASE)
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[ T]00:00(?::00)?)?")


def text(cell: Cell) -> str:
    if isinstance(cell, str):
        if "\0" in cell:
            raise Unreadable("The cell holds a NUL character. Type it again.")
        return unicodedata.normalize("NFC", cell).strip()
    if isinstance(cell, int):
        return str(cell)
    if isinstance(cell, float):
        return f"{cell:.15g}"  # as many digits as a spreadsheet shows
    raise Unreadable(cell.cause if isinstance(cell, Spoilt) else MADE_A_DATE)


def line(cell: Cell) -> str:
    return _at_most(limits.NAME, " ".join(text(cell).split()))


def paragraphs(cell: Cell) -> str:
    return _at_most(limits.NOTES, tidied(text(cell)))


def tidied(notes: str) -> str:
    return "\n".join(unicodedata.normalize("NFC", notes).strip().splitlines())


def _at_most(limit: int, words: str) -> str:
    if len(words) > limit:
        raise Unreadable(f"Keep it to {limit:,} characters: it has {len(words):,}.")
    return words


def keyword(words: str) -> str:
    """Only the letters and digits, in one case: how headings and choices are compared."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", words).casefold()))


def choice(options: Mapping[str, Value], expected: str) -> Callable[[Cell], Value]:
    known = {keyword(word): value for word, value in options.items()}

    def read(cell: Cell) -> Value:
        typed = line(cell)
        if (word := keyword(typed)) not in known or "?" in typed:
            raise Unreadable(f"“{typed}” must be {expected}.")
        return known[word]

    return read


yes_or_no = choice(
    dict.fromkeys(("yes", "y", "true", "1", "x"), True)
    | dict.fromkeys(("no", "n", "false", "0"), False),
    "yes or no",
)


def _figure(cell: Cell) -> str:
    typed = line(cell)
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}\.\d{3}", typed) and isinstance(cell, str):
        raise Unreadable(f"“{typed}” can be read two ways. Take out the point, or add a last 0.")
    if re.fullmatch(r"[+-]?\d(\.\d+)?[eE][+-]?\d\d?", typed):
        return notation.write_number(float(typed))
    return typed


def whole(low: int, high: int) -> Callable[[Cell], int]:
    def read(cell: Cell) -> int:
        if not low <= (found := notation.read_whole(_figure(cell))) <= high:
            raise Unreadable(f"It must be from {low:,} to {high:,}, not {found:,}.")
        return found

    return read


def number(cell: Cell) -> float:
    return notation.read_number(_figure(cell))


def quality(cell: Cell) -> int:
    return notation.read_quality(_figure(cell))


def hit_range(cell: Cell) -> tuple[int, int]:
    if _LIKE_A_DATE.search(typed := line(cell)):
        raise Unreadable(MADE_A_DATE)
    return notation.read_range(typed)


def date(cell: Cell) -> datetime.date:
    """Year first only: 01/02/2349 could be either of two days."""
    if isinstance(cell, datetime.date):
        return datetime.date(cell.year, cell.month, cell.day)
    if found := _YEAR_FIRST.fullmatch(typed := line(cell)):
        with suppress(ValueError):
            return datetime.date(*map(int, found.groups()))
    raise Unreadable(f"“{typed}” must be a date as year-month-day, like 2349-03-14.")


def written(value: Any) -> str | float:
    """A value as its cell, for the columns that have no notation of their own."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return int(value) if value == int(value) else value
    return str(value)
