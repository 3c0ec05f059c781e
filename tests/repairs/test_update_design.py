import random
from dataclasses import replace

import pytest

from campaign.errors import Refusal
from campaign.models import Entry
from repairs.actions.designs import move_vehicle, update_design
from repairs.models import Job, Stock
from tests.game import fresh, snapshot
from vehicles.actions.designs import add_designs
from vehicles.models import Design, Loss
from vehicles.queries.designs import spec
from vehicles.rules.notation import read_functions
from vehicles.rules.refit import places
from vehicles.rules.status import stopping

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


def test_losses_placed_on_one_system_share_one_job_at_the_worst_level(game):
    vehicle = game.vehicle()
    cab, wheels = game.damage(vehicle), game.damage(vehicle, "Suspension: Wheels", "REP")
    new = altered(game, "Suspension", functions=read_functions("Skirt (move)"))
    update(game, new, {("Suspension", "Wheels"): (CAB, "Brakes")})
    [job] = Job.objects.filter(state="open")
    assert (job, job.level, job.sources) == (cab, "REP", sorted(cab.sources + wheels.sources))


def test_named_people_keep_their_seats_before_unnamed_crew(game):
    update(game, altered(game, "Passenger area", occupants="crew", seats=3))
    vehicle = game.vehicle()
    ada = game.person(vehicle=vehicle, role="crew")
    update(game, altered(game, "Passenger area", seats=1))
    assert [p for p in game.condition(vehicle).people if p.role == "crew"] == [ada]
    update(game, altered(game, "Passenger area", occupants="", seats=0))
    assert (fresh(ada).vehicle, fresh(ada).removed) == (None, False)


def test_a_new_crew_seat_is_filled_but_not_one_that_a_death_left_empty(game):
    vehicle = game.vehicle()
    game.do(f"people/{game.condition(vehicle).people[0].pk}/health/", health="killed")
    update(game, altered(game, "Power train", occupants="crew", seats=1))
    assert [person.role for person in game.condition(vehicle).people] == ["crew"]


def shuffled_design(rng, old):
    """Some systems renamed, some replaced, and their functions and seats drawn afresh."""
    names = rng.sample([CAB, "Suspension", "Power train", "Passenger area", "Mast", "Bay"], 4)
    pool = ["Steering (move)", "Brakes", "Motor* (move)", "Wheels (move)", "Doors", "Fan*"]
    systems = []
    for name, system in zip(names, old.systems, strict=True):
        role = rng.choice(["", "driver", "crew", "passenger"])
        systems.append(
            system._replace(
                id=rng.choice([0, system.id]),
                name=name,
                functions=read_functions(", ".join(rng.sample(pool, 5))),
                occupants=role,
                seats=rng.randint(1, 2) if role else 0,
            )
        )
    return replace(old, systems=tuple(systems))


@pytest.mark.parametrize("seed", range(16))
def test_any_refit_leaves_the_vehicle_consistent_and_is_undone_exactly(game, seed):
    rng, old, vehicle = random.Random(seed), spec(game.design.pk), game.vehicle()
    game.technician(vehicle=vehicle, role="passenger")
    game.stock(5)
    game.stock(1, "critical", CAB)
    for lost in rng.sample([p for p in places(old) if p.system != "Passenger area"], 4):
        game.damage(vehicle, lost.key, rng.choice(["MIN", "MAJ", "REP"]))
    game.advance(1)
    game.do(f"losses/{Loss.objects.last().pk}/rig/")
    game.do(f"vehicles/{vehicle.pk}/strip/", system="Passenger area")
    new = shuffled_design(rng, old)
    placements = {place: rng.choice([None, *places(new)[:4]]) for place in places(old)}
    with game.changing() as change:
        [other] = add_designs(change, [replace(new, name="Mark II")])
    before = snapshot()

    if seed % 2:
        update(game, new, placements)
    else:
        with game.changing() as change:
            move_vehicle(change, game.condition(vehicle), fresh(other), placements)

    now, jobs = game.condition(vehicle), list(Job.objects.filter(state="open"))
    assert now.lost <= set(places(now.design))
    assert len(now.lost) == len(now.losses)
    repairs = sorted(job.system_id for job in jobs if job.kind == "repair")
    assert repairs == sorted({loss.system_id for loss in now.losses})
    for job in jobs:
        system = now.system(job.system_id)
        assert job.system_name == system.name
        assert job.kind != "rig" or (system.name, job.function) in now.lost
        assert job.kind != "strip" or not now.losses_of(system)
        assert job.kind != "repair" or job.moves == bool(stopping(system, now.lost, "move"))
    held = [len(now.holders(seating)) for seating in now.design.seating]
    assert sum(held) == len(now.people)
    assert all(n <= seating.seats for n, seating in zip(held, now.design.seating, strict=True))
    assert not Stock.objects.filter(system__removed=True).exists()

    refit = game.last_entry
    game.undo(game.advance(20))
    game.undo(refit)
    assert snapshot() == before
