"""Changes to the roster that reach into the workshop.

A caller that knows a vehicle or person to have no open job saves a query by saying `idle`.
"""

from collections.abc import Mapping
from typing import Any

from django.db.models import Q

from campaign.actions.editing import edit
from campaign.log.change import Change
from campaign.models import Side
from repairs import events
from repairs.actions.damage import open_repair
from repairs.actions.jobs import close, go_last, hold, jobs_on
from repairs.models import Job, JobState
from repairs.rules.model import JobKind
from vehicles.actions.seats import give_up_seats, unseat
from vehicles.models import Fate, Person, Vehicle
from vehicles.queries.condition import Condition, condition_of


def edit_vehicle(change: Change, vehicle: Vehicle, values: Mapping[str, Any]) -> None:
    plain = dict(values)
    side, away = plain.pop("side", None), plain.pop("away", vehicle.away)
    if side:
        change_side(change, condition_of(vehicle, change.campaign.date), side)
    edit(change, vehicle, plain)
    if away != vehicle.away:
        vehicle.away = away
        change.save(vehicle)
        change.log(events.AWAY, vehicle=vehicle, away=away)


def edit_person(
    change: Change, person: Person, values: Mapping[str, Any], *, idle: bool = False
) -> None:
    plain = dict(values)
    if (side := plain.pop("side", None)) and side.pk != person.side_id:
        if not idle:
            _leave_jobs(change, person)
        person.unnamed = False  # or giving up the seat would be the end of them
        unseat(change, person)
        _go_over(change, person, side)
    if "repair_skill" in plain and plain["repair_skill"] is None and not idle:
        _leave_jobs(change, person)
    if person.unnamed and plain.get("name", person.name) != person.name:
        person.unnamed = False
        change.save(person)
    edit(change, person, plain)


def set_fate(
    change: Change, condition: Condition, fate: str, note: str = "", *, idle: bool = False
) -> None:
    """A wreck can still be stripped. A vehicle back in service gets jobs for its losses."""
    vehicle = condition.vehicle
    if fate == vehicle.fate:
        return
    vehicle.fate = fate
    change.save(vehicle)
    change.log(events.FATE, vehicle=vehicle, fate=fate, note=note)
    if fate:
        jobs = [] if idle else jobs_on(vehicle)
        close(change, [job for job in jobs if fate == Fate.GONE or job.kind != JobKind.STRIP])
    elif not vehicle.removed:
        for system in condition.design.systems:
            if condition.losses_of(system):
                open_repair(change, condition, system)
    if fate == Fate.GONE:
        _empty_seats(change, condition)


def change_side(
    change: Change, condition: Condition, side: Side, *, captured: bool = False, idle: bool = False
) -> None:
    """The vehicle goes over with its seats empty and its jobs on hold."""
    vehicle = condition.vehicle
    if side.pk == vehicle.side_id:
        return
    change.log(events.CAPTURED if captured else events.HANDED_OVER, vehicle=vehicle)
    _go_over(change, vehicle, side)
    _empty_seats(change, condition)
    jobs = [] if idle else jobs_on(vehicle)
    for job in jobs:
        job.side, job.pinned, job.technician = side, None, None
        go_last(change, job)
    hold(change, jobs, held=True)


def _go_over(change: Change, row: Vehicle | Person, side: Side) -> None:
    subject = {"vehicle" if isinstance(row, Vehicle) else "person": row}
    notes = row.notes  # one side's notes are not for the next to read
    row.side, row.player, row.notes = side, None, ""
    change.save(row)
    change.log(events.CHANGED_SIDE, what=row.name, to=side.name, **subject)
    if notes:
        change.log(events.NOTES_KEPT, what=row.name, notes=notes, **subject)


def remove_vehicle(change: Change, condition: Condition) -> None:
    vehicle = condition.vehicle
    vehicle.removed = True
    change.save(vehicle)
    change.log(events.VEHICLE_REMOVED, vehicle=vehicle)
    close(change, jobs_on(vehicle))
    _empty_seats(change, condition)


def remove_person(change: Change, person: Person) -> None:
    person.removed = True
    give_up_seats(change, [person])
    change.log(events.PERSON_REMOVED, person=person)
    _leave_jobs(change, person)


def _empty_seats(change: Change, condition: Condition) -> None:
    give_up_seats(change, condition.people)
    condition.people = []


def _leave_jobs(change: Change, person: Person) -> None:
    """Their jobs keep their progress, and go to whoever is free."""
    jobs = list(Job.objects.filter(Q(pinned=person) | Q(technician=person), state=JobState.OPEN))
    for job in jobs:
        if job.pinned_id == person.pk:
            job.pinned = None
        if job.technician_id == person.pk:
            job.technician = None
    change.save_all(jobs)
