from typing import Any, ClassVar

from django import forms
from django.db.models import Q

from campaign import limits
from campaign.errors import Refusal
from campaign.forms.base import ActionForm
from campaign.forms.fields import NameField, Number, ReasonField, RowField, Switch
from campaign.log.change import Change
from campaign.models import Campaign
from vehicles.actions import people, seats
from vehicles.forms.base import VehicleForm, chosen_side, role_field, side_field
from vehicles.models import Fate, Person, Vehicle
from vehicles.queries.condition import condition_of

SKILL = (0, 6)
HOURS = (1, 24)


def skill_field() -> Number:
    return Number(*SKILL, required=False, help_text="For a technician. 2 is a trained mechanic.")


def _in_service(**options: Any) -> RowField:
    return RowField(Vehicle, {"fate__in": [Fate.IN_SERVICE, Fate.WRECK]}, **options)


class AddPerson(ActionForm[Campaign]):
    """Add a person. With a `vehicle`, they take a seat in it and join its side."""

    title = "Add a person"
    submit = "Add"

    name = NameField()
    vehicle = _in_service(required=False, empty_label="None")
    role = role_field()
    repair_skill = skill_field()
    hours = Number(*HOURS, required=False, initial=8, label="Hours a day")
    side = side_field("Someone with a seat is on their vehicle's side.")
    hidden = Switch("Hidden from players")

    def perform(self, change: Change) -> Person:
        data, vehicle = self.cleaned_data, self.cleaned_data["vehicle"]
        if data["role"] and not vehicle:
            raise Refusal("Choose the vehicle that this seat is in.", "vehicle")
        person = Person(
            name=data["name"],
            side_id=vehicle.side_id if vehicle else chosen_side(self).pk,
            repair_skill=data["repair_skill"],
            hours=data["hours"] or 8,
            hidden=data["hidden"],
        )
        people.add_people(change, [person])
        if vehicle:
            seats.seat(change, person, condition_of(vehicle, self.campaign.date), data["role"])
        return person


class SeatSomeone(VehicleForm):
    """Give a seat in this vehicle to a `person`, or to someone new called `name`."""

    title = "Seat someone in {target}"
    submit = "Seat them"

    person = RowField(Person, {"dead": False}, required=False, empty_label="Someone new")
    name = NameField(required=False, label="Name, if new")
    role = role_field()
    system = forms.ChoiceField(label="Area", required=False)

    def prepare(self) -> None:
        free_to_move = Q(unnamed=False) | Q(vehicle=self.target)
        self.narrow("person", free_to_move, side_id=self.target.side_id)
        areas = {seating.system.name: None for seating in self.condition.design.seating}
        self.offer("system", [("", "Any"), *((name, name) for name in areas)])
        if len(areas) < 2:
            self.fields["system"].widget = forms.HiddenInput()

    def perform(self, change: Change) -> None:
        data = self.cleaned_data
        if bool(data["person"]) == bool(data["name"]):
            raise Refusal("Choose a person or give a new name, one or the other.", "name")
        if not (person := data["person"]):
            person = Person(name=data["name"], side_id=self.target.side_id)
            people.add_people(change, [person])
        seats.seat(change, person, self.condition, data["role"], data["system"])


class PersonForm(ActionForm[Person]):
    model: ClassVar[Any] = Person


class SeatPerson(PersonForm):
    """Move a person to a seat. With no `vehicle`, they give up the one they have."""

    title = "A seat for {target}"

    vehicle = _in_service(required=False, empty_label="None")
    role = role_field()

    def prepare(self) -> None:
        self.narrow("vehicle", side_id=self.target.side_id)
        if not self.is_bound:
            self.initial |= {"vehicle": self.target.vehicle_id, "role": self.target.role}

    def perform(self, change: Change) -> None:
        if vehicle := self.cleaned_data["vehicle"]:
            condition = condition_of(vehicle, self.campaign.date)
            seats.seat(change, self.target, condition, self.cleaned_data["role"])
        else:
            seats.unseat(change, self.target)


class SetAboard(PersonForm):
    """Say whether a person is in their seat. Either way they keep it."""

    title = "Is {target} aboard?"

    aboard = Switch(initial=True)

    def perform(self, change: Change) -> None:
        seats.set_aboard(change, self.target, aboard=self.cleaned_data["aboard"])


class SetHealth(PersonForm):
    """The GM's word on a person: fit, wounded for so many days, or killed."""

    title = "How is {target}?"

    health = forms.ChoiceField(
        choices=[("fit", "Fit"), ("wounded", "Wounded"), ("killed", "Killed")],
        widget=forms.RadioSelect,
    )
    days = Number(1, limits.DAYS, required=False, label="Days, if wounded")
    note = ReasonField()

    def perform(self, change: Change) -> None:
        data, person = self.cleaned_data, self.target
        if data["health"] == "wounded":
            if not data["days"]:
                raise Refusal("Say for how many days.", "days")
            people.wound(change, person, data["days"], person.vehicle, data["note"])
        elif data["health"] == "killed" and not person.dead:
            people.kill(change, person, person.vehicle, data["note"])
        elif data["health"] == "fit" and not person.fit:
            people.heal(change, person, person.vehicle, data["note"])
