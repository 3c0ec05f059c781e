"""When vehicles will be ready: worked out by Celery, or on the spot if that is not done yet."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaign.models import Campaign
from campaign.prepared import prepared
from repairs.models import Forecast
from repairs.queries.workshop import JobRow, Workshop, open_jobs, workshops
from repairs.rules import forecast
from repairs.rules.forecast import Goal
from repairs.rules.model import JobKind, Shift, Wait
from repairs.rules.scheduler import Shop
from vehicles.queries.condition import Condition
from vehicles.rules.status import stopping

Date = datetime.date | None


class Dates(NamedTuple):
    best: Date = None  # if every roll passes
    likely: Date = None


@dataclass(slots=True)
class Outlook:
    """By job id; but `likely` is by vehicle id, for "can move again" and "fully repaired"."""

    waits: dict[int, Wait] = field(default_factory=dict)
    finishes: dict[int, datetime.date] = field(default_factory=dict)
    likely: dict[int, tuple[Date, Date]] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        return {
            "jobs": [[pk, wait, _number(self.finishes.get(pk))] for pk, wait in self.waits.items()],
            "likely": [[pk, *map(_number, dates)] for pk, dates in self.likely.items()],
        }

    def add_stored(self, data: dict[str, Any]) -> None:
        for pk, wait, finish in data["jobs"]:
            self.waits[pk] = Wait(wait)
            if finish:
                self.finishes[pk] = datetime.date.fromordinal(finish)
        self.likely |= {pk: (_date(moves), _date(whole)) for pk, moves, whole in data["likely"]}

    def add_best_case(self, workshop: Workshop) -> tuple[list[Shift], Shop]:
        """Run the scheduler ahead. Leaves `workshop` with its parts shared out."""
        shop, shifts = workshop.shop, list[Shift]()
        future = forecast.if_every_roll_passes(shop, shifts=shifts)
        self.finishes |= forecast.finishes(future)
        tomorrow = shop.today + datetime.timedelta(1)
        worked = {shift.job.id for shift in shifts if shift.date == tomorrow}
        shop.reserve()
        for job in shop.jobs:
            wait = shop.wait(job)
            if wait is Wait.PARTS_MISSING and shop.auto_order:
                wait = Wait.PARTS_COMING  # they will be ordered in the morning
            self.waits[job.id] = Wait.NONE if job.id in worked else wait or Wait.QUEUED
        return shifts, future


def _number(date: Date) -> int | None:
    return date.toordinal() if date else None


def _date(number: int | None) -> Date:
    return datetime.date.fromordinal(number) if number else None


@dataclass(slots=True)
class Repairs:
    """One vehicle's open jobs, and where they lead."""

    jobs: Sequence[JobRow]
    outlook: Outlook
    stopped: bool  # it cannot move until something is repaired
    moves: Dates
    whole: Dates
    unattended: list[str]  # systems with a loss and no open job


def goals(condition: Condition, jobs: Sequence[JobRow]) -> tuple[Goal, Goal]:
    """What it takes for the vehicle to move again, and to be fully repaired."""
    mending: defaultdict[tuple[int, str], list[int]] = defaultdict(list)
    for job in jobs:
        if job.kind != JobKind.STRIP:
            mending[job.system_id, job.function].append(job.id)
    out = condition.lost - condition.rigged
    damaged = {loss.system_id for loss in condition.losses}
    moves = [
        mending[system.id, ""] + mending[system.id, function]
        for system in condition.design.systems
        if system.id in damaged
        for function in stopping(system, out, "move")
    ]
    return Goal(moves), Goal([mending[system, ""] for system in damaged])


def by_vehicle(jobs: Iterable[JobRow]) -> defaultdict[int, list[JobRow]]:
    grouped = defaultdict(list)
    for job in jobs:
        grouped[job.vehicle_id].append(job)
    return grouped


def repairs_of(condition: Condition, jobs: Sequence[JobRow], outlook: Outlook) -> Repairs:
    to_move, to_be_whole = goals(condition, jobs)
    likely_moves, likely_whole = outlook.likely.get(condition.vehicle.pk, (None, None))
    covered = {job.system_id for job in jobs if job.kind == JobKind.REPAIR}
    bare = {loss.system_id for loss in condition.losses} - covered
    return Repairs(
        jobs,
        outlook,
        stopped=bool(to_move.needs),
        moves=Dates(to_move.date(outlook.finishes), likely_moves),
        whole=Dates(to_be_whole.date(outlook.finishes), likely_whole),
        unattended=[system.name for system in condition.design.systems if system.id in bare],
    )


@prepared
def _forecasts(side_ids: list[int]) -> QuerySet[Forecast, Any]:
    return Forecast.objects.filter(side_id__in=side_ids).values_list("data", flat=True)


def stored_outlook(campaign: Campaign, side_ids: list[int]) -> Outlook | None:
    if campaign.forecast_due:
        return None
    stored, outlook = _forecasts(side_ids), Outlook()
    for data in stored:
        outlook.add_stored(data)
    return outlook if len(stored) == len(side_ids) else None


def current_outlook(campaign: Campaign, side_ids: list[int]) -> tuple[Outlook, list[JobRow]]:
    """With the sides' open jobs."""
    if outlook := stored_outlook(campaign, side_ids):
        return outlook, open_jobs(side_ids)
    outlook, jobs = Outlook(), list[JobRow]()
    for workshop in workshops(campaign, side_ids):
        if workshop.jobs:
            outlook.add_best_case(workshop)
            jobs += workshop.jobs.values()
    return outlook, jobs


def repairs_for(
    campaign: Campaign,
    conditions: Iterable[Condition],
    known: tuple[Outlook, list[JobRow]] | None = None,
) -> dict[int, Repairs]:
    """For those of the vehicles that have something to repair, by vehicle id."""
    damaged = {c.vehicle.pk: c for c in conditions if c.losses and not c.vehicle.fate}
    if not damaged:
        return {}
    side_ids = sorted({condition.vehicle.side_id for condition in damaged.values()})
    outlook, jobs = known or current_outlook(campaign, side_ids)
    own = by_vehicle(jobs)
    return {pk: repairs_of(condition, own[pk], outlook) for pk, condition in damaged.items()}


def full_outlook(workshop: Workshop, conditions: Iterable[Condition]) -> Outlook:
    """With the likely dates, which take too long for a request."""
    outlook, runs = Outlook(), list(forecast.trials(workshop.shop))
    outlook.add_best_case(workshop)
    jobs = by_vehicle(workshop.jobs.values())
    for condition in conditions:
        if (pk := condition.vehicle.pk) in jobs:
            moves, whole = (_likely(goal, runs, outlook) for goal in goals(condition, jobs[pk]))
            outlook.likely[pk] = (moves, whole)
    return outlook


def _likely(goal: Goal, runs: list[forecast.Finishes], outlook: Outlook) -> Date:
    best, likely = goal.date(outlook.finishes), forecast.likely(goal, runs)
    # Another job's failure can, by luck of who is free, bring this one forward.
    return best and likely and max(best, likely)
