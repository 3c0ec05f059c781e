"""The write path for a call, with its Idempotency-Key."""

import hashlib
import json
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.db.models import QuerySet
from rest_framework.request import Request

from campaign.api.errors import KeyReused
from campaign.api.log import event
from campaign.api.shapes import Done
from campaign.errors import Conflict
from campaign.log import reading
from campaign.log.change import AlreadyDone, Change, request_key
from campaign.models import Entry, Event, Member, User
from campaign.prepared import prepared

EVENTS_TOLD = 200


def once(
    request: Request,
    caller: Member | User,
    sent: Any,
    act: Callable[[str | None], Any],
    *,
    at_one_go: bool = True,
) -> Any:
    """Call `act` with a key for its log entry. A repeat is told what the first was told.

    A key holds within one campaign, since that campaign's lock is what guards it. Work that
    commits in batches is not `at_one_go`, so its entry is for a moment without its answer.
    """
    if not (given := request.headers.get("Idempotency-Key")):
        return act(None)
    user, scope = (caller.user, caller.campaign_id) if isinstance(caller, Member) else (caller, 0)
    key = request_key(user, "api", str(scope), given)
    asked = _digest(request, sent)
    try:
        with transaction.atomic() if at_one_go else nullcontext():
            told = json.loads(json.dumps(act(key), cls=DjangoJSONEncoder))
            Entry.objects.filter(key=key).update(answer={"asked": asked, "told": told})
            return told
    except AlreadyDone as repeat:
        if not (answer := repeat.entry.answer):
            raise Conflict(
                "A request with that key has been carried out, or just now is."
            ) from None
        if answer["asked"] != asked:
            raise KeyReused from None
        return answer["told"]


def _digest(request: Request, sent: Any) -> str:
    body = sent if isinstance(sent, bytes) else json.dumps(sent, sort_keys=True).encode()
    return hashlib.sha256(
        f"{request.method} {request.get_full_path()} ".encode() + body
    ).hexdigest()


def done(member: Member, change: Change) -> Done:
    """What a finished change did, as far as the member may see it."""
    lines = [reading.line(*row) for row in _told(member, change.entry.pk or 0)]
    return {
        "entry": change.entry.pk,
        "date": change.campaign.date,
        "events": [event(line) for line in lines[:EVENTS_TOLD]],
        "more_events": len(lines) > EVENTS_TOLD,
    }


@prepared
def _told(member: Member, entry_id: int) -> QuerySet[Event, tuple[Any, ...]]:
    events = Event.visible_to(member).filter(entry_id=entry_id).order_by("id")
    return events.values_list("id", "date", "kind", "data")[: EVENTS_TOLD + 1]
