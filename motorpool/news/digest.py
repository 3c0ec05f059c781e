"""What a side is told, and when."""

import datetime
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from django.conf import settings
from django.db.models import Case, Count, Max, Min, QuerySet, When
from django.utils.text import Truncator

from campaign.events import EDITED
from campaign.log import reading
from campaign.log.kinds import KINDS, Topic
from campaign.models import Campaign, Entry, Event, Member, Side
from campaign.rights import Role
from campaign.words import long_date, short_date
from combat.models import Battle
from motorpool.news import discord
from repairs.actions.time import open_session

GRACE = datetime.timedelta(minutes=2)  # for the GM to undo or hide an entry
GAP = datetime.timedelta(minutes=10)  # between two digests
GAP_IN_PLAY = datetime.timedelta(hours=1)

MOST_LINES = 30
LONGEST_LINE = 400
_FIRST = (("bad", "good"), ("warn",))  # the tones that a summary keeps, in order


def news(side: Side, after: int, up_to: int) -> QuerySet[Event]:
    """What a player of this side sees of these entries, less the housekeeping."""
    player = Member(campaign_id=side.campaign_id, side=side, role=Role.PLAYER)
    dull = [key for key, kind in KINDS.items() if kind.topic in (Topic.CAMPAIGN, Topic.TIME)]
    entries = _standing(side.campaign_id, after, up_to)
    recent = Event.visible_to(player).filter(Event.after_entry(side.campaign_id, after))
    return recent.filter(entry__in=entries).exclude(kind__in=[*dull, EDITED.key])


def _standing(campaign_id: int, after: int, up_to: int) -> QuerySet[Entry]:
    entries = Entry.objects.filter(campaign_id=campaign_id, undone=False)
    return entries.filter(number__gt=after, number__lte=up_to)


def ready_at(campaign: Campaign, events: QuerySet[Event]) -> datetime.datetime | None:
    """When these have been gathered for long enough: at a lull, or else after a while."""
    span = events.aggregate(first=Min("entry__at"), last=Max("entry__at"))
    first: datetime.datetime | None = span["first"]
    if first is None:
        return None
    if open_session(campaign) or Battle.objects.filter(campaign=campaign, ended=False).exists():
        return first + GAP_IN_PLAY
    last: datetime.datetime = span["last"]
    return min(last + GRACE, first + GAP)


def last_past_grace(campaign: Campaign, after: int, now: datetime.datetime) -> int:
    """The number of the last entry that the GM has had time to take back."""
    young = _standing(campaign.pk, after, campaign.version).filter(at__gt=now - GRACE)
    first: int | None = young.aggregate(first=Min("number"))["first"]
    return first - 1 if first else campaign.version


def test_message(campaign: Campaign, side: Side) -> str:
    return f"{_heading(campaign, side)}\nThis is a test. News for this side will be posted here."


def message(campaign: Campaign, side: Side, events: QuerySet[Event]) -> str:
    """One message, however much has happened: what matters most, and a count of the rest."""
    kinds = Counter(dict(events.values_list("kind").annotate(Count("id"))))
    if not kinds:
        return ""
    ranks = [
        When(kind__in=[key for key, kind in KINDS.items() if kind.tone in tones], then=rank)
        for rank, tones in enumerate(_FIRST)
    ]
    lines = reading.lines(events.order_by(Case(*ranks, default=len(ranks)), "-id")[:MOST_LINES])
    while True:
        left_out = kinds - Counter(line.kind for line in lines)
        text = "\n".join(
            [_heading(campaign, side), *_days(campaign, lines), _end(campaign, left_out)]
        )
        if discord.length(text) <= discord.LENGTH or not lines:
            return text
        lines.pop()


def _heading(campaign: Campaign, side: Side) -> str:
    names = f"**{discord.plain(campaign.name)}** · {discord.plain(side.name)}"
    return f"{names} · {long_date(campaign.date)}"


def _days(campaign: Campaign, lines: Sequence[reading.Line]) -> list[str]:
    said: list[str] = []
    for date, run in groupby(sorted(lines, key=lambda x: (x.date, x.id)), lambda x: x.date):
        if said or date != campaign.date:
            said.append(f"__{short_date(date, campaign.date)}__")
        said += [f"• {discord.plain(Truncator(x.words).chars(LONGEST_LINE))}" for x in run]
    return said


def _end(campaign: Campaign, left_out: Counter[str]) -> str:
    link = f"<{settings.SITE_URL}{campaign.url}log/>"
    topics: Counter[str] = Counter()
    for key, number in left_out.items():
        topics[KINDS[key].topic.label.lower()] += number
    counts = ", ".join(f"{topic} {number:,}" for topic, number in sorted(topics.items()))
    return f"And {topics.total():,} more ({counts}): {link}" if topics else link
