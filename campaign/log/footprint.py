"""What an entry changed and what it leaned on, so that undo can tell what is in its way."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Self

from campaign.models import Campaign, Recorded
from campaign.models.recorded import Values


@dataclass
class Footprint:
    """Keys are a subject ("vehicle:3"), one of its loose fields, or its existence."""

    writes: set[str] = field(default_factory=set)
    reads: set[str] = field(default_factory=set)
    game: bool = False  # more than names and notes changed
    moves_date: bool = False
    starts_clock: bool = False

    def made_or_deleted(self, row: Recorded, values: Values) -> None:
        self.writes.add(f"{row.key(row.pk)}.exists")
        self._played(row, values)

    def changed(self, row: Recorded, fields: Iterable[str]) -> None:
        self.needs(row)
        fields = set(fields)
        self.writes.update(f"{row.key(row.pk)}.{name}" for name in fields & row.loose)
        if fields - row.loose:
            self._played(row, row.stored)
            self._played(row, row.__dict__)

    def needs(self, row: Recorded) -> None:
        self.reads.add(f"{row.key(row.pk)}.exists")

    def can_do_without(self, rows: Iterable[Recorded]) -> None:
        self.reads.difference_update(f"{row.key(row.pk)}.exists" for row in rows)

    def touched(self, key: str) -> None:
        self.game = True
        self.writes.add(key)

    def _played(self, row: Recorded, values: Values) -> None:
        self.game = True
        self.writes.update(row.counts_as(values))
        for column, model in _references(type(row)):
            if (pk := values.get(column)) is not None:
                self.reads.add(model.key(pk))

    def blocked_by(self, later: "Footprint") -> bool:
        return (self.moves_date and later.game) or not (
            self.writes.isdisjoint(later.writes)
            and self.writes.isdisjoint(later.reads)
            and self.reads.isdisjoint(later.writes)
        )

    def absorb(self, other: "Footprint") -> None:
        self.writes |= other.writes
        self.reads |= other.reads
        self.moves_date |= other.moves_date
        self.starts_clock |= other.starts_clock

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"writes": list(self.writes), "reads": list(self.reads - self.writes)}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(**data | {"writes": set(data["writes"]), "reads": set(data["reads"])})


@cache
def _references(model: type[Recorded]) -> list[tuple[str, type[Recorded]]]:
    return [
        (field.attname, target)
        for field in model._meta.concrete_fields
        if isinstance(target := field.related_model, type)
        and issubclass(target, Recorded)
        and target is not Campaign
    ]
