"""Mending a mistaken hit long after, without turning the date back."""

from django.db.models import Max

from campaign.errors import Refusal
from campaign.log.change import Change
from campaign.models import Entry, Event
from combat import events
from combat.actions.questions import ANSWERED, Harm
from combat.actions.states import put_in_state
from combat.models import Question
from combat.queries.battles import already_put_right
from combat.rules.flying_lead import Outcome
from repairs.actions.damage import clear_losses, set_level, worst
from repairs.actions.jobs import jobs_on
from repairs.actions.parts import add_stock
from repairs.actions.roster import set_fate
from repairs.events import RIGGED, UNRIGGED
from repairs.models import Job, JobState
from repairs.rules.model import JobKind
from repairs.rules.tables import Level
from vehicles.actions.people import heal, wound
from vehicles.actions.seats import free_seat, give_up_seats, seat
from vehicles.models import Fate, Person, Vehicle
from vehicles.queries.condition import Condition, condition_of
from vehicles.rules.status import CALM

NOTHING_LEFT = "Nothing that this hit did is left to put right."


def hit_of(entry: Entry) -> Event | None:
    """The hit that an entry records, unless it has been undone or put right."""
    hit = entry.events.filter(kind__in=[events.ROUND.key, events.STRIKE.key]).first()
    return None if entry.undone or entry.number in already_put_right(entry.campaign_id) else hit


def put_right(change: Change, entry: Entry, note: str = "") -> None:
    """Clear the hit's losses, restore its casualties, and refund the parts spent on it."""
    if not (hit := hit_of(entry)):
        done = entry.number in already_put_right(entry.campaign_id)
        raise Refusal(NOTHING_LEFT if done else "Only a hit that still stands can be put right.")
    vehicle = Vehicle.objects.get(pk=hit.vehicle_id or 0)
    condition = condition_of(vehicle, change.campaign.date)
    change.log(events.PUT_RIGHT, vehicle=vehicle, source=entry.number, note=note)

    clear_losses(change, condition, [x for x in condition.losses if x.source == entry.number])
    for job in Job.objects.filter(vehicle=vehicle, kind=JobKind.REPAIR).order_by("number"):
        if entry.number in job.sources:
            _take_out_of(change, condition, job, entry.number)
    for event in entry.events.filter(kind=UNRIGGED.key):
        _rig_again(change, condition, event.data["system"], event.data["functions"])
    brewed_up = hit.data.get("outcome") == Outcome.BREW_UP
    if brewed_up and vehicle.fate == Fate.GONE and not vehicle.removed:
        put_in_state(change, condition, CALM)
        set_fate(change, condition, Fate.IN_SERVICE)
    asked = Question.objects.filter(vehicle=vehicle, source=entry.number).exclude(answer=ANSWERED)
    # Last first, and prefetched so that two questions about one person share the row.
    for question in asked.prefetch_related("person", "system").order_by("-id"):
        _restore(change, condition, question, unseated=brewed_up)
    if not any(change.before.values()):
        raise Refusal(NOTHING_LEFT)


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


def _rig_again(change: Change, condition: Condition, system: str, functions: list[str]) -> None:
    """Unless a new jury-rig has been made or planned since."""
    planned = jobs_on(condition.vehicle, kind=JobKind.RIG, system_name=system)
    wanted = {(system, name) for name in functions} - {(system, job.function) for job in planned}
    losses = [
        loss
        for loss in condition.losses
        if (condition.system(loss.system_id).name, loss.function) in wanted and not loss.rigged
    ]
    for loss in losses:
        loss.rigged = True
        change.log(RIGGED, vehicle=condition.vehicle, system=system, functions=[loss.function])
    change.save_all(losses)


def _restore(change: Change, condition: Condition, question: Question, *, unseated: bool) -> None:
    """`unseated`: the hit took the seats of the living too."""
    person, answer = question.person, question.answer
    if answer == Harm.UNHURT and not unseated:
        return
    question.answer = ANSWERED
    change.save(question)
    if person is None or person.removed:
        return
    killed = answer == Harm.KILLED and person.dead
    if killed or (answer == Harm.WOUNDED and person.back_on == question.back_on):
        _mend(change, person)
    if (killed or unseated) and not (person.dead or person.vehicle_id):
        _seat_again(change, condition, person, question)


def _mend(change: Change, person: Person) -> None:
    """A wound from another hit still stands."""
    today = change.campaign.date
    wounds = Question.objects.filter(person=person, answer=Harm.WOUNDED, back_on__gt=today)
    if back_on := wounds.aggregate(last=Max("back_on"))["last"]:
        wound(change, person, (back_on - today).days, None)
    else:
        heal(change, person, None)


def _seat_again(change: Change, condition: Condition, person: Person, question: Question) -> None:
    vehicle, system = condition.vehicle, question.system
    can_return = person.side_id == vehicle.side_id and not (vehicle.fate or vehicle.removed)
    if can_return and system and free_seat(condition, question.role, system.name):
        seat(change, person, condition, question.role, system.name)
    else:
        give_up_seats(change, [person])  # so that no unnamed crew linger on the roster
