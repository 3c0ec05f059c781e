"""The one write path. Every change to a campaign happens inside `changing()`."""

import datetime
import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from campaign.log import bulk
from campaign.log.kinds import EventKind
from campaign.log.recorder import Recorder
from campaign.models import Campaign, Entry, Event, Recorded, User
from campaign.prepared import prepared

CLOCK = "The clock"


class AlreadyDone(Exception):
    """The same request was carried out before, as this entry."""

    def __init__(self, entry: Entry) -> None:
        self.entry = entry


class Change(Recorder):
    """One log entry in the making. Edits to `campaign` are saved with it."""

    def __init__(self, campaign: Campaign, actor: User | None, key: str | None) -> None:
        super().__init__()
        self.campaign = campaign
        self.events: list[Event] = []
        self.undoable = True
        self.battle_id: int | None = None  # once set, a subject of every event that follows
        self.entry = Entry(
            campaign=campaign,
            number=campaign.version + 1,
            actor=actor,
            actor_name=actor.username if actor else CLOCK,
            key=key,
        )

    def log(self, kind: EventKind, /, **data: Any) -> None:
        """Add an event. A row passed as `vehicle`, `person` and so on becomes its subject."""
        # An event stays with the side that its subjects were on at the time. If they were on two,
        # neither may see all of it.
        sides = {data[name].side_id for name in ("vehicle", "person") if name in data}
        subjects = {"battle_id": self.battle_id, "side_id": min(sides, default=None)}
        for name, value in list(data.items()):
            if isinstance(value, Recorded):
                subjects[f"{name}_id"] = value.pk
                data[name] = str(value)
                self.footprint.needs(value)
            elif isinstance(value, datetime.date):
                data[name] = value.isoformat()
        self.events.append(
            Event(
                campaign_id=self.campaign.pk,
                date=self.campaign.date,
                kind=kind.key,
                gm_only=kind.gm_only or len(sides) > 1,
                data=data,
                **subjects,
            )
        )

    def touch(self, row: Recorded) -> None:
        """Count as a change to this row, though none of its fields differs."""
        self.footprint.touched(row.key(row.pk))

    def _commit(self) -> None:
        campaign, entry = self.campaign, self.entry
        if not self.events:
            assert not any(self.before.values()), "A change to the game must log an event."
            self.save(campaign)
            return
        campaign.version = entry.number
        campaign.forecast_due = True
        self.save(campaign)
        footprint = self.footprint
        footprint.moves_date = campaign.key(campaign.pk) in footprint.writes  # all else is loose
        if self.undoable and (footprint.writes or footprint.starts_clock):
            entry.undoable, entry.before, entry.footprint = True, self.before, footprint.to_json()
        entry.save(force_insert=True)
        for event in self.events:
            event.entry_id = entry.pk
        bulk.add(self.events)


@contextmanager
def changing(campaign_id: int, actor: User | None, key: str | None = None) -> Iterator[Change]:
    """Lock the campaign, and log what the block does. Read rows inside it, not before."""
    with transaction.atomic():
        campaign = _lock(campaign_id)
        refuse_repeat(key)
        change = Change(campaign, actor, key)
        yield change
        change._commit()


@contextmanager
def trying(campaign_id: int) -> Iterator[Change]:
    """To learn what a change would do: nothing that the block writes is kept."""
    with transaction.atomic():
        yield Change(_lock(campaign_id), None, None)
        transaction.set_rollback(True)


@prepared
def _locked(campaign_id: int) -> QuerySet[Campaign]:
    return Campaign.objects.select_for_update(no_key=True).filter(pk=campaign_id)


def _lock(campaign_id: int) -> Campaign:
    for campaign in _locked(campaign_id):
        return campaign
    raise Campaign.DoesNotExist


@prepared
def _done_with(key: str) -> QuerySet[Entry]:
    return Entry.objects.filter(key=key).only("campaign", "answer")


def refuse_repeat(key: str | None) -> None:
    if key and (done := _done_with(key)):
        raise AlreadyDone(done[0])


def request_key(user: User, *parts: str) -> str:
    """An idempotency key that no other user's request can share."""
    return hashlib.sha256(repr((user.pk, parts)).encode()).hexdigest()
