import datetime
from collections.abc import Sequence
from typing import Any

from campaign import limits
from campaign.errors import Refusal
from campaign.log.change import Change
from vehicles import events
from vehicles.actions.seats import leave_seat
from vehicles.models import Person, Vehicle


def enrol(change: Change, people: Sequence[Person]) -> None:
    campaign = change.campaign
    if campaign.people_added + len(people) > limits.PEOPLE:
        raise Refusal(f"A campaign can take on at most {limits.PEOPLE:,} people, crews included.")
    for person in people:
        campaign.people_added += 1
        person.campaign_id, person.number = campaign.pk, campaign.people_added
    change.save_all(people)


def add_people(change: Change, people: Sequence[Person]) -> None:
    """Put unsaved people, each with a name and a side, on the roster."""
    enrol(change, people)
    for person in people:
        change.log(events.PERSON_ADDED, person=person)


def wound(
    change: Change, person: Person, days: int, vehicle: Vehicle | None, note: str = ""
) -> None:
    _set_health(change, person, dead=False, back_on=change.campaign.in_days(days))
    change.save(person)
    change.log(events.WOUNDED, days=days, back_on=person.back_on, **_about(person, vehicle, note))


def kill(change: Change, person: Person, vehicle: Vehicle | None, note: str = "") -> None:
    _set_health(change, person, dead=True)
    leave_seat(person)
    change.save(person)
    change.log(events.KILLED, **_about(person, vehicle, note))


def heal(change: Change, person: Person, vehicle: Vehicle | None, note: str = "") -> None:
    kind = events.REVIVED if person.dead else events.RECOVERED
    _set_health(change, person, dead=False)
    change.save(person)
    change.log(kind, **_about(person, vehicle, note))


def _set_health(
    change: Change, person: Person, *, dead: bool, back_on: datetime.date | None = None
) -> None:
    if person.back_on:  # undone after an advance, this would bring back a wound already healed
        change.footprint.reads.add(change.campaign.key(change.campaign.pk))
    person.dead, person.back_on = dead, back_on


def _about(person: Person, vehicle: Vehicle | None, note: str) -> dict[str, Any]:
    about = {"person": person, "vehicle": vehicle, "note": note}
    return {name: value for name, value in about.items() if value}
