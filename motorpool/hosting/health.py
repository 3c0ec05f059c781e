"""The health address, for monitors and load balancers."""

import datetime

from django.core.cache import cache
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

LAST_SWEEP = "last-sweep"
# Noting every sweep would have an idle site write to its disk each second.
NOTE_EVERY = datetime.timedelta(minutes=1)
OVERDUE_AFTER = 3 * NOTE_EVERY


def note_sweep() -> None:
    if not within(NOTE_EVERY, cache.get(LAST_SWEEP)):
        cache.set(LAST_SWEEP, timezone.now(), timeout=None)


def within(span: datetime.timedelta, moment: datetime.datetime | None) -> bool:
    # Either way round, because the system clock can be set back.
    return moment is not None and abs(timezone.now() - moment) < span


@require_safe
@never_cache
def report(request: HttpRequest) -> JsonResponse:
    """Only a lost database is a 503: pages work without the sweep."""
    try:
        last = cache.get(LAST_SWEEP)
    except Error:
        return JsonResponse({"database": "down", "sweep": None, "last_sweep": None}, status=503)
    sweep = "ok" if within(OVERDUE_AFTER, last) else "overdue"
    return JsonResponse({"database": "ok", "sweep": sweep, "last_sweep": last})
