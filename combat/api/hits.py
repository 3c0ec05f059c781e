from typing import Any, TypedDict

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from campaign import limits
from campaign.api.actions import Action, Form
from campaign.api.shapes import Done
from campaign.api.writing import done
from campaign.log.change import Change
from combat.rules.flying_lead import Effect, Outcome
from repairs.rules.tables import Level


def _roll(about: str, low: int = 1, high: int = 6) -> dict[str, Any]:
    one = {"type": "integer", "nullable": True, "minimum": low, "maximum": high}
    return {"description": about, "anyOf": [one, {"type": "array", "items": one}]}


_ROLLS = {
    "location": _roll("Living Steel: the hit location.", 0, 99),
    "seat": _roll("Living Steel: 1 to the area's seats.", high=limits.SEATS),
    "damage": _roll("Living Steel: the 3d6 total. Flying Lead: the d6.", high=18),
    "functions": _roll("Living Steel: a d6 for each function that still works."),
    "repair": _roll("Living Steel: the d6 of Table 9E."),
    "morale": _roll("Flying Lead: three d6."),
    "pick": _roll("Flying Lead: which crew member, weapon or special rule.", high=limits.CREW),
    "armour": _roll("Flying Lead: the armour's d6, if the campaign rolls one."),
}


@extend_schema_field(
    {"type": "object", "additionalProperties": False, "properties": _ROLLS}, component_name="Dice"
)
class Dice(serializers.DictField):
    """Each roll is a number, or a list if it is made more than once. The form checks them."""


class RoundResult(TypedDict):
    system: str
    penetrated: bool
    damage_sum: int | None
    loss_chance: int | None
    functions_lost: list[str]
    damage_level: Level | None


class LivingSteelResult(RoundResult):
    """The first round's result, and under `rounds` that of each. `loss_chance` is in sixths."""

    rounds: list[RoundResult]


class FlyingLeadResult(TypedDict):
    total: int
    lethal: bool
    outcome: Outcome
    effect: Effect | None
    morale_passed: bool | None


class HitShape(Done):
    result: LivingSteelResult | FlyingLeadResult


class Hit(Action):
    status, answers = 201, HitShape
    examples = {
        "Living Steel": {"projectile": "lase", "pen": 12, "dice": {"location": 7, "damage": 9}},
        "Flying Lead": {"ap": 3, "precision": 1, "dice": {"damage": 4}},
    }

    def answer(self, form: Form, change: Change, result: Any) -> HitShape:
        return {**done(form.member, change), "result": result}
