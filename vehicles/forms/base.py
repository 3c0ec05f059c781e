from functools import cached_property
from typing import Any, ClassVar

from django import forms

from campaign.forms.base import ActionForm
from campaign.forms.fields import RowField
from campaign.models import Side
from vehicles.models import Vehicle
from vehicles.models.design import ROLES
from vehicles.queries.condition import Condition, condition_of


class VehicleForm(ActionForm[Vehicle]):
    model: ClassVar[Any] = Vehicle

    @cached_property
    def condition(self) -> Condition:
        return condition_of(self.target, self.campaign.date)


def side_field(help_text: str = "") -> RowField:
    return RowField(Side, required=False, help_text=help_text)


def chosen_side(form: ActionForm[Any]) -> Side:
    """The side asked for; else a player's own, and for a GM the party's."""
    side: Side | None = form.cleaned_data.get("side")
    return side or (Side.party(form.campaign) if form.member.is_gm else form.member.side)


def role_field() -> forms.ChoiceField:
    choices = [("", "The first that is free"), *ROLES]
    return forms.ChoiceField(label="Seat", choices=choices, required=False)
