from typing import Any

from django.http import HttpRequest, HttpResponse

from campaign.log import reading
from campaign.models import Member
from campaign.queries import listed_or_404
from campaign.views.access import campaign_page, show
from campaign.views.paging import page_of
from combat.models import Battle
from combat.queries.battles import after_action, by_side, fighters

LATEST = 40


@campaign_page()
def battle_list(request: HttpRequest, member: Member) -> HttpResponse:
    page = page_of(request, Battle.listed_for(member).order_by("ended", "-id"), 50)
    return show(request, member, "combat/battles.html", {"page": page})


@campaign_page()
def battle(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    row = listed_or_404(Battle, member, pk)
    listed = fighters(member, row)
    context: dict[str, Any] = {"battle": row, "sides": by_side(member, listed)}
    if row.ended:
        context["casualties"] = after_action(member, row, listed)
        return show(request, member, "combat/report.html", context)
    context["cards"] = [fighter.card for fighter in listed if fighter.card]
    context["latest"] = reading.history(member, LATEST, battle_id=pk)
    return show(request, member, "combat/battle.html", context)
