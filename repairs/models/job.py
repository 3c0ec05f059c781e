from collections.abc import Iterable

from django.db import models
from django.db.models import Q

from campaign.models import Member, Side
from campaign.models.recorded import Values
from repairs.models.parts import stock_key
from repairs.rules.model import JobKind
from repairs.rules.tables import Level
from vehicles.models import Person, System
from vehicles.models.vehicle import OfVehicle

LEVELS = [(level.value, level.label) for level in Level]


class JobState(models.TextChoices):
    OPEN = "open"
    DONE = "done"
    CANCELLED = "cancelled"


class Job(OfVehicle):
    number = models.PositiveIntegerField(help_text="Within the campaign. It seeds the dice.")
    side = models.ForeignKey(Side, models.PROTECT, related_name="+", db_index=False)
    system = models.ForeignKey(System, models.PROTECT, related_name="+")
    system_name = models.CharField(max_length=100)
    kind = models.CharField(
        max_length=10, choices=[(kind.value, kind.value) for kind in JobKind], default="repair"
    )
    level = models.CharField(max_length=10, choices=LEVELS, blank=True)
    function = models.CharField(max_length=100, blank=True, help_text="For a jury-rig.")
    sources = models.JSONField(default=list, help_text="The numbers of the entries it mends.")

    state = models.CharField(max_length=10, choices=JobState, default=JobState.OPEN)
    closed_on = models.DateField(null=True, blank=True)
    priority = models.IntegerField(help_text="Lowest first, then by number.")
    moves = models.BooleanField(default=False, help_text="It helps to get the vehicle moving.")
    held = models.BooleanField(default=False)
    pinned = models.ForeignKey(Person, models.PROTECT, null=True, blank=True, related_name="+")

    hours = models.PositiveIntegerField()
    hours_left = models.PositiveIntegerField()
    begun = models.BooleanField(default=False)
    technician = models.ForeignKey(Person, models.PROTECT, null=True, blank=True, related_name="+")
    last_skill = models.PositiveSmallIntegerField(default=0)
    rolls = models.PositiveIntegerField(default=0)
    reserved = models.JSONField(default=dict, help_text="Quantities, by kind of part.")
    spent = models.JSONField(default=dict, help_text="Used up or ruined, likewise.")
    ruined_on = models.DateField(null=True, blank=True)
    blocked = models.CharField(max_length=20, blank=True, help_text="The block last reported.")

    loose = frozenset({"priority"})

    class Meta:
        indexes = [
            models.Index(
                fields=["side", "priority", "number"], name="queue", condition=Q(state="open")
            )
        ]

    def __str__(self) -> str:
        return f"{self.system_name} ({self.label})"

    @property
    def label(self) -> str:
        return job_label(self.kind, self.level)

    @classmethod
    def seen_by_player(cls, member: Member) -> Q:
        """Not those that another side finished before it lost the vehicle."""
        return super().seen_by_player(member) & Q(side_id=member.side_id)

    def counts_as(self, values: Values) -> Iterable[str]:
        yield from super().counts_as(values)
        # Parts that this job frees may go to another, so undo must not simply hand them back.
        if values["reserved"]:
            yield stock_key(values["side_id"])


def job_label(kind: str, level: str) -> str:
    return {"rig": "Jury-rig", "strip": "Strip"}.get(kind) or Level(level).label
