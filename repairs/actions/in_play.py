"""Work done during play, while the date stands still."""

from campaign.dice import Roll
from campaign.errors import Refusal
from campaign.log.change import Change
from campaign.models import Campaign
from campaign.words import count
from repairs import events
from repairs.actions.jobs import about
from repairs.actions.ledger import in_the_workshop
from repairs.models import Job
from repairs.queries.workshop import Workshop
from repairs.rules.forecast import real_dice
from repairs.rules.model import SUCCESS_ROLL, Wait, Work
from repairs.rules.scheduler import Roller
from vehicles.models import Person

_NOT_NOW = {
    Wait.HELD: "This job is on hold.",
    Wait.AWAY: "The vehicle is away.",
    Wait.PINNED_UNFIT: "This job is pinned to a technician who cannot work.",
}


def campaign_dice(campaign: Campaign) -> Roller:
    return (lambda job: None) if campaign.rolls_at_table else real_dice(campaign.seed)


def put_in_hours(
    change: Change, job: Job, technician: Person, hours: int, roll: int | None = None
) -> None:
    """The hours come out of the technician's next day of work."""
    with in_the_workshop(change, job.side) as workshop:
        work = _ready(workshop, job)
        if not (worker := workshop.shop.technicians.get(technician.pk)):
            raise Refusal(f"{technician} cannot work for this side now.", "technician")
        if not work.hours_left:
            raise Refusal("The hours are done. This job only waits for its Success Roll.")
        if work.pinned not in (None, worker.id):
            raise Refusal("This job is pinned to someone else.", "technician")
        hours, left = min(hours, work.hours_left), max(worker.hours - worker.hours_used, 0)
        if hours > left:
            raise Refusal(f"{technician} has {count(left, 'hour')} left today.", "hours")
        worker.hours_used += hours
        change.log(events.WORKED, person=technician, hours=hours, **about(job))
        workshop.shop.work(work, worker, hours, _typed(roll) or campaign_dice(change.campaign))


def make_roll(change: Change, job: Job, roll: int | None) -> None:
    """The Success Roll that a job is waiting for: typed in, or else the site's."""
    if job.hours_left:
        raise Refusal(f"This job needs {count(job.hours_left, 'hour')} more before its roll.")
    with in_the_workshop(change, job.side) as workshop:
        roller = _typed(roll) or real_dice(change.campaign.seed)
        workshop.shop.make_roll(_ready(workshop, job), roller)


def finish_by_decree(change: Change, job: Job, note: str = "") -> None:
    """No hours and no roll. It uses up the parts that it holds, and needs no others."""
    change.log(events.DECREED, note=note, **about(job))
    with in_the_workshop(change, job.side) as workshop:
        workshop.shop.finish(workshop.work(job))


def _ready(workshop: Workshop, job: Job) -> Work:
    workshop.shop.reserve()
    if not (work := workshop.work(job)).ready:
        raise Refusal(_NOT_NOW.get(workshop.shop.wait(work), "This job does not have its parts."))
    return work


def _typed(value: int | None) -> Roller | None:
    if value is None:
        return None
    if fault := SUCCESS_ROLL.fault(value):
        raise Refusal(fault, "roll")
    roll = Roll(SUCCESS_ROLL.name, value, typed=True)
    return lambda job: roll
