"""Loads each side's workshop into the scheduler's plain values."""

import datetime
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from campaign.models import Campaign
from campaign.prepared import prepared
from repairs.models import Job, JobState, Order, Stock
from repairs.models.job import job_label
from repairs.rules.model import Delivery, Work, Worker
from repairs.rules.parts import parts_for
from repairs.rules.scheduler import Shop
from repairs.rules.tables import FACILITIES, JOBS, Part
from vehicles.models import Person

# Those whom passing time concerns: technicians, and the wounded.
ON_THE_BOOKS = Q(repair_skill__isnull=False) | Q(back_on__isnull=False)


class JobRow(NamedTuple):
    """An open job as it is stored. A fleet has thousands, too many to load as models."""

    id: int
    number: int
    side_id: int
    vehicle_id: int
    system_id: int
    system_name: str
    kind: str
    level: str
    function: str
    held: bool
    pinned_id: int | None
    hours: int
    hours_left: int
    begun: bool
    technician_id: int | None
    last_skill: int
    rolls: int
    reserved: dict[str, int]
    ruined_on: datetime.date | None
    blocked: str
    vehicle_name: str
    vehicle_hidden: bool
    vehicle_away: bool
    vehicle_facility: str

    @property
    def label(self) -> str:
        return job_label(self.kind, self.level)

    @property
    def hours_done(self) -> int:
        return self.hours - self.hours_left


class PersonRow(NamedTuple):
    id: int
    number: int
    repair_skill: int | None
    hours: int
    hours_used: int
    back_on: datetime.date | None
    side_id: int
    name: str
    hidden: bool


_Rows = QuerySet[Any, tuple[Any, ...]]
_LOT = ("side_id", "part", "system_id", "quantity")
_JOB_COLUMNS = [
    name if name.endswith("_id") else name.replace("vehicle_", "vehicle__")
    for name in JobRow._fields
]


@dataclass(slots=True)
class Workshop:
    side_id: int
    shop: Shop
    jobs: dict[int, JobRow] = field(default_factory=dict)  # by priority
    people: dict[int, PersonRow] = field(default_factory=dict)

    def work(self, job: Job) -> Work:
        return next(work for work in self.shop.jobs if work.id == job.pk)


@prepared
def _jobs(side_ids: list[int]) -> _Rows:
    jobs = Job.objects.filter(state=JobState.OPEN, side_id__in=side_ids)
    return jobs.order_by("priority", "number").values_list(*_JOB_COLUMNS)


@prepared
def _people(side_ids: list[int]) -> _Rows:
    staff = Person.objects.filter(ON_THE_BOOKS, side_id__in=side_ids, dead=False, removed=False)
    return staff.values_list(*PersonRow._fields)


@prepared
def _stock(side_ids: list[int]) -> _Rows:
    return Stock.objects.filter(side_id__in=side_ids).order_by("id").values_list(*_LOT)


@prepared
def _orders(side_ids: list[int]) -> _Rows:
    orders = Order.objects.filter(side_id__in=side_ids).order_by("id")
    return orders.values_list(*_LOT, "arrives", "id")


def open_jobs(side_ids: list[int]) -> list[JobRow]:
    return list(map(JobRow._make, _jobs(side_ids)))


def workshops(campaign: Campaign, side_ids: list[int]) -> list[Workshop]:
    """In four queries, however many sides and jobs."""
    jobs: defaultdict[int, dict[int, JobRow]] = defaultdict(dict)
    for job in open_jobs(side_ids):
        jobs[job.side_id][job.id] = job
    people: defaultdict[int, dict[int, PersonRow]] = defaultdict(dict)
    for person in map(PersonRow._make, _people(side_ids)):
        people[person.side_id][person.id] = person

    figures = _Figures(campaign)
    shops = {
        side: Shop(
            campaign.date,
            [figures.work(job) for job in jobs[side].values()],
            [Worker(*person[:6]) for person in people[side].values()],
            auto_order=campaign.auto_order,
        )
        for side in side_ids
    }
    for side, part, system, quantity in _stock(side_ids):
        shops[side].stock[part, system] = quantity
    for side, part, system, quantity, arrives, pk in _orders(side_ids):
        shops[side].orders.append(Delivery(arrives, (part, system), quantity, pk))
    return [Workshop(side, shop, jobs[side], people[side]) for side, shop in shops.items()]


def workshop_of(campaign: Campaign, side_id: int) -> Workshop:
    return workshops(campaign, [side_id])[0]


def facility_modifiers(campaign: Campaign) -> dict[str, int]:
    """By a vehicle's facility. Blank stands for the campaign's."""
    modifiers = {row["key"]: row["modifier"] for row in FACILITIES.rows(campaign.tables)}
    return modifiers | {"": modifiers[campaign.facility]}


class _Figures:
    def __init__(self, campaign: Campaign) -> None:
        rows = JOBS.rows(campaign.tables)
        parts = list(Part) if campaign.use_parts else []
        self.needs = {row["job"]: [(part.value, row[part]) for part in parts] for row in rows}
        self.odds = {row["job"]: row["odds"] for row in rows}
        self.facility = facility_modifiers(campaign)

    def work(self, job: JobRow) -> Work:
        row = job.level or job.kind
        odds = self.odds[row]
        return Work(
            id=job.id,
            number=job.number,
            kind=job.kind,
            vehicle=job.vehicle_id,
            system=job.system_id,
            hours=job.hours,
            hours_left=job.hours_left,
            odds=None if odds is None else odds + self.facility[job.vehicle_facility],
            needs=parts_for(job.system_id, self.needs[row]),
            reserved=parts_for(job.system_id, job.reserved.items()) if job.reserved else (),
            held=job.held,
            away=job.vehicle_away,
            pinned=job.pinned_id,
            technician=job.technician_id,
            last_skill=job.last_skill,
            begun=job.begun,
            rolls=job.rolls,
            ruined_on=job.ruined_on,
            blocked=job.blocked,
        )
