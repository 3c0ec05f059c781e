from dataclasses import replace

import pytest

from campaign.errors import Refusal
from campaign.models import Entry
from repairs.actions.designs import move_vehicle, update_design
from repairs.models import Job
from tests.game import fresh, snapshot
from vehicles.actions.designs import add_designs
from vehicles.models import Design, Loss
from vehicles.queries.designs import spec
from vehicles.rules.notation import read_functions

CAB = "Driver compartment"


def altered(game, system, **figures):
    was = spec(game.design.pk)
    systems = [s._replace(**figures) if s.name == system else s for s in was.systems]
    return replace(was, systems=tuple(systems))


def update(game, new, placements=None):
    with game.changing() as change:
        return update_design(change, fresh(game.design), new, placements)


def test_an_unchanged_design_writes_and_logs_nothing(game):
    was, entries = spec(game.design.pk), Entry.objects.count()
    assert not update(game, replace(was, systems=tuple(s._replace(id=0) for s in was.systems)))
    assert Entry.objects.count() == entries


def test_a_renamed_system_keeps_its_losses_job_and_seats(game):
    vehicle = game.vehicle()
    job = game.damage(vehicle)
    update(game, altered(game, CAB, name="Cab"))
    assert game.condition(vehicle).lost == {("Cab", "Steering")}
    assert (fresh(job).system_name, fresh(job).state) == ("Cab", "open")
    assert game.condition(vehicle).driven


def test_a_loss_with_no_place_is_named_and_nothing_changes(game):
    game.damage(game.vehicle())
    before = snapshot()
    with pytest.raises(Refusal, match=r"Driver compartment: Steering \(lost by Bessie\)"):
        update(game, altered(game, CAB, functions=read_functions("Tiller (move)")))
    assert snapshot() == before


def test_a_replaced_system_hands_on_its_placed_loss_and_undo_is_exact(game):
    vehicle = game.vehicle()
    job = game.damage(vehicle, level="REP")
    game.stock(1, "critical", CAB)
    before = snapshot()
    new = altered(game, CAB, id=0, name="Cab", functions=read_functions("Tiller"))
    update(game, new, {(CAB, "Steering"): ("Cab", "Tiller")})
    job = fresh(job)
    assert (job.system, job.state, job.moves) == (game.system("Cab"), "open", False)
    assert game.in_stock("critical") == 0
    assert game.status(vehicle) == "damaged"
    game.undo()
    assert snapshot() == before


def test_a_dropped_loss_closes_its_job(game):
    job = game.damage(game.vehicle())
    new = altered(game, CAB, functions=read_functions("Tiller (move)"))
    update(game, new, {(CAB, "Steering"): None})
    assert not Loss.objects.exists()
    assert fresh(job).state == "cancelled"


def test_a_moved_vehicle_takes_its_losses_jobs_and_people(game):
    vehicle = game.vehicle()
    ada = game.person(vehicle=vehicle, role="driver")
    game.damage(vehicle)
    with game.changing() as change:
        [other] = add_designs(change, [replace(spec(game.design.pk), name="Mark II")])
    before = snapshot()
    with game.changing() as change:
        move_vehicle(change, game.condition(vehicle), Design.objects.get(pk=other.pk))
    cab = other.systems.get(name=CAB)
    assert Loss.objects.get().system == Job.objects.get().system == fresh(ada).system == cab
    game.undo()
    assert snapshot() == before
