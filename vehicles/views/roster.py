from itertools import groupby
from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse

from campaign import limits
from campaign.models import Member, Side
from campaign.queries import listed
from campaign.views.access import campaign_page, show
from campaign.views.paging import page_of
from vehicles.models import Vehicle
from vehicles.queries.cards import Card, cards_for
from vehicles.queries.condition import Whom
from vehicles.rules.status import Status

PAGE = 60
STATUSES = [("", "Any status"), *((status.value, status.label) for status in Status)]


def search_term(request: HttpRequest) -> str:
    return request.GET.get("q", "").replace("\0", "").strip()[: limits.NAME]


def roster_context(
    request: HttpRequest, member: Member, size: int = PAGE, whom: Whom = Whom.ENOUGH_FOR_STATUS
) -> dict[str, Any]:
    sides = {str(side.pk): side for side in listed(Side, member)}
    vehicles = Vehicle.listed_for(member).order_by("side_id", "name", "id")
    term, side, status = search_term(request), request.GET.get("side"), request.GET.get("status")
    if term:
        vehicles = vehicles.filter(Q(name__icontains=term) | Q(design__name__icontains=term))
    if side in sides:
        vehicles = vehicles.filter(side_id=sides[side].pk)

    page: Any
    if status:  # derived, so the database cannot filter by it
        page = page_of(
            request, [c for c in cards_for(member, vehicles, whom) if c.status == status], size
        )
        cards: list[Card] = page.items
    else:
        page = page_of(request, vehicles, size)
        cards = cards_for(member, page.items, whom)
    by_side = groupby(cards, lambda card: str(card.vehicle.side_id))
    return {
        "cards": cards,
        "groups": [(sides[pk], list(own)) for pk, own in by_side],
        "page": page,
        "filtered": bool(term or side or status),
        "status": status,
        "side": side,
        "statuses": STATUSES,
        "sides": [("", "Any side"), *sides.items()] if len(sides) > 1 else [],
    }


@campaign_page()
def roster(request: HttpRequest, member: Member) -> HttpResponse:
    return show(request, member, "vehicles/roster.html", roster_context(request, member))
