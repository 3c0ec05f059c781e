"""Opening, closing and ordering jobs."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import QuerySet

from campaign.errors import Refusal
from campaign.log.change import Change
from campaign.prepared import prepared
from repairs import events
from repairs.models import Job, JobState
from repairs.rules.tables import job_hours
from vehicles.models import Person, Vehicle
from vehicles.rules.design import SystemSpec


@prepared
def _open_on(vehicle_id: int) -> QuerySet[Job]:
    return Job.objects.filter(vehicle_id=vehicle_id, state=JobState.OPEN).order_by("number")


def jobs_on(vehicle: Vehicle, **having: object) -> list[Job]:
    jobs = [job for job in _open_on(vehicle.pk) if having.items() <= vars(job).items()]
    for job in jobs:
        job.vehicle = vehicle
    return jobs


def about(job: Job) -> dict[str, Any]:
    """What every event about a job says."""
    return {"vehicle": job.vehicle, "system": job.function or job.system_name}


def open_job(
    change: Change,
    vehicle: Vehicle,
    system: SystemSpec,
    *,
    ahead_of: Job | None = None,
    **what: Any,
) -> Job:
    campaign = change.campaign
    campaign.jobs_opened += 1
    job = Job(
        campaign_id=campaign.pk,
        number=campaign.jobs_opened,
        side_id=vehicle.side_id,
        vehicle=vehicle,
        system_id=system.id,
        system_name=system.name,
        **what,
    )
    start_clean(change, job)
    join_queue(change, job, ahead_of)
    change.save(job)
    change.log(events.JOB_OPENED, level=job.label, hours=job.hours, **about(job))
    return job


def join_queue(change: Change, job: Job, ahead_of: Job | None = None) -> None:
    """A job goes last; but one that gets a vehicle moving, ahead of the first that does not."""
    go_last(change, job)
    if ahead_of or (job.moves and not job.held):
        _go_ahead(change, job, ahead_of)


def go_last(change: Change, job: Job) -> None:
    """No priority is ever above `jobs_opened`, and ties go by number."""
    if job.number < change.campaign.jobs_opened:
        change.campaign.jobs_opened += 1  # an old job would win the tie, so a number is skipped
    job.priority = change.campaign.jobs_opened


def start_clean(change: Change, job: Job) -> None:
    """The full hours, and no parts. Its count of rolls stands, so no roll is made twice."""
    job.hours = job.hours_left = job_hours(change.campaign.tables, job.level or job.kind)
    job.begun, job.blocked = False, ""
    _release(job)


def close(change: Change, jobs: Iterable[Job], note: str = "") -> None:
    jobs = list(jobs)
    for job in jobs:
        job.state, job.closed_on = JobState.CANCELLED, change.campaign.date
        _release(job)
        change.log(events.JOB_CANCELLED, note=note, **about(job))
    change.save_all(jobs)


def hold(change: Change, jobs: Sequence[Job], *, held: bool) -> None:
    for job in jobs:
        if job.held != held:
            job.held = held
            change.log(events.JOB_HELD if held else events.JOB_RESUMED, **about(job))
        if held:
            _release(job)
    change.save_all(jobs)


def pin(change: Change, job: Job, technician: Person | None) -> None:
    if technician and (technician.repair_skill is None or technician.side_id != job.side_id):
        raise Refusal(f"{technician} is not one of this side's technicians.", "technician")
    job.pinned = technician
    if technician and job.hours_left and job.technician_id != technician.pk:
        job.technician = None
    if job.changed():
        change.save(job)
        if technician:
            change.log(events.PINNED, person=technician, **about(job))
        else:
            change.log(events.UNPINNED, **about(job))


def reorder(change: Change, job: Job, *, ahead_of: Job | None) -> None:
    """Move a job to just ahead of another, or to the end."""
    if ahead_of and ahead_of.side_id != job.side_id:
        raise Refusal("That job is another side's.", "ahead_of")
    if ahead_of == job:
        return
    was = list(_queue(job.side_id))
    queue = [other for other in was if other != job]
    queue.insert(queue.index(ahead_of) if ahead_of else len(queue), job)
    if queue != was:
        _renumber(change, queue)
        change.footprint.needs(job)
        change.log(events.JOB_MOVED, **about(job))


def _release(job: Job) -> None:
    job.reserved = {}
    if job.hours_left:  # a job that waits for its roll remembers whose roll it is
        job.technician = None


def _queue(side_id: int) -> QuerySet[Job]:
    return Job.objects.filter(side_id=side_id, state=JobState.OPEN).order_by("priority", "number")


@prepared
def _places(side_id: int) -> QuerySet[Job, tuple[int, int, int, bool]]:
    return _queue(side_id).values_list("id", "priority", "number", "moves")


def _go_ahead(change: Change, new: Job, ahead_of: Job | None) -> None:
    """Place a new job ahead of the given one, or of the first that gets no vehicle moving."""
    previous = None
    for place, (pk, priority, number, moves) in enumerate(_places(new.side_id)):
        if pk == ahead_of.pk if ahead_of else not moves:
            new.priority = priority - 1
            if previous and previous > (new.priority, new.number):  # no room between the two
                queue, new.priority = list(_queue(new.side_id)), place
                _renumber(change, queue[:place])
                _renumber(change, queue[place:], place + 1)
            return
        previous = (priority, number)


def _renumber(change: Change, queue: list[Job], first: int = 0) -> None:
    for place, job in enumerate(queue, first):
        job.priority = place
    change.save_all(queue)
    # Making room is no reason to be in the way of undoing the hits that opened these jobs.
    change.footprint.can_do_without(queue)
