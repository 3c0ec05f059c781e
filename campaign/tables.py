"""Rule tables as data: a default here, and a campaign's own rows in `Campaign.tables`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

Row = Mapping[str, Any]
OwnTables = Mapping[str, Sequence[Row]]


class Source(StrEnum):
    BOOK = "book"
    STAND_IN = "stand-in"
    OWN = "own"


@dataclass(frozen=True, slots=True)
class Table:
    key: str
    title: str
    default_source: Source
    default_rows: Sequence[Row]

    def rows(self, own: OwnTables) -> Sequence[Row]:
        return own.get(self.key, self.default_rows)

    def source(self, own: OwnTables) -> Source:
        return Source.OWN if self.key in own else self.default_source


def band(rows: Sequence[Row], total: int) -> Row:
    """The row whose `low` to `high` holds the total. Bands ascend; an open end is None."""
    return next(row for row in rows if row["high"] is None or total <= row["high"])
