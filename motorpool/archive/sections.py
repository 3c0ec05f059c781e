"""Which model each of the archive's lists stands for, and which of its fields are references."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Field, Model, QuerySet

from campaign.models import Side
from campaign.models.log import subject_models
from combat.models import Battle, Combatant, Question, Weapon
from motorpool.archive import format
from repairs.models import GameSession, Job, Order, Stock
from vehicles.models import Design, Loss, Person, System, Vehicle

# For each model, what every id becomes on its way into or out of an archive.
Ids = dict[type[Model], dict[int, int]]


def columns(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    return {field.attname: field for field in model._meta.concrete_fields}


@dataclass(frozen=True)
class Section:
    key: str
    model: type[Model]
    row: type[format.Row]
    campaign_path: str = "campaign"

    def stored(self, campaign_id: int) -> QuerySet[Any]:
        return self.model._default_manager.filter(**{self.campaign_path: campaign_id}).order_by(
            "id"
        )

    def rows(self, archive: format.Archive) -> list[Any]:
        return getattr(archive, self.key)  # type: ignore[no-any-return]

    @cached_property
    def fields(self) -> "dict[str, Field[Any, Any]]":
        return {name: columns(self.model)[name] for name in self.row.__struct_fields__}

    @cached_property
    def references(self) -> dict[str, type[Model]]:
        related = {name: field.related_model for name, field in self.fields.items()}
        return {name: model for name, model in related.items() if isinstance(model, type)}

    def remap(self, row: format.Row, ids: Ids) -> None:
        for name, model in self.references.items():
            if (pk := getattr(row, name)) is not None:
                setattr(row, name, ids[model][pk])


# Each points only at those before it.
SECTIONS = (
    Section("sides", Side, format.Side),
    Section("designs", Design, format.Design),
    Section("systems", System, format.System, "design__campaign"),
    Section("weapons", Weapon, format.Weapon),
    Section("vehicles", Vehicle, format.Vehicle),
    Section("people", Person, format.Person),
    Section("losses", Loss, format.Loss),
    Section("jobs", Job, format.Job),
    Section("stock", Stock, format.Lot),
    Section("orders", Order, format.Order),
    Section("game_sessions", GameSession, format.GameSession),
    Section("battles", Battle, format.Battle),
    Section("combatants", Combatant, format.Combatant),
    Section("questions", Question, format.Question),
)

ENTRY_FIELDS = tuple(name for name in format.Entry.__struct_fields__ if name != "events")
SUBJECTS = {
    name: subject_models()[name] for name in format.Event.__struct_fields__ if name.endswith("_id")
}


def remap_subjects(event: format.Event, ids: Ids) -> None:
    """A subject that is no longer there stays a subject, or players would see its events."""
    for name, model in SUBJECTS.items():
        if (pk := getattr(event, name)) is not None:
            setattr(event, name, ids[model].get(pk, format.NO_LONGER))
