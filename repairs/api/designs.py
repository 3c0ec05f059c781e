"""Changing a design is here, since it reaches into its vehicles' losses and jobs."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import PolymorphicProxySerializer
from rest_framework import serializers
from rest_framework.request import Request

from campaign.api.calls import C, call
from campaign.api.parsing import body
from campaign.api.serializers import LONGEST_LIST, Strict, checked
from campaign.api.writing import once
from campaign.models import Member
from campaign.rights import Right
from campaign.views.actions import changing_as
from repairs.actions.designs import update_design
from repairs.forms.placements import read
from vehicles.api import designs
from vehicles.models import Design
from vehicles.queries.designs import spec
from vehicles.rules.refit import Placements


class Place(Strict):
    system = serializers.CharField()
    function = serializers.CharField()


class Placement(Place):
    to = Place(allow_null=True, help_text="Null drops the loss.")


def placements(**options: Any) -> serializers.ListField:
    options.setdefault("help_text", "Where each lost function goes that the new design lacks.")
    return serializers.ListField(child=Placement(), max_length=LONGEST_LIST, **options)


def read_placements(sent: Any) -> Placements:
    return read(checked({"placements": sent}, {"placements": placements()})["placements"])


class LivingSteelRevision(designs.LivingSteelDesign):
    placements = placements(required=False)


class FlyingLeadRevision(designs.FlyingLeadDesign):
    placements = placements(required=False)


REVISION = PolymorphicProxySerializer("Revision", [LivingSteelRevision, FlyingLeadRevision], None)


@call("PATCH", f"{C}designs/<int:pk>/", designs.EITHER, takes=REVISION, right=Right.RUN)
def edit_design(request: Request, member: Member, pk: int) -> Any:
    """Change a design, and its vehicles from now on. A list that is sent replaces the old one.

    A system is matched by its `id`, or else by its name.
    """
    sent = body(request)
    changes = {name: value for name, value in sent.items() if name != "placements"}

    def act(key: str | None) -> dict[str, Any]:
        with changing_as(member, key) as change:
            design = get_object_or_404(Design.listed_for(member), pk=pk)
            revised = designs.read_design(design.ruleset, designs.design_json(spec(pk)) | changes)
            update_design(change, design, revised, read_placements(sent.get("placements", [])))
            return designs.design_json(spec(pk))

    return once(request, member, sent, act)
