"""The GM's last word on losses."""

from functools import cached_property
from typing import Any, ClassVar

from django import forms
from django.db.models import QuerySet

from campaign.forms.base import ActionForm
from campaign.forms.fields import ReasonField
from campaign.log.change import Change
from campaign.models import Member
from campaign.rights import Right
from repairs.actions import damage
from repairs.models import Job
from repairs.models.job import LEVELS
from repairs.rules.tables import Level
from vehicles.forms.base import VehicleForm
from vehicles.models import Loss
from vehicles.queries.condition import Condition, condition_of
from vehicles.rules.design import SystemSpec


class AddLosses(VehicleForm):
    """Destroy functions by hand, each given as "System: Function", and open their jobs."""

    title = "Damage to {target}"
    submit = "Record"

    functions = forms.MultipleChoiceField(label="Lost", widget=forms.CheckboxSelectMultiple)
    level = forms.ChoiceField(label="Damage level", choices=LEVELS)
    note = ReasonField()

    @cached_property
    def working(self) -> dict[str, tuple[SystemSpec, str]]:
        lost = self.condition.lost
        return {
            f"{system.name}: {function.name}": (system, function.name)
            for system in self.condition.design.systems
            for function in system.functions
            if (system.name, function.name) not in lost
        }

    def prepare(self) -> None:
        labels = {key: f if f == s.name else key for key, (s, f) in self.working.items()}
        self.offer("functions", labels.items())

    def perform(self, change: Change) -> None:
        data = self.cleaned_data
        chosen = [pair for key, pair in self.working.items() if key in data["functions"]]
        for system in self.condition.design.systems:
            if functions := [name for own, name in chosen if own == system]:
                level = Level(data["level"])
                damage.record_loss(
                    change, self.condition, system, functions, level, note=data["note"]
                )


class LossForm(ActionForm[Loss]):
    model: ClassVar[Any] = Loss

    @classmethod
    def targets(cls, member: Member) -> QuerySet[Loss]:
        return Loss.visible_to(member).filter(vehicle__removed=False).select_related("vehicle")

    @cached_property
    def condition(self) -> Condition:
        return condition_of(self.target.vehicle, self.campaign.date)


class ClearLoss(LossForm):
    """Give a function back with no repair. A job with nothing left to mend is closed."""

    title = "Clear the loss of {target}"
    submit = "Clear it"

    note = ReasonField()

    def perform(self, change: Change) -> None:
        damage.clear_losses(change, self.condition, [self.target], self.cleaned_data["note"])


class GiveVerdict(LossForm):
    """Say what a loss means in play. It shows on the vehicle's sheet."""

    title = "What does losing {target} mean?"

    note = ReasonField("“Pulls hard to the left above 30 mph.” Players see it.")

    def prepare(self) -> None:
        self.initial["note"] = self.target.notes

    def perform(self, change: Change) -> None:
        damage.give_verdict(change, self.target, self.cleaned_data["note"])


class JuryRig(LossForm):
    """Open a job that makes one function work until its system is next penetrated."""

    title = "Jury-rig {target}"
    explanation = "It will work until its system is next penetrated. The real job stays open."
    submit = "Open the job"
    right = Right.WORKSHOP

    def perform(self, change: Change) -> Job:
        return damage.jury_rig(change, self.condition, self.target)


class Strip(VehicleForm):
    """Open a job that takes a whole system off this vehicle, into stock as a replacement."""

    title = "Strip a system from {target}"
    explanation = "It goes into stock as a replacement, and this vehicle is left without it."
    submit = "Open the job"
    right = Right.WORKSHOP

    system = forms.ChoiceField()

    def prepare(self) -> None:
        whole = [s.name for s in self.condition.design.systems if not self.condition.losses_of(s)]
        self.offer("system", zip(whole, whole, strict=True))

    def perform(self, change: Change) -> Job:
        system = self.condition.design.system(self.cleaned_data["system"])
        assert system is not None
        return damage.strip(change, self.condition, system)
