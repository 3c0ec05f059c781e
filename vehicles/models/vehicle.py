import datetime
from collections.abc import Iterable
from typing import Any, ClassVar, Self

from django.db import models
from django.db.models import Q

from campaign.models import InCampaign, Member, Side
from campaign.models.campaign import campaign_url
from campaign.models.recorded import Values
from vehicles.models.design import ROLES, Design, System
from vehicles.rules.status import CALM, BattleState


class Fate(models.TextChoices):
    IN_SERVICE = "", "In service"
    WRECK = "wreck", "A wreck"
    GONE = "gone", "Gone"


class OnRoster(InCampaign):
    """What vehicles and people share: a side, a player, notes, and never being deleted."""

    name = models.CharField(max_length=100)
    side = models.ForeignKey(Side, models.PROTECT, related_name="+")
    player = models.ForeignKey(Member, models.PROTECT, null=True, blank=True, related_name="+")
    notes = models.TextField(blank=True)
    gm_notes = models.TextField("GM's notes", blank=True)
    hidden = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)

    loose = InCampaign.loose | {"player_id"}
    not_secret: ClassVar[Q] = Q(hidden=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @classmethod
    def seen_by_player(cls, member: Member) -> Q:
        return Q(side_id=member.side_id) & cls.not_secret

    @classmethod
    def events_seen_by(cls, player: Member, column: str) -> Q:
        """History belongs to the side that had it then, wherever it has gone since."""
        shown = cls._default_manager.filter(cls.not_secret, campaign_id=player.campaign_id)
        return Q(side_id=player.side_id, **{f"{column}__in": shown.values("pk")})

    @classmethod
    def listed_for(cls, member: Member) -> models.QuerySet[Self]:
        return cls.visible_to(member).filter(removed=False)


class Vehicle(OnRoster):
    design = models.ForeignKey(Design, models.PROTECT, related_name="vehicles")
    fate = models.CharField(max_length=10, choices=Fate, blank=True)
    away = models.BooleanField(default=False)
    facility = models.CharField(max_length=20, blank=True, help_text="Blank: the campaign's.")
    quality_drop = models.PositiveSmallIntegerField(default=0)
    state = models.JSONField(null=True, blank=True)
    state_on = models.DateField(null=True, blank=True)

    subject_columns = ("vehicle_id", "other_vehicle_id")

    @property
    def url(self) -> str:
        return vehicle_url(self.campaign_id, self.pk)

    def battle_state(self, today: datetime.date) -> BattleState:
        return BattleState(**self.state) if self.state and self.state_on == today else CALM

    def set_battle_state(self, state: BattleState, today: datetime.date) -> None:
        self.state, self.state_on = (None, None) if state == CALM else (state._asdict(), today)


def vehicle_url(campaign_id: int, pk: int) -> str:
    return f"{campaign_url(campaign_id)}vehicles/{pk}/"


class Person(OnRoster):
    number = models.PositiveIntegerField(help_text="Counts up as people join the campaign.")
    unnamed = models.BooleanField(default=False, help_text="Gives up the seat to anyone named.")

    vehicle = models.ForeignKey(
        Vehicle, models.PROTECT, null=True, blank=True, related_name="people"
    )
    system = models.ForeignKey(System, models.PROTECT, null=True, blank=True, related_name="+")
    role = models.CharField(max_length=10, choices=ROLES, blank=True)
    aboard = models.BooleanField(default=True)
    out_on = models.DateField(null=True, blank=True, help_text="The day they got out in battle.")

    dead = models.BooleanField(default=False)
    back_on = models.DateField(null=True, blank=True, help_text="Set while wounded.")

    repair_skill = models.PositiveSmallIntegerField(null=True, blank=True)
    hours = models.PositiveSmallIntegerField("hours a day", default=8)
    hours_used = models.PositiveSmallIntegerField(default=0, help_text="Put in during play.")

    loose = OnRoster.loose | {"unnamed"}
    subject_columns = ("person_id",)
    # Unnamed crew would give their hidden vehicle away.
    not_secret = Q(hidden=False) & (Q(unnamed=False) | Q(vehicle=None) | Q(vehicle__hidden=False))

    class Meta:
        verbose_name_plural = "people"

    @property
    def url(self) -> str:
        return f"{campaign_url(self.campaign_id)}people/{self.pk}/"

    @property
    def fit(self) -> bool:
        return not (self.dead or self.back_on)

    @classmethod
    def seen_by_player(cls, member: Member) -> Q:
        return super().seen_by_player(member) & ~Q(unnamed=True, vehicle=None)

    @classmethod
    def names_for(cls, member: Member) -> "models.QuerySet[Any, tuple[int, str]]":
        return super().names_for(member).filter(unnamed=False)

    def is_aboard(self, today: datetime.date) -> bool:
        return self.aboard and self.out_on != today

    def counts_as(self, values: Values) -> Iterable[str]:
        yield self.key(self.pk)
        if values["vehicle_id"]:
            yield Vehicle.key(values["vehicle_id"])


class OfVehicle(InCampaign):
    """A row that shows when its vehicle does, and counts as its vehicle for undo."""

    vehicle = models.ForeignKey(Vehicle, models.PROTECT, related_name="+")

    class Meta:
        abstract = True

    @classmethod
    def seen_by_player(cls, member: Member) -> Q:
        return Q(vehicle__side_id=member.side_id, vehicle__hidden=False)

    def counts_as(self, values: Values) -> Iterable[str]:
        return [Vehicle.key(values["vehicle_id"])]


class Loss(OfVehicle):
    """A destroyed function. The row goes when the function is repaired."""

    system = models.ForeignKey(System, models.PROTECT, related_name="+")
    function = models.CharField(max_length=100)
    level = models.CharField(max_length=10, help_text="The damage level that came with it.")
    rigged = models.BooleanField(default=False)
    source = models.PositiveIntegerField(help_text="The number of the entry that caused it.")
    notes = models.CharField("verdict", max_length=300, blank=True)

    class Meta:
        verbose_name_plural = "losses"

    def __str__(self) -> str:
        return self.function
