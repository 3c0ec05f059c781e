"""Edits to vehicles and people. They are here because each can reach into the workshop."""

from typing import Any

from django import forms

from campaign.errors import Refusal
from campaign.forms.base import Edited, EditForm
from campaign.forms.fields import NameField, NotesField, Number, ReasonField, RowField, Switch
from campaign.log.change import Change
from campaign.models import Campaign, Member, Side
from campaign.rights import Right, Role
from repairs.actions import roster
from repairs.rules.tables import FACILITIES
from vehicles.forms.base import VehicleForm
from vehicles.forms.people import HOURS, PersonForm, skill_field
from vehicles.models import Fate, Person, Vehicle


def facility_choices(campaign: Campaign) -> list[tuple[str, str]]:
    rows = FACILITIES.rows(campaign.tables)
    return [(row["key"], f"{row['name']} ({row['modifier']:+})") for row in rows]


class _EditOnRoster(EditForm[Edited]):
    right = Right.ANNOTATE

    name = NameField()
    notes = NotesField()
    player = RowField(Member, {"role": Role.PLAYER}, required=False, empty_label="Nobody")
    side = RowField(Side)
    gm_notes = NotesField(label="GM's notes", help_text="Only GMs see these.")
    hidden = Switch("Hidden from players")

    def prepare(self) -> None:
        if not self.member.is_gm:
            self.drop(*(self.fields.keys() - {"name", "notes"}))

    @property
    def changes(self) -> dict[str, Any]:
        changes = super().changes
        if (player := changes.get("player")) and player.side_id != self.cleaned_data["side"].pk:
            raise Refusal(f"{player} plays on another side.", "player")
        return changes


class EditVehicle(_EditOnRoster[Vehicle]):
    """Edit a vehicle. Its player may change its name and notes."""

    model = Vehicle
    field_order = ["name", "notes", "player", "side", "facility", "gm_notes"]

    facility = forms.ChoiceField(required=False)
    away = Switch("Away", help_text="No work is done on it until it is back.")

    def prepare(self) -> None:
        self.offer("facility", [("", "The campaign's"), *facility_choices(self.campaign)])
        self.fields["side"].help_text = "Changing sides empties its seats and holds its jobs."
        super().prepare()

    def perform(self, change: Change) -> None:
        roster.edit_vehicle(change, self.target, self.changes)


class EditPerson(_EditOnRoster[Person]):
    """Edit a person. Their player may change their name and notes."""

    model = Person
    field_order = ["name", "notes", "repair_skill", "hours"]

    repair_skill = skill_field()
    hours = Number(*HOURS, label="Hours a day")

    def perform(self, change: Change) -> None:
        roster.edit_person(change, self.target, self.changes)


class SetFate(VehicleForm):
    """Mark a vehicle a wreck or gone, which closes its jobs; or put it back in service."""

    title = "What has become of {target}?"
    explanation = "Either closes its jobs and frees their parts. A wreck can still be stripped."

    fate = forms.ChoiceField(choices=Fate.choices, required=False, widget=forms.RadioSelect)
    note = ReasonField()

    def prepare(self) -> None:
        self.initial["fate"] = self.target.fate

    def perform(self, change: Change) -> None:
        roster.set_fate(change, self.condition, **self.cleaned_data)


class RemoveVehicle(VehicleForm):
    """Take a vehicle off the roster. The log keeps its history."""

    title = "Remove {target}?"
    explanation = "Its jobs close and its people lose their seats. You can undo this from the log."
    submit = "Remove"
    danger = True

    def perform(self, change: Change) -> None:
        roster.remove_vehicle(change, self.condition)

    def destination(self, result: None) -> str:
        return f"{self.campaign.url}vehicles/"


class RemovePerson(PersonForm):
    """Take a person off the roster. Their jobs keep their progress."""

    title = "Remove {target}?"
    explanation = "Their seat empties and their jobs go to others. You can undo this from the log."
    submit = "Remove"
    danger = True

    def perform(self, change: Change) -> None:
        roster.remove_person(change, self.target)

    def destination(self, result: None) -> str:
        return f"{self.campaign.url}people/"
