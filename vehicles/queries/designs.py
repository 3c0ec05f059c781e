import json
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import groupby
from typing import Any

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from campaign.prepared import prepared
from vehicles.models import System
from vehicles.rules.design import DesignSpec, Function, SystemSpec

DESIGN_FIELDS = (
    *("name", "ruleset", "shape", "target_size", "armour", "quality"),
    *("crew", "passengers", "source", "page", "stand_in"),
)
_SYSTEM_COLUMNS = [name for name in SystemSpec._fields if name != "functions"]
_COLUMNS = ["design_id", *(f"design__{name}" for name in DESIGN_FIELDS), *_SYSTEM_COLUMNS]


def specs(**where: Any) -> dict[int, DesignSpec]:
    """Designs as plain values, by id. `where` filters their systems."""
    return _by_id(_rows(**where))


def specs_of(design_ids: Collection[int]) -> dict[int, DesignSpec]:
    return _by_id(_rows_of(design_ids))


def _rows(**where: Any) -> QuerySet[System, tuple[Any, ...]]:
    systems = System.objects.filter(removed=False, **where).order_by("design_id", "position", "id")
    return systems.values_list(*_COLUMNS, Cast("functions", TextField()))


@prepared
def _rows_of(design_ids: Collection[int]) -> QuerySet[System, tuple[Any, ...]]:
    return _rows(design_id__in=design_ids)


def _by_id(rows: Iterable[tuple[Any, ...]]) -> dict[int, DesignSpec]:
    return {pk: _spec(tuple(own)) for pk, own in groupby(rows, lambda row: row[0])}


def spec(design_id: int) -> DesignSpec:
    return specs_of([design_id])[design_id]


def library_specs(ruleset: str) -> dict[str, DesignSpec]:
    """The library's designs for a game, by case-folded name."""
    found = specs(design__campaign=None, design__removed=False, design__ruleset=ruleset)
    return {design.name.casefold(): design for design in found.values()}


@lru_cache(maxsize=1024)
def _spec(rows: tuple[tuple[Any, ...], ...]) -> DesignSpec:
    # Keyed on the rows themselves, so it can never be stale.
    pk, *head = rows[0][: 1 + len(DESIGN_FIELDS)]
    systems = tuple(
        SystemSpec(name, tuple(Function(*f) for f in json.loads(functions)), *figures)
        for name, *figures, functions in (row[1 + len(DESIGN_FIELDS) :] for row in rows)
    )
    return DesignSpec(id=pk, systems=systems, **dict(zip(DESIGN_FIELDS, head, strict=True)))
