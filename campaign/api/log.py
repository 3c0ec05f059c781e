import datetime
from typing import Any, TypedDict

from django.db.models import QuerySet
from django.http import Http404
from rest_framework.request import Request

from campaign.api import shapes
from campaign.api.calls import C, Call, call
from campaign.api.resources import Filters, OneOf, page
from campaign.log import reading
from campaign.log.kinds import Topic
from campaign.models import Event, Member


class EntryShape(TypedDict):
    id: int
    at: datetime.datetime
    actor: str
    hidden: bool
    undone: bool
    undoable: bool
    events: list[shapes.Event]


def event(line: reading.Line) -> shapes.Event:
    return {
        "id": line.id,
        "date": line.date,
        "kind": line.kind,
        "words": line.words,
        "working": list(line.working),
    }


def entry(told: reading.Told) -> EntryShape:
    return {
        "id": told.id,
        "at": told.at,
        "actor": told.actor,
        "hidden": told.hidden,
        "undone": told.undone,
        "undoable": told.undoable and not told.undone,
        "events": [event(line) for line in told.lines],
    }


class LogFilters(Filters):
    topic = OneOf(choices=Topic.choices, method="of_topic", label="")

    def of_topic(self, events: QuerySet[Event], name: str, topic: str) -> QuerySet[Event]:
        return reading.of_topic(events, topic)


def list_log(filters: type[LogFilters]) -> Call:
    """Its subjects live in higher apps, which supply the filters."""

    @call("GET", f"{C}log/", shapes.page_of(EntryShape), query=filters.parameters())
    def list_log(request: Request, member: Member) -> dict[str, Any]:
        """The log, newest first. `page_size` counts events, but no entry is split over pages."""
        events, cursor, size = filters.read(request, Event.visible_to(member), member)
        entries, older = reading.newest(events.filter(id__lt=cursor) if cursor else events, size)
        if older:
            last = entries[-1]
            last.lines[:0] = reading.lines(
                events.filter(entry=last.id, id__lt=older).order_by("id")
            )
            older = last.lines[0].id if events.filter(id__lt=last.lines[0].id).exists() else None
        return page(request, [entry(told) for told in entries], older)

    return list_log


@call("GET", f"{C}log/<int:pk>/", EntryShape)
def get_log_entry(request: Request, member: Member, pk: int) -> EntryShape:
    """One log entry, with all of its events."""
    for told in reading.newest(Event.visible_to(member).filter(entry__id=pk)).entries:
        return entry(told)
    raise Http404
