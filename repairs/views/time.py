from typing import Any

from django.http import HttpRequest, HttpResponse

from campaign.errors import Refusal
from campaign.models import Member
from campaign.rights import Right
from campaign.views.access import campaign_page, show
from campaign.views.paging import page_of
from repairs.forms.time import Advance
from repairs.models import GameSession
from repairs.queries.news import preview

PREVIEWED = 10


@campaign_page(Right.RUN)
def advance_preview(request: HttpRequest, member: Member) -> HttpResponse:
    form, context = Advance(member, member.campaign, request.GET), dict[str, Any]()
    try:
        if form.is_valid():
            days = form.days_asked()
            coming = preview(member, days)
            context = {"to": member.campaign.in_days(days), "coming": coming[:PREVIEWED]}
            context["more"] = len(coming[PREVIEWED:])
    except Refusal as refusal:
        context = {"refusal": refusal.message}
    return show(request, member, "repairs/preview.html", context)


@campaign_page()
def sessions(request: HttpRequest, member: Member) -> HttpResponse:
    page = page_of(request, GameSession.listed_for(member), 25)
    return show(request, member, "repairs/sessions.html", {"page": page})
