"""The columns that one kind of sheet can have."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from campaign import limits
from vehicles.spreadsheets import cells
from vehicles.spreadsheets.sheets import Cell, Export

Values = Mapping[str, Any]

UNSAID = object()  # an empty cell counts as if the column were not there
NAMESAKES = "which"  # begins the keys of the columns that tell namesakes apart


@dataclass(frozen=True, eq=False)
class Column:
    key: str
    heading: str
    hint: str
    read: Callable[[Cell], Any] = cells.line
    empty: Any = UNSAID  # what an empty cell means
    also: tuple[str, ...] = ()  # other headings that it is known by
    write: Callable[[Any], str | float] = cells.written


@dataclass(frozen=True, eq=False)
class Layout:
    """The first column names the row, and a sheet cannot do without it."""

    key: str
    title: str
    noun: str
    hint: str
    columns: tuple[Column, ...]
    grouped: bool = False  # a row with no name goes with the one above

    def column(self, heading: Cell) -> Column | None:
        if isinstance(heading, str) and len(heading) <= limits.NAME:
            return self._known.get(cells.keyword(heading))
        return None

    @cached_property
    def _known(self) -> dict[str, Column]:
        return {cells.keyword(name): c for c in self.columns for name in (c.heading, *c.also)}

    @cached_property
    def by_key(self) -> dict[str, Column]:
        return {column.key: column for column in self.columns}

    def export(self, rows: Iterable[Values]) -> Export:
        rows = list(rows)
        columns = [
            column
            for column in self.columns
            if not column.key.startswith(NAMESAKES) or any(row.get(column.key) for row in rows)
        ]
        return Export(
            self.title,
            {column.heading: column.hint for column in columns},
            [[c.write(row[c.key]) if c.key in row else "" for c in columns] for row in rows],
        )

    def described(self, values: Values) -> list[str]:
        """What a new row holds, leaving out what goes without saying."""
        return [
            f"{column.heading}: {_shown(column, values[column.key])}"
            for column in self.columns[1:]
            if values.get(column.key, column.empty) not in (column.empty, None, "")
        ]

    def differences(self, old: Values, new: Values) -> list[str]:
        return [
            f"{column.heading}: {_shown(column, old[key])} → {_shown(column, new[key])}"
            for key, column in self.by_key.items()
            if key in new and key in old and new[key] != old[key]
        ]


def _shown(column: Column, value: Any) -> str:
    return str(column.write(value)) or "none"
