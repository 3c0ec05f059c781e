"""Today: first what needs a decision, then the state of play."""

import datetime
from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from campaign.log import reading
from campaign.models import Campaign, Member, Side
from campaign.prepared import prepared
from campaign.queries import listed
from campaign.rights import Right
from campaign.views.access import campaign_page, show
from combat.models import Battle
from motorpool.models import Webhook
from repairs.models import GameSession
from repairs.queries import prospects
from repairs.queries.news import last_sessions, since_last_time
from repairs.queries.outlook import current_outlook, repairs_for
from repairs.rules.model import BLOCKS, Wait
from vehicles.models import Loss, Vehicle
from vehicles.queries.cards import cards_for
from vehicles.queries.condition import Whom

VEHICLES, JOBS, EVENTS = 6, 5, 8
OVERDUE = datetime.timedelta(minutes=2)
LEFT_OPEN = datetime.timedelta(days=1)


class Notice(NamedTuple):
    words: str
    button: str = ""
    path: str = ""
    dialog: bool = True


@campaign_page()
def dashboard(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    sides = [s.pk for s in listed(Side, member) if not (s.opposition and member.is_gm)]
    outlook, jobs = current_outlook(campaign, sides)
    waits = [(job, outlook.waits.get(job.id, Wait.NONE)) for job in jobs]
    stuck = [(job, wait) for job, wait in waits if wait in BLOCKS or wait is Wait.ROLL]

    vehicles = _vehicles(member, sides, damaged=True) or _vehicles(member, sides, damaged=False)
    cards = cards_for(member, vehicles, Whom.ENOUGH_FOR_STATUS)
    prospects.fill_in(cards, repairs_for(campaign, [c.condition for c in cards], (outlook, jobs)))

    sessions = last_sessions(member)
    session = sessions[0] if sessions and not sessions[0].closed_at else None
    context = {
        "cards": cards,
        "damage": any(card.condition.losses for card in cards),
        "session": session,
        "since": since_last_time(member, sessions) if sessions else {},
        "battles": _battles(member),
        "latest": reading.history(member, EVENTS),
    }
    if member.is_gm:
        context |= {
            "notices": [*notices(campaign, session), *news_notices(campaign)],
            "stuck": [(job, wait, prospects.WAITS[wait]) for job, wait in stuck[:JOBS]],
            "more_stuck": len(stuck[JOBS:]),
        }
    return show(request, member, "motorpool/dashboard.html", context)


@prepared
def _vehicles(member: Member, side_ids: list[int], *, damaged: bool) -> QuerySet[Vehicle]:
    vehicles = Vehicle.listed_for(member).filter(side_id__in=side_ids, fate="")
    if damaged:
        losses = Loss.objects.filter(campaign_id=member.campaign_id)
        vehicles = vehicles.filter(pk__in=losses.values("vehicle"))
    return vehicles.order_by("name")[:VEHICLES]


@prepared
def _battles(member: Member) -> QuerySet[Battle]:
    return Battle.listed_for(member).filter(ended=False)


def notices(campaign: Campaign, session: GameSession | None) -> Iterator[Notice]:
    now = timezone.now()
    if session and now - session.opened_at > LEFT_OPEN:
        words = f"{session} has been open for more than a day, and the clock stands still."
        yield Notice(words, "Close it", f"sessions/{session.pk}/close/")
    if campaign.clock_due and now - campaign.clock_due > OVERDUE:
        yield Notice(
            "The clock is overdue: the site's background worker seems to be down. "
            "Time will catch up when it is back."
        )
    if campaign.clock_note and campaign.clock_has_days_left and not campaign.clock_running:
        yield Notice(f"The clock stopped. {campaign.clock_note}", "Resume", "clock/resume/")


def news_notices(campaign: Campaign) -> Iterator[Notice]:
    if campaign.news_noticed is None:  # it has no webhook, which spares the query
        return
    for webhook in (
        Webhook.objects.filter(campaign=campaign).select_related("side").order_by("side")
    ):
        if webhook.failing:
            words = f"News for {webhook.side} is not being delivered. {webhook.fault}"
            yield Notice(words, "News", "news/", dialog=False)


@campaign_page(Right.RUN)
def settings(request: HttpRequest, member: Member) -> HttpResponse:
    context = {"sides": Side.listed_for(member), "owner": member.may(Right.OWN)}
    return show(request, member, "motorpool/settings.html", context)
