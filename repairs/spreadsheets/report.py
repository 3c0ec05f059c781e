"""What an import does, or would do, row by row."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum

from campaign.errors import Refusal
from campaign.words import listed
from vehicles.spreadsheets.tables import Fault, Row, Table


class Effect(StrEnum):
    NEW = "new"
    CHANGED = "changed"
    UNCHANGED = "unchanged"


@dataclass(slots=True)
class Outcome:
    """For one design, vehicle, person or lot of stock."""

    rows: Sequence[Row]
    name: str
    details: list[str]
    target: int | None  # the id of what was there already

    @property
    def effect(self) -> Effect:
        if self.target is None:
            return Effect.NEW
        return Effect.CHANGED if self.details else Effect.UNCHANGED


@dataclass
class Report:
    tables: list[Table]
    faults: list[Fault]
    outcomes: list[Outcome] = field(default_factory=list)
    new_sides: list[str] = field(default_factory=list)

    def add(self, rows: Sequence[Row], name: str, details: list[str], target: int | None) -> None:
        self.outcomes.append(Outcome(rows, name, details, target))

    @contextmanager
    def blaming(self, row: Row, key: str | None = None) -> Iterator[None]:
        """A refusal becomes a fault of this row, and the import goes on to find the others."""
        try:
            yield
        except Refusal as refusal:
            self.faults.append(row.fault(key or refusal.field, refusal.message))

    def finish(self) -> None:
        """Put everything in the file's order. A faulty row has no outcome."""
        faulty = {(fault.sheet, fault.row) for fault in self.faults}
        self.outcomes = [
            outcome
            for outcome in self.outcomes
            if faulty.isdisjoint((row.table.name, row.number) for row in outcome.rows)
        ]
        order = {table.name: place for place, table in enumerate(self.tables)}
        self.faults.sort(key=lambda fault: (order.get(fault.sheet, -1), fault.row or 0))
        self.outcomes.sort(key=lambda o: (order[o.rows[0].table.name], o.rows[0].number))

    @property
    def counts(self) -> dict[str, int]:
        found = Counter(outcome.effect for outcome in self.outcomes)
        return {effect.value: found[effect] for effect in Effect}

    @property
    def summary(self) -> str:
        return listed(f"{n:,} {effect}" for effect, n in self.counts.items() if n) or "nothing"

    @property
    def changes_anything(self) -> bool:
        return any(outcome.effect != Effect.UNCHANGED for outcome in self.outcomes)

    @property
    def fingerprint(self) -> str:
        """The same for two reports only if they do the same things to the same rows."""
        doings = [(o.rows[0].number, o.name, o.target, o.details) for o in self.outcomes]
        return hashlib.sha256(repr((doings, self.new_sides)).encode()).hexdigest()
