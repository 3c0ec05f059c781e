"""Mending a mistaken hit long after, without turning the date back."""

from campaign.errors import Refusal
from campaign.log.change import Change
from campaign.models import Entry, Event
from combat import events
from combat.actions.questions import ANSWERED, Harm
from combat.models import Question
from combat.rules.flying_lead import Outcome
from repairs.actions.damage import clear_losses, set_level, worst
from repairs.actions.parts import add_stock
from repairs.actions.roster import set_fate
from repairs.models import Job, JobState
from repairs.rules.model import JobKind
from repairs.rules.tables import Level
from vehicles.actions.people import heal
from vehicles.actions.seats import free_seat, seat
from vehicles.models import Fate, Vehicle
from vehicles.queries.condition import Condition, condition_of


def hit_of(entry: Entry) -> Event | None:
    if entry.undone:
        return None
    return entry.events.filter(kind__in=[events.ROUND.key, events.STRIKE.key]).first()


def put_right(change: Change, entry: Entry, note: str = "") -> None:
    """Clear the hit's losses, restore its casualties, and refund the parts spent on it."""
    if not (hit := hit_of(entry)):
        raise Refusal("Only a hit that still stands can be put right.")
    vehicle = Vehicle.objects.get(pk=hit.vehicle_id or 0)
    condition = condition_of(vehicle, change.campaign.date)
    change.log(events.PUT_RIGHT, vehicle=vehicle, note=note)

    clear_losses(change, condition, [x for x in condition.losses if x.source == entry.number])
    for job in Job.objects.filter(vehicle=vehicle, kind=JobKind.REPAIR).order_by("number"):
        if entry.number in job.sources:
            _take_out_of(change, condition, job, entry.number)
    if hit.data.get("outcome") == Outcome.BREW_UP and vehicle.fate == Fate.GONE:
        set_fate(change, condition, Fate.IN_SERVICE)
    for question in Question.objects.filter(vehicle=vehicle, source=entry.number):
        _restore(change, condition, question)
    if not any(change.before.values()):
        raise Refusal("Nothing that this hit did is left to put right.")


def _take_out_of(change: Change, condition: Condition, job: Job, source: int) -> None:
    job.sources = [number for number in job.sources if number != source]
    if not job.sources:
        for part, quantity in sorted(job.spent.items()):
            add_stock(change, job.side, part, job.system, quantity)
        job.spent = {}
    change.save(job)
    if job.state == JobState.OPEN:
        losses = condition.losses_of(condition.system(job.system_id))
        set_level(change, condition, job, worst([Level(loss.level) for loss in losses]))


def _restore(change: Change, condition: Condition, question: Question) -> None:
    person, answer = question.person, question.answer
    question.answer = ANSWERED
    change.save(question)
    if person is None or person.removed:
        return
    killed = answer == Harm.KILLED and person.dead
    if killed or (answer == Harm.WOUNDED and person.back_on == question.back_on):
        heal(change, person, None)
    vehicle = condition.vehicle
    can_return = person.side_id == vehicle.side_id and not (vehicle.fate or vehicle.removed)
    if can_return and question.system and not (person.dead or person.vehicle_id):
        place = (question.role, question.system.name)
        if free_seat(condition, *place):
            seat(change, person, condition, *place)
