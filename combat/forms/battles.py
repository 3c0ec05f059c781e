from collections.abc import Iterator
from functools import cached_property
from typing import Any, ClassVar, TypeVar

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict

from campaign import limits
from campaign.forms.base import ActionForm, EditForm
from campaign.forms.fields import Gathered, NameField, Number, RowField, RowsField
from campaign.log.change import Change
from campaign.models import Campaign, Side
from combat.actions import battles
from combat.actions.battles import Disposal, Throwaways
from combat.models import Battle, Combatant, Ending, Question
from vehicles.models import Design, Fate, Loss, Vehicle
from vehicles.queries.cards import Card
from vehicles.queries.condition import conditions
from vehicles.rules.design import Kind

Target = TypeVar("Target")

ENEMY_ROWS = 3


def _gather_enemies(data: QueryDict) -> list[dict[str, str]]:
    rows = zip(data.getlist("design"), data.getlist("count"), strict=False)
    return [{"design": design, "count": count} for design, count in rows if design]


class _Muster(ActionForm[Target]):
    page = "combat/muster.html"

    vehicles = RowsField(Vehicle, {"fate": ""})
    enemies = Gathered(_gather_enemies, help_text="Throwaway vehicles: a `design` and a `count`.")
    enemy_side = RowField(Side, required=False, label="Their side")

    @cached_property
    def sides(self) -> list[Side]:
        return list(Side.listed_for(self.member))

    @cached_property
    def designs(self) -> dict[str, Design]:
        return {str(design.pk): design for design in Design.listed_for(self.member)}

    @property
    def opposition(self) -> Side:
        return next((side for side in self.sides if side.opposition), self.sides[-1])

    def prepare(self) -> None:
        self.initial["enemy_side"] = self.opposition.pk

    @property
    def musters(self) -> Iterator[tuple[Side, list[tuple[str, str, bool]]]]:
        """Each side's free vehicles, as (id, name, ticked)."""
        busy = Combatant.objects.filter(campaign=self.campaign, ending="").values("vehicle")
        free = Vehicle.listed_for(self.member).filter(fate="").exclude(pk__in=busy)
        knocked_out = Loss.objects.filter(
            campaign=self.campaign, system__kind=Kind.HULL, rigged=False
        )
        free = free.exclude(pk__in=knocked_out.values("vehicle"))
        rows = list(free.order_by("name").values_list("id", "name", "side_id"))
        ticked = set(self["vehicles"].value() or ())
        for side in self.sides:
            if own := [(str(pk), n, str(pk) in ticked) for pk, n, s in rows if s == side.pk]:
                yield side, own

    @property
    def enemy_rows(self) -> list[dict[str, str]]:
        rows = self["enemies"].value() or []
        return rows + [{"design": "", "count": "1"}] * (ENEMY_ROWS - len(rows))

    def clean_enemies(self) -> list[tuple[Design, int]]:
        enemies, how_many = [], Number(1, limits.VEHICLES_AT_ONCE)
        rows = self.cleaned_data["enemies"] or []
        if not (isinstance(rows, list) and all(isinstance(row, dict) for row in rows)):
            raise forms.ValidationError("Give a list, with a design and a count in each item.")
        for row in rows:
            if not (design := self.designs.get(str(row.get("design")))):
                raise forms.ValidationError("This campaign has no such design.")
            enemies.append((design, how_many.clean(row.get("count", 1))))
        return enemies

    @property
    def muster(self) -> tuple[list[Vehicle], list[Throwaways]]:
        data = self.cleaned_data
        side = data["enemy_side"] or self.opposition
        throwaways = [Throwaways(design, how_many, side) for design, how_many in data["enemies"]]
        return list(data["vehicles"]), throwaways


class StartBattle(_Muster[Campaign]):
    """Start a battle with vehicles from the roster and throwaway enemies, which come crewed."""

    title = "Start a battle"
    submit = "Start"

    name = NameField(required=False)

    def perform(self, change: Change) -> Battle:
        return battles.start_battle(change, self.cleaned_data["name"], *self.muster)

    def destination(self, result: Battle) -> str:
        return result.url


class _OpenBattle(ActionForm[Battle]):
    model: ClassVar[Any] = Battle

    def clean(self) -> None:
        if self.target.ended:
            raise forms.ValidationError(f"{self.target} is over.")


class JoinBattle(_OpenBattle, _Muster[Battle]):
    """Bring more vehicles into a battle."""

    title = "Reinforcements"
    submit = "Bring them in"

    def perform(self, change: Change) -> None:
        battles.join_battle(change, self.target, *self.muster)


class RenameBattle(EditForm[Battle]):
    """Rename a battle."""

    model = Battle

    name = NameField()


def _gather_endings(data: QueryDict) -> dict[str, Any]:
    return {key.removeprefix("ending-"): data[key] for key in data if key.startswith("ending-")}


class EndBattle(_OpenBattle):
    """End a battle. Throwaways leave the roster, and the rest stay, unless `endings` says."""

    title = "End {target}"
    submit = "End the battle"
    page = "combat/end_battle.html"

    endings = Gathered(
        _gather_endings,
        help_text='By vehicle id: "kept", "abandoned", "dismissed" or "captured:<side id>".',
    )

    @cached_property
    def combatants(self) -> QuerySet[Combatant]:
        return self.target.combatants.filter(vehicle__removed=False).select_related("vehicle")

    @cached_property
    def open_questions(self) -> int:
        return Question.listed_for(self.member).filter(battle=self.target).count()

    @cached_property
    def disposals(self) -> dict[str, tuple[str, Disposal]]:
        plain = [ending for ending in Ending if ending != Ending.CAPTURED]
        return {ending.value: (ending.label, Disposal(ending)) for ending in plain} | {
            f"captured:{side.pk}": (f"Captured by {side}", Disposal(Ending.CAPTURED, side))
            for side in Side.listed_for(self.member)
        }

    @property
    def rows(self) -> Iterator[tuple[Card, str, list[tuple[str, str]]]]:
        """Each vehicle, with the ending chosen and those on offer."""
        typed = self["endings"].value() or {}
        states = conditions([c.vehicle for c in self.combatants], self.campaign.date)
        for combatant, condition in zip(self.combatants, states, strict=True):
            chosen = typed.get(str(combatant.vehicle_id), battles.usual_ending(combatant))
            vehicle = combatant.vehicle
            offered = [
                (key, label)
                for key, (label, (_, captor)) in self.disposals.items()
                if not captor or (captor.pk != vehicle.side_id and vehicle.fate != Fate.GONE)
            ]
            yield Card(condition), chosen, offered

    def clean_endings(self) -> dict[int, Disposal]:
        fought = {str(combatant.vehicle_id): combatant.vehicle for combatant in self.combatants}
        endings = self.cleaned_data["endings"] or {}
        if not isinstance(endings, dict):
            raise forms.ValidationError("Give each ending under its vehicle's id.")
        for vehicle, ending in endings.items():
            if vehicle not in fought:
                raise forms.ValidationError(f"Vehicle {vehicle} is not in this battle.")
            if str(ending) not in self.disposals:
                raise forms.ValidationError(f"An ending is one of: {', '.join(self.disposals)}.")
            if ending == f"captured:{fought[vehicle].side_id}":
                raise forms.ValidationError(f"{fought[vehicle]} is already on that side.")
        return {int(vehicle): self.disposals[ending][1] for vehicle, ending in endings.items()}

    def perform(self, change: Change) -> None:
        battles.end_battle(change, self.target, self.cleaned_data["endings"])
