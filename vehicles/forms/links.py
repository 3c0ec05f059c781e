from campaign.forms.base import ActionForm
from campaign.forms.fields import RowField
from campaign.log.change import Change
from campaign.models import Campaign
from vehicles.actions.links import revoke, share
from vehicles.forms.base import chosen_side, side_field
from vehicles.models import SecretLink, Vehicle


class MakeLink(ActionForm[Campaign]):
    """Make a secret read-only link to a vehicle, or else to a side's roster.

    If it has one already, that is the answer.
    """

    title = "Make a secret link"
    explanation = "Anyone who has it can look, with no account. They see what a player would."
    submit = "Make the link"

    vehicle = RowField(Vehicle, required=False, label="Show", empty_label="A side's whole roster")
    side = side_field("Whose roster. A vehicle's link goes by the vehicle's own side.")

    def prepare(self) -> None:
        if "vehicle" in self.initial:
            self.drop("side")

    def perform(self, change: Change) -> SecretLink:
        vehicle = self.cleaned_data["vehicle"]
        return share(change, vehicle.side if vehicle else chosen_side(self), vehicle)

    def destination(self, result: SecretLink) -> str:
        return result.url


class RevokeLink(ActionForm[SecretLink]):
    """Stop a secret link from working, for good."""

    model = SecretLink
    title = "Revoke the link to {target}"
    explanation = "It stops working at once, for everyone who has it. You can make a new one."
    submit = "Revoke"
    danger = True

    def perform(self, change: Change) -> None:
        revoke(change, self.target)

    def destination(self, result: None) -> str:
        return f"{self.campaign.url}links/"
