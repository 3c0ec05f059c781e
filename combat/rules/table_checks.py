"""What a table must be like to be played. Pages, the admin, the API and restores all ask here.

Rows may come straight from JSON, so nothing about their types is taken on trust.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from campaign import limits
from campaign.errors import Refusal
from campaign.tables import Row, Table
from campaign.words import listed
from combat.rules.tables import LASTING, LOSSES, PROJECTILES, TOTAL_SYSTEM_OUT
from repairs.rules.tables import FACILITIES, JOBS, LEVELS, Level
from vehicles.rules.design import FLYING_LEAD, LIVING_STEEL

ROWS = 50
KEY = 40


class Cell(NamedTuple):
    """What a column holds: a whole number in a range, one of some words, or else a name."""

    label: str
    allowed: range | tuple[str, ...] | None = None
    optional: bool = False


class Problem(NamedTuple):
    message: str
    row: int | None = None
    column: str = ""


@dataclass(frozen=True)
class Layout:
    table: Table
    games: tuple[str, ...]
    cells: Mapping[str, Cell]
    fixed: str = ""  # the column that names its rows, if it must have exactly the default's

    @property
    def banded(self) -> bool:
        return "low" in self.cells


_BOTH = (LIVING_STEEL, FLYING_LEAD)
_TOTALS = range(-200, 201)
_BAND = {"low": Cell("From", _TOTALS, optional=True), "high": Cell("To", _TOTALS, optional=True)}
_LEVEL = Cell("Damage level", tuple(level.value for level in Level))
_PARTS = range(101)

LAYOUTS = {
    layout.table.key: layout
    for layout in (
        Layout(
            PROJECTILES,
            (LIVING_STEEL,),
            {
                "key": Cell("Key"),
                "name": Cell("Projectile"),
                "bonus": Cell("Bonus", range(-50, 51)),
            },
        ),
        Layout(
            LOSSES,
            (LIVING_STEEL,),
            _BAND | {"chance": Cell("Loss of function", range(TOTAL_SYSTEM_OUT + 1))},
        ),
        Layout(LEVELS, (LIVING_STEEL,), _BAND | {"level": _LEVEL}),
        Layout(
            LASTING,
            (FLYING_LEAD,),
            {"system": Cell("System"), "name": Cell("Damage"), "level": _LEVEL},
            fixed="system",
        ),
        Layout(
            JOBS,
            _BOTH,
            {
                "job": Cell("Job"),
                "hours": Cell("Hours", range(1, 10_001)),
                "spares": Cell("Spares", _PARTS),
                "critical": Cell("Critical parts", _PARTS),
                "replacement": Cell("Replacements", _PARTS),
                "odds": Cell("Base odds", range(3, 31), optional=True),
            },
            fixed="job",
        ),
        Layout(
            FACILITIES,
            _BOTH,
            {
                "key": Cell("Key"),
                "name": Cell("Facility"),
                "modifier": Cell("Modifier", range(-15, 16)),
            },
            fixed="key",
        ),
    )
}


def layouts(ruleset: str) -> dict[str, Layout]:
    return {key: layout for key, layout in LAYOUTS.items() if ruleset in layout.games}


def check_tables(ruleset: str, tables: Any) -> None:
    """Refuse anything that could not be a campaign's own tables: rows, by the table's key."""
    known = layouts(ruleset)
    if not isinstance(tables, Mapping) or tables.keys() - known.keys():
        raise Refusal(f"This game's tables are {listed(known)}.", "tables")
    for key, rows in tables.items():
        if found := problems(key, rows):
            said = " ".join(problem.message for problem in found)
            raise Refusal(f"{known[key].table.title}. {said}", "rows")


def problems(key: str, rows: Any) -> list[Problem]:
    layout = LAYOUTS[key]
    if not (isinstance(rows, list) and 1 <= len(rows) <= ROWS):
        return [Problem(f"It needs from 1 to {ROWS} rows.")]
    if found := [problem for place, row in enumerate(rows) for problem in _row(layout, place, row)]:
        return found
    if layout.banded:
        return list(_bands(rows))
    return [*(_fixed(layout, rows) if layout.fixed else _keys(rows)), *_repeats(rows, "name")]


def _row(layout: Layout, place: int, row: Any) -> Iterator[Problem]:
    if not isinstance(row, Mapping) or row.keys() != layout.cells.keys():
        yield Problem(f"Row {place + 1} must have {listed(layout.cells)}, and no more.", place)
        return
    for column, cell in layout.cells.items():
        if wanted := _wanted(cell, row[column]):
            yield Problem(f"Row {place + 1}: {cell.label} must be {wanted}.", place, column)


def _wanted(cell: Cell, value: Any) -> str:
    """What the value should have been, or nothing if it will do."""
    if value is None and cell.optional:
        return ""
    if isinstance(cell.allowed, range):
        fits = type(value) is int and value in cell.allowed
        return "" if fits else f"a whole number from {cell.allowed[0]} to {cell.allowed[-1]:,}"
    if cell.allowed:
        return "" if value in cell.allowed else f"one of {listed(cell.allowed)}"
    fits = isinstance(value, str) and bool(value.strip()) and value.isprintable()
    return "" if fits and len(value) <= limits.NAME else f"from 1 to {limits.NAME} characters"


def _bands(rows: Sequence[Row]) -> Iterator[Problem]:
    """Every total must fall in exactly one band, however high or low it is."""
    if (low := rows[0]["low"]) is not None:
        yield Problem(f"No row covers {low - 1} or less. Leave the first From empty.", 0, "low")
    for place, row in enumerate(rows):
        if None not in (row["low"], row["high"]) and row["low"] > row["high"]:
            yield Problem(f"Row {place + 1} must run upwards.", place, "high")
    for place, (above, row) in enumerate(pairwise(rows), 1):
        end, start = above["high"], row["low"]
        if end is None:
            yield Problem(f"Row {place} needs a To: only the last is open.", place - 1, "high")
        elif start is None:
            yield Problem(f"Row {place + 1} needs a From: only the first is open.", place, "low")
        elif start > end + 1:
            yield Problem(f"No row covers {_span(end + 1, start - 1)}.", place, "low")
        elif start <= end:
            said = f"Rows {place} and {place + 1} overlap on {_span(start, end)}."
            yield Problem(said, place, "low")
    if (high := rows[-1]["high"]) is not None:
        said = f"No row covers {high + 1} or more. Leave the last To empty."
        yield Problem(said, len(rows) - 1, "high")


def _span(low: int, high: int) -> str:
    return f"{low}" if low == high else f"{low} to {high}"


def _fixed(layout: Layout, rows: Sequence[Row]) -> Iterator[Problem]:
    wanted = [row[layout.fixed] for row in layout.table.default_rows]
    if sorted(row[layout.fixed] for row in rows) != sorted(wanted):
        yield Problem(f"It needs one row for each {layout.fixed}: {listed(wanted)}.")


def _keys(rows: Sequence[Row]) -> Iterator[Problem]:
    for place, row in enumerate(rows):
        if not re.fullmatch(rf"[a-z0-9_]{{1,{KEY}}}", row["key"]):
            said = f"Row {place + 1}: a key is up to {KEY} small letters, digits and underscores."
            yield Problem(said, place, "key")
    yield from _repeats(rows, "key")


def _repeats(rows: Sequence[Row], column: str) -> Iterator[Problem]:
    seen: Counter[str] = Counter()
    for place, row in enumerate(rows):
        seen[folded := row.get(column, "").casefold()] += 1
        if folded and seen[folded] == 2:
            yield Problem(f"Two rows have the {column} {row[column]}.", place, column)
