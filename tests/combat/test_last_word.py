"""Undoing a hit, putting it right, and clearing its losses."""

import pytest

from campaign.models import Entry
from repairs.models import Job
from tests.combat.table import (
    BREW_UP,
    FAIL,
    PANIC,
    STEERING,
    aboard,
    aimed,
    answer,
    asks,
    bail_test,
    carrier,
    knock_out,
    lost,
    questions,
    rig,
    said,
)
from tests.game import day, fresh, snapshot
from vehicles.models import Person
from vehicles.rules.status import CALM

DRIVER = "Driver compartment"
GRAZE = aimed(DRIVER, damage=3)
BRAKES_MAJ = aimed(DRIVER, damage=12, functions=[6, 1], repair=2)  # once the steering is lost


def put_right(game, entry):
    game.do(f"log/{entry.pk}/put-right/")


def nothing_left(game, entry):
    return "Nothing that this hit did" in game.refused(f"log/{entry.pk}/put-right/")["__all__"]


def test_a_hit_on_the_wrong_tank_is_undone_the_next_day(lead):
    tank = lead.vehicle()
    gunner = lead.person(vehicle=tank, role="crew")
    entry = lead.hit(tank, **bail_test(5, pick=3))
    assert (fresh(gunner).dead, lead.condition(tank).quality) == (True, 5)
    lead.advance(1)
    lead.undo(entry)
    assert (fresh(gunner).values(), lead.condition(tank).quality) == (gunner.values(), 4)
    assert lead.campaign.date == day(1)
    assert fresh(entry).undone
    assert "Bessie is hit" in said(lead.last_entry)[0]


@pytest.mark.parametrize(
    "shot", [PANIC, *(bail_test(die, FAIL) for die in range(1, 7)), knock_out(FAIL), BREW_UP]
)
def test_undo_takes_back_all_that_a_hit_caused(lead, shot):
    mule, _ = carrier(lead, "Ada")
    lead.hit(mule, **bail_test(3))
    before = snapshot()
    lead.undo(lead.hit(mule, **shot))
    assert snapshot() == before


def test_a_second_hit_on_the_system_is_in_the_way_of_undoing_the_first(game):
    truck = game.vehicle()
    before = snapshot()
    first, second = game.hit(truck, **STEERING), game.hit(truck, **BRAKES_MAJ)
    assert "in the way" in game.refused(f"log/{first.pk}/undo/")["__all__"]
    assert "Brakes lost" in game.page(f"log/{first.pk}/undo/")
    assert (lost(game, truck), Job.objects.get().state) == ({"Steering", "Brakes"}, "open")
    game.undo(first, up_to=second.pk)
    assert snapshot() == before


def test_clearing_a_critical_loss_brings_system_status_job_and_page_into_line(game):
    truck, player = game.vehicle(), game.join()
    game.hit(truck, **aimed("Power train", damage=5, functions=[1, 6], repair=1))
    assert "Motor lost" in player.page(f"vehicles/{truck.pk}/")
    game.do(f"losses/{game.condition(truck).losses[0].pk}/clear/", note="Only a loose wire.")
    assert (game.status(truck), Job.objects.get().state) == ("ready", "cancelled")
    assert "Immobile" not in player.page(f"vehicles/{truck.pk}/")


def test_the_log_says_lost_and_then_repaired_as_the_page_does(game):
    truck, player = game.vehicle(), game.join()
    game.technician()
    game.settings(rolls_at_table=True)
    game.hit(truck, **STEERING)
    game.advance(1)
    path = f"jobs/{Job.objects.get().pk}/roll/"
    assert "3 to 18" in game.refused(path, roll=19)["roll"]
    game.do(path, roll=5)
    log = player.page("log/")  # newest first
    assert log.index("(Driver compartment) repaired") < log.index("Bessie loses Steering")
    assert "3d6 (5, typed)" in log
    assert "Immobile" not in player.page(f"vehicles/{truck.pk}/")


def test_putting_right_clears_losses_restores_the_dead_and_keeps_the_date(game):
    truck = game.vehicle()
    ada, entry = game.person(vehicle=truck, role="driver"), game.hit(truck, **STEERING)
    answer(game, outcome="killed")
    game.advance(30)
    before = snapshot()
    put_right(game, entry)
    mended = game.last_entry
    assert (game.status(truck), fresh(ada).role, game.campaign.date) == ("ready", "driver", day(30))
    assert Job.objects.get().state == "cancelled"
    assert nothing_left(game, entry)
    game.undo(mended)
    assert snapshot() == before


def test_putting_right_refunds_the_parts_of_a_finished_repair_once(game):
    truck = game.vehicle()
    game.technician(repair_skill=6)
    game.stock(3)
    entry = game.hit(truck, **aimed("Suspension", damage=12, functions=[1, 6], repair=2))
    game.advance(30)
    assert (game.status(truck), game.in_stock()) == ("ready", 2)
    put_right(game, entry)
    assert nothing_left(game, entry)
    assert game.in_stock() == 3


@pytest.mark.parametrize(("which", "left", "level"), [(0, "Brakes", "MAJ"), (1, "Steering", "MIN")])
def test_a_shared_job_stays_for_the_other_hit_at_that_hits_level(game, which, left, level):
    truck = game.vehicle()
    put_right(game, [game.hit(truck, **STEERING), game.hit(truck, **BRAKES_MAJ)][which])
    job = Job.objects.get()
    assert (lost(game, truck), job.state, job.level) == ({left}, "open", level)
    assert len(asks(game)) == 1


@pytest.mark.parametrize(
    ("answers", "back_on"),
    [
        ([("wounded", 10), ("wounded", 3)], 10),
        ([("wounded", 3), ("wounded", 10)], 3),
        ([("wounded", 5), ("killed", None)], 5),
    ],
)
def test_a_wound_from_another_hit_still_stands(game, answers, back_on):
    truck = game.vehicle()
    ada = game.person(vehicle=truck, role="driver")
    for outcome, days in answers:
        entry = game.hit(truck, **GRAZE)
        answer(game, outcome=outcome, days=days)
    put_right(game, entry)
    assert (fresh(ada).dead, fresh(ada).back_on, fresh(ada).role) == (False, day(back_on), "driver")


def test_someone_who_left_their_seat_by_choice_is_not_put_back_in_it(game):
    truck = game.vehicle()
    ada, entry = game.person(vehicle=truck, role="driver"), game.hit(truck, **STEERING)
    answer(game, outcome="wounded", days=9)
    game.do(f"people/{ada.pk}/seat/")
    put_right(game, entry)
    assert (fresh(ada).fit, fresh(ada).vehicle) == (True, None)


def test_a_hit_that_did_no_harm_leaves_nothing_to_put_right(game):
    entry = game.hit(game.vehicle(), **GRAZE)
    answer(game, outcome="unhurt")
    assert nothing_left(game, entry)


def test_a_jury_rig_that_the_hit_broke_holds_again(game):
    truck = game.vehicle()
    game.hit(truck, **STEERING)
    rig(game, truck, "Steering")
    put_right(game, game.hit(truck, **GRAZE))
    assert game.status(truck) == "damaged"


def test_a_crew_death_put_right_restores_quality(lead):
    tank = lead.vehicle()
    put_right(lead, lead.hit(tank, **bail_test(5)))
    assert (lead.condition(tank).quality, len(aboard(lead, tank))) == (4, 3)


def test_unnamed_crew_whose_seat_was_taken_do_not_linger_on_the_roster(lead):
    tank = lead.vehicle()
    entry = lead.hit(tank, **bail_test(5, pick=1))
    lead.person(vehicle=tank, role="driver")
    put_right(lead, entry)
    assert aboard(lead, tank)[0] == "Ada"
    assert not Person.listed_for(lead.member).filter(vehicle=None).exists()


def test_a_brew_up_put_right_brings_back_the_vehicle_its_people_and_its_jobs(lead):
    mule, _, bo = carrier(lead, "Ada", "Bo")
    lead.hit(mule, **bail_test(4))
    answer(lead, people=[bo])
    entry = lead.hit(mule, **BREW_UP)
    answer(lead, outcome="wounded", days=20)
    answer(lead, people=[bo])
    answer(lead, outcome="killed")
    put_right(lead, entry)
    now = lead.condition(mule)
    assert (now.status, now.state, questions(lead)) == ("immobile", CALM, [])
    assert [person.fit for person in now.people] == [True] * 5
    assert Job.objects.get(state="open").system_name == "Mobility"


def test_only_a_hit_that_stands_can_be_put_right(game):
    truck = game.vehicle()
    added, entry = Entry.objects.latest("id"), game.hit(truck, **STEERING)
    game.undo(entry)
    for other in (added, entry):
        assert "Only a hit" in game.refused(f"log/{other.pk}/put-right/")["__all__"]


def test_putting_right_lowers_a_level_that_the_hit_raised_with_nothing_left_to_destroy(game):
    truck = game.vehicle()
    job = game.damage(truck, "Passenger area: Doors", "MIN")
    hit = game.hit(truck, projectile="he", pen=9, aim="Passenger area", dice={"damage": 18})
    game.do(f"log/{hit.pk}/put-right/")
    assert (fresh(job).level, fresh(job).hours_left) == ("MIN", 4)


def test_a_cure_cannot_be_undone_past_an_advance_that_would_have_healed_the_wound(game):
    health = f"people/{game.person().pk}/health/"
    game.do(health, health="wounded", days=2)
    game.do(health, health="fit")
    cure = game.last_entry
    game.advance(10)
    assert "1 later entry is in the way" in game.refused(f"log/{cure.pk}/undo/")["__all__"]
