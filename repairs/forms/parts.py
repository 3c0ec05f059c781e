from django import forms
from django.db.models import Exists, OuterRef

from campaign import limits
from campaign.forms.base import ActionForm
from campaign.forms.fields import GameDate, Number, RowField
from campaign.log.change import Change
from campaign.models import Campaign, Side
from campaign.rights import Right
from repairs.actions import parts
from repairs.models import Order
from repairs.models.parts import PARTS
from vehicles.forms.base import chosen_side
from vehicles.models import System, Vehicle


class _PartForm(ActionForm[Campaign]):
    side = RowField(Side, required=False, widget=forms.HiddenInput)
    part = forms.ChoiceField(choices=PARTS)
    system = RowField(System, label="Fits", required=False, empty_label="Anything: it is spares")

    def prepare(self) -> None:
        in_use = Vehicle.listed_for(self.member).filter(design=OuterRef("design"))
        self.order("system", ~Exists(in_use), "design__name", "position")
        self.label_rows("system", lambda system: f"{system.design}: {system}")

    @property
    def lot(self) -> tuple[Side, str, System | None, int]:
        data = self.cleaned_data
        return chosen_side(self), data["part"], data["system"], data["quantity"]


class SetStock(_PartForm):
    """Say how many of a part a side has, reserved ones included."""

    title = "Stock"

    quantity = Number(0, limits.QUANTITY, label="Now in stock")

    def perform(self, change: Change) -> None:
        parts.set_stock(change, *self.lot)


class PlaceOrder(_PartForm):
    """Order parts. They take 7 days, unless a GM gives the date."""

    title = "Order parts"
    submit = "Order"
    right = Right.WORKSHOP

    quantity = Number(1, limits.QUANTITY, initial=1)
    arrives = GameDate(required=False, help_text="Leave it blank for 7 days from today.")

    def prepare(self) -> None:
        super().prepare()
        if not self.member.is_gm:
            self.drop("arrives")

    def perform(self, change: Change) -> Order:
        return parts.place_order(change, *self.lot, self.cleaned_data.get("arrives"))


class OrderMissing(ActionForm[Side]):
    """Order what a side's workable jobs lack, over and above its stock and orders."""

    model = Side
    title = "Order what is missing"
    submit = "Order"
    right = Right.WORKSHOP

    def perform(self, change: Change) -> None:
        parts.order_what_is_missing(change, self.target, hidden_too=self.member.is_gm)


class CancelOrder(ActionForm[Order]):
    """Cancel an order that has not arrived."""

    model = Order
    title = "Cancel this order?"
    submit = "Cancel the order"
    right = Right.WORKSHOP

    def perform(self, change: Change) -> None:
        parts.cancel_order(change, self.target)
