"""Whatever moves the date: an advance by hand, the clock, and game sessions."""

import datetime
from collections.abc import Mapping

from django.utils import timezone

from campaign import limits
from campaign.errors import Refusal
from campaign.events import CLOCK_STOPPED
from campaign.log.change import Change
from campaign.models import Campaign, Side
from campaign.words import long_date
from repairs import events
from repairs.actions.in_play import campaign_dice
from repairs.actions.ledger import Ledger
from repairs.models import GameSession
from repairs.models.time import GAME_SESSIONS
from repairs.queries.workshop import workshops
from repairs.rules.model import Blocked, Happening, JobKind, Rolled, RollWanted, Work
from vehicles.models import Vehicle

REACHED_LIMIT = "It reached its limit."
GRACE_DAYS = 365  # a job whose roll cannot be passed must not run away with the story


def advance(
    change: Change, days: int, *, stop_when_needed: bool = False, until_ready: Vehicle | None = None
) -> str:
    """Let so many days pass. Returns what needs the GM, if that cut them short.

    With `until_ready`, time goes on until its repairs are done, up to a year past `days`.
    """
    campaign, start = change.campaign, change.campaign.date
    last = planned = _within_the_calendar(campaign, days)
    sides = list(Side.objects.filter(campaign=campaign))
    loaded = workshops(campaign, [side.pk for side in sides])
    ledger, dice = Ledger(change, sides, loaded), campaign_dice(campaign)
    awaited = [
        job
        for workshop in loaded
        for job in workshop.shop.jobs
        if until_ready and job.vehicle == until_ready.pk and job.kind == JobKind.REPAIR
    ]

    why = ""
    while due := {w.side_id: day for w in loaded if (day := w.shop.next_news) and day <= last}:
        today = min(due.values())
        for side, workshop in zip(sides, loaded, strict=True):
            if due.get(side.pk) == today:
                seen = len(workshop.shop.happened)
                workshop.shop.run_day(today, dice)
                if stop_when_needed and not side.opposition:
                    why = why or _needs_the_gm(workshop.shop.happened[seen:])
        if why:
            last = today
        elif awaited:
            last = _worth_waiting_until(awaited, today, planned)
    if not why and any(job.open for job in awaited):
        why = "The vehicle is not ready: the workshop says what it waits for."

    campaign.date = last
    change.log(events.ADVANCED, days=(last - start).days, to=last)
    if why:
        change.log(events.CUT_SHORT, why=why)
    ledger.write()
    if campaign.clock_until and last >= campaign.clock_until:
        stop_clock(change, REACHED_LIMIT)
    return why


def _worth_waiting_until(
    jobs: list[Work], today: datetime.date, planned: datetime.date
) -> datetime.date:
    if not any(job.hours_left for job in jobs):  # done, but for rolls at the table
        return today
    if all(job.blocked or not job.hours_left for job in jobs):
        return max(today, planned)  # the plan may see the block end, as a technician recovers
    return min(planned + datetime.timedelta(GRACE_DAYS), limits.LAST_DATE)


def _needs_the_gm(news: list[Happening]) -> str:
    for item in news:
        if isinstance(item, Rolled) and item.failed:
            return "A repair failed."
        if isinstance(item, Blocked):
            return "A job is blocked."
        if isinstance(item, RollWanted):
            return "A Success Roll is to be made at the table."
    return ""


def _within_the_calendar(campaign: Campaign, days: int) -> datetime.date:
    if (last := campaign.in_days(days)) > limits.LAST_DATE:
        raise Refusal(f"The calendar ends on {long_date(limits.LAST_DATE)}.", "days")
    return last


def start_clock(change: Change, pace: float, days: int, *, stop_when_needed: bool) -> None:
    campaign = change.campaign
    campaign.pace, campaign.clock_days, campaign.stop_when_needed = pace, days, stop_when_needed
    campaign.clock_until = _within_the_calendar(campaign, days)
    resume_clock(change)


def resume_clock(change: Change) -> None:
    """Time counts from now, so a clock that was stopped never catches up."""
    campaign = change.campaign
    if open_session(campaign):
        raise Refusal("The clock stands still while a game session is open. Close it first.")
    if not campaign.clock_has_days_left:
        raise Refusal("The clock has reached its limit. Start it with a new one.")
    campaign.clock_due, campaign.clock_note = timezone.now() + _day_length(campaign), ""
    change.footprint.starts_clock = True
    change.footprint.reads.add(GAME_SESSIONS)  # so that undoing a close stops it again
    change.log(events.CLOCK_STARTED, pace=campaign.pace, until=campaign.clock_until)


def stop_clock(change: Change, why: str, *, secret: bool = False) -> None:
    if change.campaign.clock_running:
        change.campaign.stop_clock(why)
        change.log(CLOCK_STOPPED, why="" if secret else why)


def run_clock(change: Change, now: datetime.datetime) -> None:
    """Pass every day that has fallen due. With none due, as on a second call, it does nothing."""
    campaign = change.campaign
    due, until = campaign.clock_due, campaign.clock_until
    if due is None or until is None or now < due or campaign.deleted_at:
        return
    days = min(1 + (now - due) // _day_length(campaign), (until - campaign.date).days)
    campaign.clock_due = due + days * _day_length(campaign)
    if why := advance(change, days, stop_when_needed=campaign.stop_when_needed):
        stop_clock(change, why, secret=True)


def _day_length(campaign: Campaign) -> datetime.timedelta:
    return datetime.timedelta(days=1) / campaign.pace


def open_session(campaign: Campaign) -> GameSession | None:
    return GameSession.objects.filter(campaign=campaign, closed_at=None).first()


def begin_session(change: Change, notes: str = "") -> GameSession:
    campaign = change.campaign
    last = GameSession.objects.filter(campaign=campaign).first()
    if last and not last.closed_at:
        raise Refusal(f"{last} is still open.")
    session = GameSession(
        campaign=campaign,
        number=last.number + 1 if last else 1,
        date=campaign.date,
        opened_at=timezone.now(),
        opened_in=change.entry.number,
        notes=notes,
    )
    change.save(session)
    change.log(events.SESSION_OPENED, number=session.number)
    stop_clock(change, "A game session opened.")
    campaign.next_session, campaign.clock_until, campaign.clock_note = None, None, ""
    return session


def close_session(change: Change, session: GameSession, notes: Mapping[str, str]) -> None:
    if session.closed_at:
        raise Refusal(f"{session} is already closed.")
    session.closed_at, session.closed_in = timezone.now(), change.entry.number
    for name, text in notes.items():
        setattr(session, name, text)
    change.save(session)
    change.log(events.SESSION_CLOSED, number=session.number)


def spread_downtime(
    change: Change, days: int, next_session: datetime.date, *, stop_when_needed: bool
) -> None:
    """Start the clock so that the last of the days has passed when `next_session` dawns."""
    now = timezone.localtime()
    span = datetime.datetime.combine(next_session, datetime.time(), now.tzinfo) - now
    if not datetime.timedelta(0) < span <= datetime.timedelta(366):
        raise Refusal("Choose a real date from tomorrow to a year from now.", "next_session")
    pace = min(days / (span / datetime.timedelta(1)), limits.PACE)
    start_clock(change, pace, days, stop_when_needed=stop_when_needed)
    change.campaign.next_session = next_session
