"""Repair dates and delays, in the words that a player wants."""

import datetime
from collections.abc import Iterable, Mapping

from campaign.models import Campaign
from campaign.words import listed, short_date
from repairs.queries.outlook import Dates, Repairs
from repairs.rules.model import Wait
from vehicles.queries.cards import Card

WAITS = {
    Wait.HELD: "On hold",
    Wait.AWAY: "The vehicle is away",
    Wait.ROLL: "Waits for its Success Roll",
    Wait.NO_TECHNICIAN: "No technician is fit to work",
    Wait.PINNED_UNFIT: "Its pinned technician cannot work",
    Wait.PARTS_MISSING: "Its parts are not on order",
    Wait.PARTS_COMING: "Waits for parts",
    Wait.QUEUED: "Waits for a free technician",
}


def when(repairs: Repairs, today: datetime.date) -> str:
    """ "Moving again about 9 March. Fully repaired about 14 March." """
    moves, whole = _about(repairs.moves, today), _about(repairs.whole, today)
    if whole and repairs.stopped and moves != whole:
        return f"Moving again {moves}. Fully repaired {whole}."
    if whole:
        return f"{'Ready' if repairs.stopped else 'Repaired'} {whole}."
    if moves:
        return f"Moving again {moves}."
    return f"No date yet: {what_is_missing(repairs)}."


def both_dates(repairs: Repairs, today: datetime.date) -> tuple[tuple[str, str], tuple[str, str]]:
    """ "Can move again" and "fully repaired", each as an answer and a footnote."""

    def said(dates: Dates) -> tuple[str, str]:
        if not dates.best:
            return "No date", what_is_missing(repairs)
        likely = f"likely {short_date(dates.likely, today)}" if dates.likely else ""
        return short_date(dates.best, today), likely

    return said(repairs.moves) if repairs.stopped else ("Now", ""), said(repairs.whole)


def what_is_missing(repairs: Repairs) -> str:
    """Why a vehicle has no date."""
    outlook = repairs.outlook
    if repairs.unattended:
        return f"no job is open on {listed(repairs.unattended)}"
    waits = [outlook.waits.get(job.id) for job in repairs.jobs if job.id not in outlook.finishes]
    words = WAITS.get(waits[0] or Wait.NONE) if waits else None
    return words[0].lower() + words[1:] if words else "it is more than ten years off"


def _about(dates: Dates, today: datetime.date) -> str:
    if dates.likely:
        return f"about {short_date(dates.likely, today)}"
    return f"{short_date(dates.best, today)} at the soonest" if dates.best else ""


def by_next_session(repairs: Repairs, campaign: Campaign) -> str:
    """The clock's limit is the date on which play will resume."""
    if not (campaign.clock_running and (then := campaign.clock_until)):
        return ""

    def by_then(date: datetime.date | None) -> bool:
        return date is not None and date <= then

    if by_then(repairs.whole.likely):
        return "It should be ready by the next game session."
    if by_then(repairs.moves.likely):
        return "It should be moving by the next game session."
    if by_then(repairs.whole.best):
        return "It may be ready by the next game session, if the rolls go well."
    if by_then(repairs.moves.best):
        return "It may be moving by the next game session, if the rolls go well."
    return "It will not be ready by the next game session."


def fill_in(cards: Iterable[Card], repairs: Mapping[int, Repairs]) -> None:
    """Give each card its date, and the systems that are being worked on."""
    for card in cards:
        if own := repairs.get(card.vehicle.pk):
            card.when = when(own, card.condition.today)
            card.under_repair = {
                job.system_id
                for job in own.jobs
                if job.begun and own.outlook.waits.get(job.id) in (Wait.NONE, Wait.ROLL)
            }
