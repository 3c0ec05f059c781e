"""Recording and clearing losses. Each keeps the system's one repair job in step."""

from collections.abc import Sequence

from campaign.errors import Refusal
from campaign.log.change import Change
from repairs import events
from repairs.actions.jobs import about, close, jobs_on, join_queue, open_job, start_clean
from repairs.models import Job, JobState
from repairs.rules.model import JobKind
from repairs.rules.tables import Level
from vehicles.models import Fate, Loss
from vehicles.queries.condition import Condition
from vehicles.rules.design import SystemSpec
from vehicles.rules.status import disabled, stopping


def record_loss(
    change: Change,
    condition: Condition,
    system: SystemSpec,
    functions: Sequence[str],
    level: Level,
    *,
    note: str = "",
    held: bool = False,
) -> None:
    """Destroy working functions, and open the system's job or raise it to `level`."""
    vehicle, source = condition.vehicle, change.entry.number
    was_disabled = disabled(system, condition.lost - condition.rigged)
    where = {"campaign_id": vehicle.campaign_id, "vehicle_id": vehicle.pk, "system_id": system.id}
    new = [Loss(**where, function=f, level=level, source=source, notes=note) for f in functions]
    change.save_all(new)
    condition.losses += new
    if new:
        now_disabled = disabled(system, condition.lost - condition.rigged)
        change.log(
            events.LOST,
            vehicle=vehicle,
            system=system.name,
            functions=list(functions),
            disabled=now_disabled and not was_disabled and len(system.functions) > 1,
            note=note,
        )

    jobs = jobs_on(vehicle, system_id=system.id)
    close(change, [job for job in jobs if job.kind == JobKind.STRIP])  # it is no longer whole
    if job := next((job for job in jobs if job.kind == JobKind.REPAIR), None):
        job.sources = sorted({*job.sources, source})
        job.moves = _moves(condition, system)
        raise_level(change, job, level)
    elif not vehicle.fate:
        open_repair(change, condition, system, at_least=level, held=held)


def open_repair(
    change: Change,
    condition: Condition,
    system: SystemSpec,
    *,
    at_least: Level = Level.MIN,
    held: bool = False,
) -> Job:
    losses = condition.losses_of(system)
    return open_job(
        change,
        condition.vehicle,
        system,
        level=worst([at_least, *(Level(loss.level) for loss in losses)]).value,
        sources=sorted({loss.source for loss in losses}),
        moves=_moves(condition, system),
        held=held,
    )


def clear_losses(
    change: Change, condition: Condition, losses: Sequence[Loss], note: str = ""
) -> None:
    """Give functions back with no work done. A job with nothing left to mend is closed."""
    change.delete_all(losses)
    condition.losses = [loss for loss in condition.losses if loss not in losses]
    for system in condition.design.systems:
        if not (functions := [loss.function for loss in losses if loss.system_id == system.id]):
            continue
        vehicle, left = condition.vehicle, condition.losses_of(system)
        change.log(
            events.CLEARED, vehicle=vehicle, system=system.name, functions=functions, note=note
        )
        for job in jobs_on(vehicle, system_id=system.id):
            if not left or job.function in functions:
                close(change, [job])
            elif job.kind == JobKind.REPAIR:
                job.moves = _moves(condition, system)
                change.save(job)


def give_verdict(change: Change, loss: Loss, verdict: str) -> None:
    if loss.notes != verdict:
        loss.notes = verdict
        change.save(loss)
        change.log(events.VERDICT, vehicle=loss.vehicle, function=loss.function, note=verdict)


def break_rigs(change: Change, condition: Condition, system: SystemSpec) -> None:
    """A jury-rig lasts until its system is next penetrated."""
    if rigged := [loss for loss in condition.losses_of(system) if loss.rigged]:
        for loss in rigged:
            loss.rigged = False
        change.save_all(rigged)
        functions = [loss.function for loss in rigged]
        change.log(
            events.UNRIGGED, vehicle=condition.vehicle, system=system.name, functions=functions
        )


def set_level(change: Change, condition: Condition, job: Job, level: Level, note: str = "") -> None:
    """The GM's word on a job's level, up or down."""
    if job.level == level:
        return
    losses = condition.losses_of(condition.system(job.system_id))
    for loss in losses:
        loss.level = level.value
    change.save_all(losses)
    _set_level(change, job, level, note)


def raise_level(change: Change, job: Job, level: Level) -> None:
    _set_level(change, job, worst([Level(job.level), level]))


def reopen(change: Change, condition: Condition, job: Job) -> None:
    vehicle, mends = condition.vehicle, job.kind == JobKind.REPAIR
    losses = [loss for loss in condition.losses if loss.system_id == job.system_id]
    if not (mends and losses):
        raise Refusal("Only a repair whose system is still damaged can be reopened.")
    if vehicle.fate or vehicle.removed:
        raise Refusal(f"{vehicle} is not in service. Put it back in service to repair it.")
    if jobs_on(vehicle, system_id=job.system_id, kind=JobKind.REPAIR):
        raise Refusal(f"{job.system_name} already has an open job.")
    job.state, job.closed_on, job.held, job.pinned = JobState.OPEN, None, False, None
    job.side_id, job.moves = vehicle.side_id, _moves(condition, condition.system(job.system_id))
    job.level = worst([Level(job.level), *(Level(loss.level) for loss in losses)]).value
    job.sources = sorted({*job.sources, *(loss.source for loss in losses)})
    start_clean(change, job)
    join_queue(change, job)
    change.save(job)
    change.log(events.JOB_RESTARTED, level=job.label, hours=job.hours, **about(job))


def jury_rig(change: Change, condition: Condition, loss: Loss) -> Job:
    vehicle, system = condition.vehicle, condition.system(loss.system_id)
    jobs = jobs_on(vehicle, system_id=system.id)
    if vehicle.fate:
        raise Refusal(f"{vehicle} is not in service.")
    if loss.rigged or any(job.function == loss.function for job in jobs):
        raise Refusal(f"{loss.function} already has a jury-rig, made or planned.")
    return open_job(
        change,
        vehicle,
        system,
        # Behind the real repair it would never be reached in time to help.
        ahead_of=next((job for job in jobs if job.kind == JobKind.REPAIR), None),
        kind=JobKind.RIG.value,
        function=loss.function,
        moves=loss.function in stopping(system, condition.lost, "move"),
    )


def strip(change: Change, donor: Condition, system: SystemSpec, ahead_of: Job | None = None) -> Job:
    """Open a job that takes a whole system off a donor, as a replacement."""
    vehicle = donor.vehicle
    if vehicle.fate == Fate.GONE:
        raise Refusal(f"{vehicle} is gone: there is nothing to salvage.")
    if donor.losses_of(system):
        raise Refusal(f"Only a whole system can be stripped, and {system.name} is not.", "system")
    if jobs_on(vehicle, system_id=system.id):
        raise Refusal(f"{system.name} is already being stripped from {vehicle}.", "system")
    return open_job(change, vehicle, system, ahead_of=ahead_of, kind=JobKind.STRIP.value)


def worst(levels: Sequence[Level]) -> Level:
    return max(levels, key=lambda level: level.severity)


def _moves(condition: Condition, system: SystemSpec) -> bool:
    return bool(stopping(system, condition.lost - condition.rigged, "move"))


def _set_level(change: Change, job: Job, level: Level, note: str = "") -> None:
    if job.level != level:
        job.level = level.value
        start_clean(change, job)
        change.log(events.JOB_RESTARTED, level=job.label, hours=job.hours, note=note, **about(job))
    change.save(job)
