from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from drf_spectacular.utils import PolymorphicProxySerializer
from rest_framework import serializers as s
from rest_framework.request import Request

from campaign import limits
from campaign.api.calls import C, call
from campaign.api.parsing import body
from campaign.api.resources import Filters, Holding, Resource
from campaign.api.serializers import Id, Real, Strict, valid
from campaign.api.writing import once
from campaign.models import Member, Ruleset
from campaign.rights import Right
from campaign.views.actions import changing_as
from vehicles.actions.designs import add_designs
from vehicles.models import Design
from vehicles.queries.designs import specs_of
from vehicles.rules.checks import problems
from vehicles.rules.design import DesignSpec, Role, Shape, from_json, to_json

MAYBE: dict[str, Any] = {"required": False, "allow_null": True}


class Function(Strict):
    name = s.CharField()
    critical = s.BooleanField(required=False, help_text="Losing it disables its whole system.")
    needed_to = s.ChoiceField(["move", "fire"], **MAYBE)


class Area(Strict):
    id = Id(required=False, help_text="Lets an edit rename it. Stock and orders name it by this.")
    name = s.CharField()
    hit_range = s.ListField(child=s.IntegerField(), min_length=2, max_length=2)
    pf = Real()
    damage_number = s.IntegerField()
    target_size = s.IntegerField(**MAYBE)
    occupants = s.ChoiceField([role.value for role in Role], allow_blank=True, **MAYBE)
    seats = s.IntegerField(**MAYBE)
    functions = s.ListField(child=Function(), max_length=limits.FUNCTIONS)


class FittedWeapon(Strict):
    name = s.CharField()
    ap = s.IntegerField()


class _Design(Strict):
    id = Id(required=False, help_text="Ignored when sent, so that a design can be sent as read.")
    ruleset = s.ChoiceField(Ruleset.values, required=False, help_text="Always the campaign's.")
    name = s.CharField()
    shape = s.ChoiceField([shape.value for shape in Shape], required=False, allow_blank=True)
    page = s.CharField(required=False, allow_blank=True)
    stand_in = s.BooleanField(required=False, help_text="Its figures are not the book's.")

    def get_fields(self) -> dict[str, Any]:
        # A serializer has a `source` of its own, so this cannot be declared with the others.
        return super().get_fields() | {"source": s.CharField(required=False, allow_blank=True)}


class LivingSteelDesign(_Design):
    target_size = s.IntegerField(**MAYBE)
    systems = s.ListField(child=Area(), max_length=limits.SYSTEMS)


class FlyingLeadDesign(_Design):
    armour = s.IntegerField()
    quality = s.IntegerField(required=False)
    crew = s.IntegerField(required=False)
    passengers = s.IntegerField(required=False)
    weapons = s.ListField(child=FittedWeapon(), max_length=limits.SYSTEMS, required=False)
    special_rules = s.ListField(child=s.CharField(), max_length=limits.SYSTEMS, required=False)


EITHER = PolymorphicProxySerializer(
    "Design", [LivingSteelDesign, FlyingLeadDesign], resource_type_field_name=None
)


def read_design(ruleset: str, sent: Mapping[str, Any]) -> DesignSpec:
    if sent.get("ruleset", ruleset) != ruleset:
        raise s.ValidationError({"ruleset": f"This campaign plays {ruleset}."})
    typed = valid(FlyingLeadDesign if ruleset == Ruleset.FLYING_LEAD else LivingSteelDesign, sent)
    design = from_json(ruleset, typed)
    if areas := typed.get("systems"):
        pairs = zip(design.systems, areas, strict=True)
        design = replace(design, systems=tuple(one._replace(id=a.get("id", 0)) for one, a in pairs))
    errors: dict[str, list[str]] = {}
    for field, message, place in problems(design):
        if place is None:
            errors.setdefault(field, []).append(message)
        else:
            errors.setdefault("systems", []).append(f"{place}.{field}: {message}")
    if errors:
        raise s.ValidationError(errors)
    return design


def design_json(design: DesignSpec) -> dict[str, Any]:
    shown = {"id": design.id, "ruleset": design.ruleset, **to_json(design)}
    for area, system in zip(shown.get("systems", ()), design.systems, strict=False):
        area["id"] = system.id
    return shown


class DesignFilters(Filters):
    name = Holding()


class Designs(Resource):
    """The designs. A player sees those of their side's vehicles."""

    model, route, shape, filters = Design, "designs", EITHER, DesignFilters

    def show(self, rows: Sequence[Design]) -> list[dict[str, Any]]:
        return [design_json(one) for one in specs_of([row.pk for row in rows]).values()]


@call("POST", f"{C}designs/", EITHER, status=201, takes=EITHER, right=Right.RUN)
def add_design(request: Request, member: Member) -> Any:
    """Add a design. A name in use gets a number."""
    sent = body(request)
    design = read_design(member.campaign.ruleset, sent)

    def add(key: str | None) -> dict[str, Any]:
        with changing_as(member, key) as change:
            return Designs(member).show(add_designs(change, [design]))[0]

    return once(request, member, sent, add)
