from collections.abc import Iterable

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaign.models import InCampaign, Member, Side
from campaign.models.recorded import Values

GAME_SESSIONS = "game-sessions"  # one subject for undo: each follows on from the last


class GameSession(InCampaign):
    number = models.PositiveIntegerField()
    date = models.DateField(help_text="The game date on which it opened.")
    opened_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)
    opened_in = models.PositiveIntegerField(help_text="The number of the entry that opened it.")
    closed_in = models.PositiveIntegerField(null=True, blank=True)
    notes = models.TextField(blank=True)
    gm_notes = models.TextField("GM's notes", blank=True)

    class Meta:
        ordering = ["-number"]

    def __str__(self) -> str:
        return f"Game session {self.number}"

    @classmethod
    def seen_by_player(cls, member: Member) -> Q:
        return Q()

    def counts_as(self, values: Values) -> Iterable[str]:
        return [GAME_SESSIONS]


class Forecast(models.Model):
    """A side's repair dates, worked out by Celery. Good while the campaign wants no new one."""

    side = models.OneToOneField(Side, models.CASCADE, primary_key=True, related_name="+")
    data = models.JSONField()

    def __str__(self) -> str:
        return f"Forecast for side {self.pk}"
