import math
from functools import cached_property
from typing import Any, ClassVar

from django import forms
from django.db.models import Q, QuerySet

from campaign.errors import Refusal
from campaign.forms.base import ActionForm
from campaign.forms.fields import Number, ReasonField, RowField, Switch
from campaign.log.change import Change
from campaign.models import Member
from campaign.rights import Right
from campaign.words import count
from repairs.actions import damage, in_play, jobs
from repairs.models import Job, JobState
from repairs.models.job import LEVELS
from repairs.queries.workshop import workshop_of
from repairs.rules.model import SUCCESS_ROLL, JobKind
from repairs.rules.tables import Level
from vehicles.forms.people import HOURS
from vehicles.models import Fate, Loss, Person, Vehicle
from vehicles.queries.condition import Condition, condition_of

TECHNICIANS = {"repair_skill__isnull": False, "dead": False}


def _roll_field(help_text: str) -> Number:
    low, high = SUCCESS_ROLL.low, SUCCESS_ROLL.high
    return Number(low, high, required=False, label="Success Roll (3d6)", help_text=help_text)


class JobForm(ActionForm[Job]):
    model: ClassVar[Any] = Job
    needs_state: ClassVar[str] = JobState.OPEN

    @classmethod
    def targets(cls, member: Member) -> QuerySet[Job]:
        return Job.visible_to(member).select_related("vehicle", "side")

    @cached_property
    def condition(self) -> Condition:
        return condition_of(self.target.vehicle, self.campaign.date)

    @property
    def heading(self) -> str:
        job = self.target
        return f"{self.title}: {job.vehicle}, {job.function or job.system_name}"

    def clean(self) -> None:
        if self.target.state != self.needs_state:
            raise forms.ValidationError(f"This job is {self.target.state}.")


class HoldJob(JobForm):
    """Put a job on hold, which frees its parts; or with `held` false, take it off hold."""

    title = "Hold"
    right = Right.WORKSHOP

    held = Switch("On hold", initial=True)

    def perform(self, change: Change) -> None:
        jobs.hold(change, [self.target], held=self.cleaned_data["held"])


class MoveJob(JobForm):
    """Move a job to just ahead of another, or with none to the end."""

    title = "Priority"
    right = Right.WORKSHOP

    ahead_of = RowField(Job, {"state": JobState.OPEN}, required=False, empty_label="None: last")

    def prepare(self) -> None:
        self.narrow("ahead_of", side_id=self.target.side_id)

    def perform(self, change: Change) -> None:
        jobs.reorder(change, self.target, ahead_of=self.cleaned_data["ahead_of"])


class PinJob(JobForm):
    """Keep a job for one technician, or with none leave it to whoever is free."""

    title = "Pin a technician"
    submit = "Pin"
    right = Right.WORKSHOP

    technician = RowField(
        Person,
        TECHNICIANS,
        required=False,
        blank=True,
        empty_label="Whoever is free",
        widget=forms.RadioSelect(attrs={"class": "one-per-line"}),
    )

    def prepare(self) -> None:
        self.narrow("technician", side_id=self.target.side_id)
        self.label_rows("technician", self._how_long)
        if not self.is_bound:
            self.initial["technician"] = self.target.pinned_id

    def _how_long(self, person: Person) -> str:
        days = count(math.ceil(self.target.hours_left / person.hours), "day")
        wounded = ", once fit again" if person.back_on else ""
        return f"{person}: {days}{wounded} (skill {person.repair_skill}, {person.hours} h a day)"

    def perform(self, change: Change) -> None:
        jobs.pin(change, self.target, self.cleaned_data["technician"])


class CancelJob(JobForm):
    """Close a job undone, and free its parts. The losses stay."""

    title = "Cancel the job"
    explanation = "Its parts are freed and its progress is lost. The damage stays."
    submit = "Cancel the job"
    danger = True

    note = ReasonField()

    def perform(self, change: Change) -> None:
        jobs.close(change, [self.target], self.cleaned_data["note"])


class ReopenJob(JobForm):
    """Start a cancelled repair afresh."""

    title = "Reopen"
    submit = "Reopen"
    needs_state = JobState.CANCELLED

    def perform(self, change: Change) -> None:
        if self.target.system.removed or self.target.system.design_id != self.condition.design.id:
            raise Refusal("The vehicle no longer has that system.")
        damage.reopen(change, self.condition, self.target)


class SetLevel(JobForm):
    """Change a repair's damage level. Its hours start again."""

    title = "Damage level"
    explanation = "At a new level the job's hours start again."

    level = forms.ChoiceField(choices=LEVELS, widget=forms.RadioSelect)
    note = ReasonField()

    def prepare(self) -> None:
        self.initial["level"] = self.target.level

    def perform(self, change: Change) -> None:
        if self.target.kind != JobKind.REPAIR:
            raise Refusal("Only a repair has a damage level.")
        level, note = Level(self.cleaned_data["level"]), self.cleaned_data["note"]
        damage.set_level(change, self.condition, self.target, level, note)


class FinishJob(JobForm):
    """Finish a job by decree, with no hours and no roll."""

    title = "Finish by decree"
    explanation = "No hours and no roll. It uses up whatever parts it holds."
    submit = "Finish it"

    note = ReasonField()

    def perform(self, change: Change) -> None:
        in_play.finish_by_decree(change, self.target, self.cleaned_data["note"])


class PutInHours(JobForm):
    """Work on a job during play. The date does not move."""

    title = "Put in hours"
    explanation = "The date stands. The hours come out of the technician's next day of work."
    submit = "Work"
    shows_working = True

    technician = RowField(Person, TECHNICIANS | {"back_on": None})
    hours = Number(*HOURS)
    roll = _roll_field("Used if these hours finish the job. Leave it blank for the site's dice.")

    def prepare(self) -> None:
        self.narrow("technician", side_id=self.target.side_id)
        self.initial["technician"] = self.target.pinned_id or self.target.technician_id

    def perform(self, change: Change) -> None:
        in_play.put_in_hours(change, self.target, **self.cleaned_data)


class MakeRoll(JobForm):
    """Make the Success Roll that a job is waiting for."""

    title = "Success Roll"
    submit = "Roll"
    shows_working = True

    roll = _roll_field("Leave it blank for the site's dice.")

    @property
    def explanation(self) -> str:  # type: ignore[override]
        works = workshop_of(self.campaign, self.target.side_id).shop.jobs
        work = next((work for work in works if work.id == self.target.pk), None)
        if work is None or work.odds is None or work.hours_left:
            return ""
        who = self.target.technician or "The workshop"
        return f"{who} needs {work.odds + work.last_skill} or less on 3d6."

    def perform(self, change: Change) -> None:
        in_play.make_roll(change, self.target, self.cleaned_data["roll"])


class TakeFromDonor(JobForm):
    """Strip the system that this job needs from another vehicle of the same design."""

    title = "Take it from another vehicle"
    explanation = "The donor is left without the system."
    submit = "Strip it"
    right = Right.WORKSHOP

    donor = RowField(Vehicle)

    def prepare(self) -> None:
        job = self.target
        damaged = Loss.objects.filter(system_id=job.system_id).values("vehicle_id")
        usable = ~Q(fate=Fate.GONE) & ~Q(pk__in=damaged)
        self.narrow("donor", usable, side_id=job.side_id, design_id=job.vehicle.design_id)
        self.label_rows("donor", lambda donor: f"{donor} (wreck)" if donor.fate else donor.name)
        self.fields["donor"].help_text = "Vehicles of the same design, with that system whole."

    def perform(self, change: Change) -> Job:
        donor = condition_of(self.cleaned_data["donor"], self.campaign.date)
        return damage.strip(change, donor, donor.system(self.target.system_id), self.target)
