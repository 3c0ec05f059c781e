"""Changing a design that vehicles may already have, and moving a vehicle to another."""

from dataclasses import replace

from campaign.errors import Refusal
from campaign.log.change import Change
from campaign.log.recorder import Recorder
from campaign.models import Campaign
from repairs.actions.parts import cancel_order, set_stock
from repairs.actions.refit import Refit, routes
from repairs.models import Job, Order, Stock
from vehicles import events
from vehicles.actions.designs import check, design_values, system_values
from vehicles.models import Design, System, Vehicle
from vehicles.queries.condition import Condition, conditions
from vehicles.queries.designs import spec as stored_spec
from vehicles.rules.design import DesignSpec, Kind
from vehicles.rules.refit import Placements, with_ids


def update_design(
    change: Change, design: Design, spec: DesignSpec, placements: Placements | None = None
) -> bool:
    """Make a campaign's design as `spec` has it, and say whether anything changed.

    Raises `Unplaced` if a vehicle has lost a function that goes, unless `placements` maps its
    (system, function) to one of the new design's, or to None to drop the loss.
    """
    old, new = _revision(design, spec)
    if new == old:
        return False
    vehicles = Vehicle.objects.filter(design=design).order_by("id")
    fleet = conditions(vehicles, change.campaign.date) if _build(new) != _build(old) else []
    going = routes(fleet, new, placements)
    new = _write(change, design, new)
    change.log(events.DESIGN_CHANGED, design=design, was=old.name)
    if new.systems != old.systems:
        # Hit ranges must fit together, so one edit of them cannot be undone from under another.
        change.footprint.writes.add(f"{design.key(design.pk)}.systems")
    if (new.crew, new.passengers) != (old.crew, old.passengers):
        change.footprint.touched(System.key(new.of_kind(Kind.HULL)[0].id))  # which has the seats
    if fleet:
        Refit(change, old, new, going).run(fleet)
    _rename_jobs(change, old, new)
    _drop_parts(change, {s.id for s in old.systems} - {s.id for s in new.systems})
    return True


def update_library_design(design: Design, spec: DesignSpec) -> bool:
    """The same for the library, which has no vehicles and no log. Call it in a transaction."""
    old, new = _revision(design, spec)
    if new != old:
        _write(Recorder(), design, new)
    return new != old


def move_vehicle(
    change: Change, condition: Condition, design: Design, placements: Placements | None = None
) -> None:
    """Give a vehicle another of the campaign's designs. `placements` is as for `update_design`."""
    move_vehicles(change, [condition], design, placements)


def move_vehicles(
    change: Change, fleet: list[Condition], design: Design, placements: Placements | None = None
) -> None:
    """The same for several, which have one design now."""
    old = fleet[0].design
    if design.pk == old.id:
        return
    if design.campaign_id != change.campaign.pk or design.removed:
        raise Refusal("That is not one of this campaign's designs.", "design")
    new = stored_spec(design.pk)
    going = routes(fleet, new, placements)
    for condition in fleet:
        condition.vehicle.design = design
        change.log(events.DESIGN_SWAPPED, vehicle=condition.vehicle, was=old.name, type=new.name)
    change.save_all(condition.vehicle for condition in fleet)
    Refit(change, old, new, going).run(fleet)


def remove_design(change: Change, design: Design) -> None:
    if user := Vehicle.objects.filter(design=design, removed=False).first():
        raise Refusal(f"{design} is in use: {user} has it. Move or remove its vehicles first.")
    design.removed = True
    change.save(design)
    change.log(events.DESIGN_REMOVED, design=design)
    _drop_parts(change, set(design.systems.values_list("id", flat=True)))


def remove_library_design(design: Design) -> None:
    """Marked, not deleted: an empty library would be stocked with the starter designs again."""
    Design.library().filter(pk=design.pk).update(removed=True)


def _revision(design: Design, spec: DesignSpec) -> tuple[DesignSpec, DesignSpec]:
    """The design as it is, and as it is to be, with the ids of the systems that stay."""
    old = stored_spec(design.pk)
    if spec.ruleset != old.ruleset:
        raise Refusal("A design cannot change from one game to the other.", "ruleset")
    check(spec)
    if spec.name.casefold() != old.name.casefold():
        refuse_taken_name(design.campaign, spec)
    return old, replace(spec, id=design.pk, systems=tuple(with_ids(old, spec.systems)))


def refuse_taken_name(campaign: Campaign | None, spec: DesignSpec) -> None:
    designs = Design.objects.filter(campaign=campaign, ruleset=spec.ruleset, removed=False)
    if spec.name.casefold() in map(str.casefold, designs.values_list("name", flat=True)):
        raise Refusal(f"Another design is already called {spec.name}.", "name")


def _build(design: DesignSpec) -> object:
    """The part of a design that its vehicles' losses, jobs and seats depend on."""
    systems = {(s.id, s.name, s.functions, s.occupants, s.seats) for s in design.systems}
    return systems, design.crew, design.passengers


def _write(recorder: Recorder, design: Design, new: DesignSpec) -> DesignSpec:
    vars(design).update(design_values(new))
    recorder.save(design)
    stored = design.systems.filter(removed=False).in_bulk()
    rows = [stored.pop(s.id) if s.id else System(design=design) for s in new.systems]
    for position, (row, system) in enumerate(zip(rows, new.systems, strict=True)):
        vars(row).update(system_values(system), position=position)
    for row in stored.values():
        row.removed = True
    recorder.save_all([*rows, *stored.values()])
    saved = (system._replace(id=row.pk) for system, row in zip(new.systems, rows, strict=True))
    return replace(new, systems=tuple(saved))


def _rename_jobs(change: Change, old: DesignSpec, new: DesignSpec) -> None:
    """Closed jobs too, since one can be reopened."""
    was = {system.id: system.name for system in old.systems}
    renamed = {s.id: s.name for s in new.systems if was.get(s.id, s.name) != s.name}
    jobs = list(Job.objects.filter(system_id__in=renamed)) if renamed else []
    for job in jobs:
        job.system_name = renamed[job.system_id]
    change.save_all(jobs)


def _drop_parts(change: Change, systems: set[int]) -> None:
    """Parts for a system that is gone fit nothing."""
    if not systems:
        return
    related = ("side", "system__design")
    for lot in Stock.objects.filter(system_id__in=systems).select_related(*related):
        set_stock(change, lot.side, lot.part, lot.system, 0)
    for order in Order.objects.filter(system_id__in=systems).select_related(*related):
        cancel_order(change, order)
