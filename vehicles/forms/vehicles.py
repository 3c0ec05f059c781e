from campaign import limits
from campaign.forms.base import ActionForm
from campaign.forms.fields import NameField, Number, RowField, Switch
from campaign.log.change import Change
from campaign.models import Campaign
from vehicles.actions.vehicles import add_vehicles, fill_seats, numbered
from vehicles.forms.base import VehicleForm, chosen_side, side_field
from vehicles.models import Design, Vehicle


class AddVehicle(ActionForm[Campaign]):
    """Add a vehicle, with unnamed crew. With `how_many`, several, numbered; answers the first."""

    title = "Add a vehicle"
    submit = "Add"

    name = NameField()
    design = RowField(Design)
    side = side_field()
    how_many = Number(1, limits.VEHICLES_AT_ONCE, required=False, initial=1)
    hidden = Switch("Hidden from players")

    def perform(self, change: Change) -> Vehicle:
        data, side = self.cleaned_data, chosen_side(self)
        names = [data["name"]]
        if (data["how_many"] or 1) > 1:
            taken = Vehicle.listed_for(self.member).values_list("name", flat=True)
            names = numbered(data["name"], data["how_many"], list(taken))
        alike = {"design": data["design"], "side": side, "hidden": data["hidden"]}
        return add_vehicles(change, [Vehicle(name=name, **alike) for name in names])[0].vehicle

    def destination(self, result: Vehicle) -> str:
        several = (self.cleaned_data["how_many"] or 1) > 1
        return f"{self.campaign.url}vehicles/" if several else result.url


class CopyVehicle(VehicleForm):
    """Add an undamaged vehicle like this one, with unnamed crew."""

    title = "Copy {target}"
    submit = "Copy"
    explanation = "The copy has the same design, side and notes, no damage, and unnamed crew."

    name = NameField()

    def prepare(self) -> None:
        self.initial["name"] = numbered(self.target.name, 2)[1]

    def perform(self, change: Change) -> Vehicle:
        alike = ("design_id", "side_id", "notes", "gm_notes", "hidden", "facility")
        copy = Vehicle(
            name=self.cleaned_data["name"], **{f: getattr(self.target, f) for f in alike}
        )
        return add_vehicles(change, [copy])[0].vehicle

    def destination(self, result: Vehicle) -> str:
        return result.url


class FillSeats(VehicleForm):
    """Put unnamed crew in the empty driver's and crew seats."""

    title = "Fill the empty seats of {target}"
    submit = "Fill them"

    def perform(self, change: Change) -> None:
        fill_seats(change, self.condition)
