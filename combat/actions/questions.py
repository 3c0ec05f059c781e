"""What a hit leaves for the GM to say, and the answers."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any

from campaign.log.change import Change
from combat import events
from combat.actions.states import get_out
from combat.models import Question
from vehicles.actions.people import kill, wound
from vehicles.models import Person, Vehicle
from vehicles.queries.condition import Condition

ANSWERED = "answered"
OUTSIDE = "outside"  # they had a seat in a vehicle that Brewed Up, but were not in it


class Harm(StrEnum):
    UNHURT = "unhurt"
    WOUNDED = "wounded"
    KILLED = "killed"


def withdraw(change: Change, kind: str, **where: Any) -> None:
    """Close the open questions that events have overtaken."""
    stale = list(Question.objects.filter(campaign=change.campaign, answer="", kind=kind, **where))
    for question in stale:
        question.answer = ANSWERED
    change.save_all(stale)


def ask(
    change: Change, vehicle: Vehicle, kind: str, detail: str, system_id: int | None = None
) -> None:
    change.save(_question(change, vehicle, kind, detail, system_id))


def ask_harm(
    change: Change, vehicle: Vehicle, people: Sequence[Person], detail: str, source: int = 0
) -> None:
    change.save_all(_harm(change, vehicle, person, detail, source) for person in people)
    for person in people:
        change.log(events.OCCUPANT_HIT, vehicle=vehicle, person=person, detail=detail)


def kill_outright(change: Change, condition: Condition, people: Sequence[Person]) -> None:
    remember_seats(change, condition.vehicle, people, Harm.KILLED.value)
    for person in people:
        kill(change, person, condition.vehicle)
    condition.people = [person for person in condition.people if not person.dead]


def remember_seats(change: Change, vehicle: Vehicle, people: Sequence[Person], answer: str) -> None:
    """Kept as answered questions, in case the hit is put right."""
    questions = [_harm(change, vehicle, person, f"is {answer}.") for person in people]
    for question in questions:
        question.answer = answer
    change.save_all(questions)


def answer_harm(change: Change, question: Question, harm: Harm, days: int = 0) -> None:
    # A bystander is not hurt "in" the vehicle, which may be one that their side cannot see.
    person = question.person
    assert person is not None
    theirs = question.role and question.vehicle.side_id == person.side_id
    vehicle = question.vehicle if theirs else None
    change.battle_id = question.battle_id
    question.answer = harm.value
    if harm is Harm.UNHURT or person.dead:
        question.answer = Harm.UNHURT.value  # an earlier hit may have killed them already
        where = {"vehicle": vehicle} if vehicle else {}
        change.log(events.ALREADY_DEAD if person.dead else events.UNHURT, person=person, **where)
    elif harm is Harm.KILLED:
        kill(change, person, vehicle)
    else:
        # A second wound never brings anyone back sooner.
        already = (person.back_on - change.campaign.date).days if person.back_on else 0
        wound(change, person, max(days, already), vehicle)
        question.back_on = change.campaign.in_days(days)
    change.save(question)


def answer_who(change: Change, question: Question, people: Sequence[Person]) -> None:
    """Who was in the Arc of Fire, who gets off, or who was near the Brew Up."""
    change.battle_id, vehicle = question.battle_id, question.vehicle
    question.answer = ANSWERED
    change.save(question)
    if not people:
        change.log(events.NOBODY, vehicle=vehicle, question=question.asks)
    elif question.kind == Question.Kind.GET_OFF:
        get_out(change, people)
        change.log(events.GOT_OFF, vehicle=vehicle)
    else:
        ask_harm(change, vehicle, people, question.detail, question.source)


def _question(
    change: Change, vehicle: Vehicle, kind: str, detail: str, system_id: int | None
) -> Question:
    return Question(
        campaign_id=change.campaign.pk,
        vehicle_id=vehicle.pk,
        battle_id=change.battle_id,
        source=change.entry.number,
        kind=kind,
        detail=detail,
        system_id=system_id,
    )


def _harm(
    change: Change, vehicle: Vehicle, person: Person, detail: str, source: int = 0
) -> Question:
    question = _question(change, vehicle, Question.Kind.HARM, detail, None)
    question.person, question.source = person, source or question.source
    if person.vehicle_id == vehicle.pk:
        question.system_id, question.role = person.system_id, person.role
    return question
