"""The log in words."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db.models import Min, QuerySet

from campaign.log.kinds import KINDS, Data
from campaign.log.recorder import batches
from campaign.models import Event, Member
from campaign.prepared import prepared
from campaign.words import long_date


class Line(NamedTuple):
    """One event, worded."""

    id: int
    date: datetime.date
    kind: str
    words: str
    working: Sequence[str]
    tone: str


@dataclass(slots=True)
class Told:
    """An entry, with those of its events that were asked for."""

    id: int
    number: int
    at: datetime.datetime
    actor: str
    hidden: bool
    undone: bool
    undoable: bool
    lines: list[Line] = field(default_factory=list)
    cut: bool = False  # its first events did not fit

    @property
    def path(self) -> str:
        return f"log/{self.id}/"

    @property
    def byline(self) -> str:
        return f"{long_date(max(line.date for line in self.lines))} · {self.actor}"


class Page(NamedTuple):
    entries: list[Told]
    older: int | None  # the event id that the next page starts below


_Rows = QuerySet[Event, tuple[Any, ...]]
_LINE = ("id", "date", "kind", "data")
_TOLD = ("id", "number", "at", "actor_name", "hidden", "undone", "undoable")


def line(pk: int, date: datetime.date, key: str, data: Data) -> Line:
    kind = KINDS[key]
    working = kind.working(data) if kind.working else ()
    return Line(pk, date, key, kind.words(data), working, kind.tone)


def lines(events: QuerySet[Event]) -> list[Line]:
    return [line(*row) for row in events.values_list(*_LINE)]


def newest(events: QuerySet[Event], size: int | None = None) -> Page:
    """The latest events, under their entries. Entries run newest first, their events in order."""
    return _page(list(_newest_rows(events, size)), size)


def history(member: Member, size: int, topic: str = "", **ids: int) -> Page:
    """`newest`, of what a member may see: `history(member, 10, vehicle_id=3)`."""
    return _page(_history(member, *ids.values(), by=tuple(ids), topic=topic, size=size), size)


@prepared
def _history(member: Member, *ids: int, by: tuple[str, ...], topic: str, size: int) -> _Rows:
    events = Event.visible_to(member).filter(**dict(zip(by, ids, strict=True)))
    return _newest_rows(of_topic(events, topic) if topic else events, size)


def of_topic(events: QuerySet[Event], topic: str) -> QuerySet[Event]:
    return events.filter(kind__in=[key for key, kind in KINDS.items() if kind.topic == topic])


def _newest_rows(events: QuerySet[Event], size: int | None) -> _Rows:
    ordered = events.order_by("-id").values_list(*_LINE, *(f"entry__{name}" for name in _TOLD))
    return ordered if size is None else ordered[: size + 1]


def _page(rows: list[tuple[Any, ...]], size: int | None) -> Page:
    shown = rows[:size]
    if len(rows) > len(shown):  # leave a cut entry to the next page, unless it fills this one
        shown = [row for row in shown if row[len(_LINE)] != rows[-1][len(_LINE)]] or shown
    entries: list[Told] = []
    for row in shown:
        if not entries or entries[-1].id != row[len(_LINE)]:
            entries.append(Told(*row[len(_LINE) :]))
        entries[-1].lines.append(line(*row[: len(_LINE)]))
    for entry in entries:
        entry.lines.reverse()
    if entries and len(rows) > len(shown):
        entries[-1].cut = entries[-1].id == rows[len(shown)][len(_LINE)]
    return Page(entries, shown[-1][0] if len(rows) > len(shown) else None)


def headlines(entry_ids: Iterable[int]) -> dict[int, str]:
    """Each entry's first event, in words. For GMs: nothing is filtered out."""
    words = {}
    for batch in batches(list(entry_ids)):
        first = Event.objects.filter(entry__in=batch).values("entry").annotate(first=Min("id"))
        rows = Event.objects.filter(id__in=first.values("first"))
        for entry, kind, data in rows.values_list("entry", "kind", "data"):
            words[entry] = KINDS[kind].words(data)
    return words
