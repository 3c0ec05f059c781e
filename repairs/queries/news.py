"""What has happened between game sessions, and what is about to."""

from campaign.log import reading
from campaign.models import Event, Member, Side
from campaign.words import short_date
from repairs import events
from repairs.models import GameSession
from repairs.queries.workshop import workshops
from repairs.rules.forecast import if_every_roll_passes
from repairs.rules.model import Delivery, Finished, Recovered
from vehicles.events import RECOVERED

SINCE_LAST_TIME = {
    "Repaired": (events.REPAIRED, events.RIGGED),
    "Failed": (events.ROLL_FAILED,),
    "Arrived": (events.ARRIVED, events.STRIPPED),
    "Recovered": (RECOVERED,),
}
MOST_TOLD = 60


def since_last_time(member: Member, sessions: list[GameSession]) -> dict[str, list[reading.Line]]:
    """From the close of one game session to the opening of the next. `sessions` is newest first."""
    heading = {kind.key: title for title, kinds in SINCE_LAST_TIME.items() for kind in kinds}
    found = Event.visible_to(member).filter(kind__in=heading, entry__undone=False)
    if closed := next((session for session in sessions if session.closed_in), None):
        found = found.filter(entry__number__gt=closed.closed_in or 0)
    if sessions and not sessions[0].closed_at:
        found = found.filter(entry__number__lt=sessions[0].opened_in)
    told: dict[str, list[reading.Line]] = {title: [] for title in SINCE_LAST_TIME}
    for line in reversed(reading.lines(found.order_by("-id")[:MOST_TOLD])):
        told[heading[line.kind]].append(line)
    return {title: lines for title, lines in told.items() if lines}


def preview(member: Member, days: int) -> list[str]:
    """What so many days bring if every roll passes. For GMs; no real roll is made or hinted at."""
    campaign = member.campaign
    sides = list(Side.objects.filter(campaign=campaign).values_list("id", flat=True))
    coming = []
    for workshop in workshops(campaign, sides):
        for news in if_every_roll_passes(workshop.shop, days).happened:
            match news:
                case Finished():
                    job = workshop.jobs[news.job.id]
                    words = f"{job.vehicle_name}: {job.system_name} ({job.label}) done"
                case Recovered():
                    words = f"{workshop.people[news.worker.id].name} is fit again"
                case Delivery():
                    words = "parts arrive"
                case _:
                    continue
            coming.append((news.date, words))
    told = (f"{short_date(date, campaign.date)}: {words}" for date, words in sorted(coming))
    return list(dict.fromkeys(told))
