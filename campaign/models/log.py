from functools import cache

from django.apps import apps
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.db.models import Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from campaign.models.campaign import Campaign, InCampaign
from campaign.models.member import Member, User


class Entry(models.Model):
    """One action: who did it, when, and what it takes to undo it."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+", db_index=False)
    number = models.PositiveIntegerField(help_text="The campaign's version after this entry.")
    at = models.DateTimeField(default=timezone.now)
    actor = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    actor_name = models.CharField(max_length=150)
    hidden = models.BooleanField(default=False)
    undone = models.BooleanField(default=False)
    undoable = models.BooleanField(default=False)

    before = models.JSONField(null=True, encoder=DjangoJSONEncoder)
    footprint = models.JSONField(null=True)

    key = models.CharField(max_length=64, null=True, unique=True)
    answer = models.JSONField(null=True, help_text="What a repeat of an API request is told.")

    class Meta:
        verbose_name = "log entry"
        verbose_name_plural = "log entries"
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="entry_number")]

    def __str__(self) -> str:
        return f"Entry {self.number}"

    @classmethod
    def listed_for(cls, member: Member) -> models.QuerySet["Entry"]:
        entries = cls.objects.filter(campaign_id=member.campaign_id)
        if member.is_gm:
            return entries
        shown = Event.visible_to(member).filter(entry=models.OuterRef("pk"))
        return entries.filter(models.Exists(shown))


def _subject() -> "models.BigIntegerField[int | None, int | None]":
    # Not a foreign key: subjects live in higher apps, and an event outlives an undone subject.
    return models.BigIntegerField(null=True)


def _history(column: str) -> models.Index:
    present = Q(**{f"{column}__isnull": False})
    return models.Index(fields=[column, "id"], name=f"events_by_{column}", condition=present)


class Event(models.Model):
    """Something that happened in the game, with names frozen as text. It is worded when shown."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+", db_index=False)
    entry = models.ForeignKey(Entry, models.PROTECT, related_name="events")
    date = models.DateField()
    kind = models.CharField(max_length=40)
    data = models.JSONField(encoder=DjangoJSONEncoder)
    gm_only = models.BooleanField(default=False)

    vehicle_id = _subject()
    other_vehicle_id = _subject()
    person_id = _subject()
    design_id = _subject()
    battle_id = _subject()
    side_id = _subject()

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "id"], name="events"),
            models.Index(fields=["campaign", "kind", "id"], name="events_by_kind"),
            _history("vehicle_id"),
            _history("person_id"),
            _history("battle_id"),
        ]

    def __str__(self) -> str:
        return self.kind

    @classmethod
    def after_entry(cls, campaign_id: int, number: int) -> Q:
        """By event id, which unlike an entry's number lets an index stop short of the whole log."""
        own = cls.objects.filter(entry__campaign=campaign_id, entry__number=number)
        return Q(id__gt=Coalesce(models.Subquery(own.order_by("-id").values("id")[:1]), 0))

    @classmethod
    def visible_to(cls, member: Member) -> models.QuerySet["Event"]:
        """An event shows only if all its subjects do."""
        events = cls.objects.filter(campaign_id=member.campaign_id)
        if member.is_gm:
            return events
        shown = [
            Q(**{column: None}) | model.events_seen_by(member, column)
            for column, model in subject_models().items()
        ]
        return events.filter(*shown, gm_only=False, entry__hidden=False)


@cache
def subject_models() -> dict[str, type[InCampaign]]:
    return {
        column: model
        for model in apps.get_models()
        if issubclass(model, InCampaign)
        for column in model.subject_columns
    }
