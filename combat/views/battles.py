from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaign.log import reading
from campaign.models import Event, Member
from campaign.views.access import campaign_page, show
from campaign.views.paging import page_of
from combat.models import Battle
from combat.queries.battles import after_action, by_side, fighters

LATEST = 14


@campaign_page()
def battle_list(request: HttpRequest, member: Member) -> HttpResponse:
    page = page_of(request, Battle.listed_for(member).order_by("ended", "-id"), 50)
    return show(request, member, "combat/battles.html", {"page": page})


@campaign_page()
def battle(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    row = get_object_or_404(Battle.listed_for(member), pk=pk)
    listed = fighters(member, row)
    context: dict[str, Any] = {"battle": row, "sides": by_side(listed)}
    if row.ended:
        context["casualties"] = after_action(member, row, listed)
        return show(request, member, "combat/report.html", context)
    context["cards"] = [fighter.card for fighter in listed if fighter.card]
    context["latest"] = reading.newest(Event.visible_to(member).filter(battle_id=pk), LATEST)
    return show(request, member, "combat/battle.html", context)
