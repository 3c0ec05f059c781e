"""Kinds of event, and their words. Each app declares its own in an `events` module."""

import datetime
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import models

from campaign.words import long_date

Data = Mapping[str, Any]

KINDS: dict[str, "EventKind"] = {}


class Topic(models.TextChoices):
    """The groups of kinds that the log filters by."""

    COMBAT = "combat", "Hits and battles"
    DAMAGE = "damage", "Damage"
    CASUALTIES = "casualties", "Casualties"
    REPAIRS = "repairs", "Repairs"
    PARTS = "parts", "Parts"
    TIME = "time", "Time and game sessions"
    ROSTER = "roster", "Roster"
    CAMPAIGN = "campaign", "Campaign"


@dataclass(frozen=True)
class EventKind:
    """`key` and the data are stored for good: a new release may reword them, not rename them."""

    key: str
    topic: Topic
    wording: str | Callable[[Data], str]
    working: Callable[[Data], Sequence[str]] | None = None
    tone: str = ""  # "good", "warn" or "bad"
    gm_only: bool = False

    def __post_init__(self) -> None:
        if KINDS.setdefault(self.key, self) is not self:
            raise ValueError(f"Two kinds of event are called {self.key}.")

    def words(self, data: Data) -> str:
        said = (
            self.wording.format_map(data) if isinstance(self.wording, str) else self.wording(data)
        )
        return f"{said} “{data['note']}”" if data.get("note") else said


def day(iso: str) -> str:
    """A date out of an event's data, in words."""
    return long_date(datetime.date.fromisoformat(iso))
