import pytest

from campaign.models import Campaign
from repairs.models import Job
from tests.combat.table import (
    STEERING,
    aimed,
    answer,
    asks,
    design,
    lost,
    offered,
    questions,
    rig,
    said,
    working,
)
from tests.game import DESIGNS, day, fresh, snapshot

DRIVER, PASSENGERS, POWER = "Driver compartment", "Passenger area", "Power train"


def result(entry):
    return entry.events.filter(kind="round").earliest("id").data


def test_the_books_example_shows_its_working(game):
    dice = {"location": 7, "damage": 9, "functions": [4, 1, 2], "repair": 3}
    entry = game.hit(game.vehicle(), projectile="lase", pen=12, dice=dice)
    assert said(entry) == [
        "Bessie is hit in the Driver compartment (Lase fire): Steering lost.",
        "Bessie loses Steering (Driver compartment).",
        "Job opened on Bessie, Driver compartment: MIN, 4 hours.",
        "Unnamed driver is hit in Bessie, as a target behind cover: PEN 12, PF 2.",
    ]
    assert working(entry) == [
        "Location (07, typed): Driver compartment",
        "PEN 12 against PF 2: penetrates",
        "3d6 (9, typed) − 2 Driver compartment − 2 Lase fire = 5: 1/6",
        "Nonessential electronics (4, typed) holds; Steering (1, typed) lost; "
        "Brakes (2, typed) holds",
        "Table 9E (stand-in bands): d6 (3, typed) + 5 = 8: MIN",
    ]


def test_the_dialog_shows_each_target_size(game):
    page = game.page(f"vehicles/{game.vehicle().pk}/hits/")
    assert "The whole vehicle (ALM 20)" in page
    assert "Power train (ALM 12)" in page


def test_both_ends_of_each_hit_range_find_their_system(game):
    truck = game.vehicle()
    for system in DESIGNS["living_steel"]["systems"]:
        for roll in system["hit_range"]:
            entry = game.hit(truck, projectile="he", pen=0, dice={"location": roll})
            assert result(entry)["system"] == system["name"]


def test_an_aimed_shot_rolls_no_location(game):
    entry = game.hit(game.vehicle(), **aimed(POWER, location=0, damage=3))
    assert (result(entry)["system"], working(entry)[0]) == (POWER, "Aimed")


@pytest.mark.parametrize(
    ("figures", "line"),
    [
        ({"pen": 6}, "PEN 6 against PF 6: stopped"),
        ({"pen": 6.5}, "PEN 6.5 against PF 6: penetrates"),
        ({"pen": None, "penetration": "penetrates"}, "By the GM's word: penetrates"),
        ({"pen": 99, "penetration": "stopped"}, "By the GM's word: stopped"),
    ],
)
def test_a_round_goes_in_above_the_pf_or_by_the_gms_word(game, figures, line):
    assert working(game.hit(game.vehicle(), **aimed(POWER) | figures))[1] == line


def test_a_stopped_round_is_logged_and_does_nothing_else(game):
    truck = game.vehicle()
    before = snapshot()
    entry = game.hit(truck, **aimed(DRIVER, pen=2, projectile="he", damage=18))
    assert said(entry) == [
        f"Bessie is hit in the {DRIVER} (High explosive): stopped by the armour."
    ]
    assert snapshot() == before


@pytest.mark.parametrize(
    ("projectile", "bonus"), [("small_arms", 0), ("lase", -2), ("he", 10), ("heat", 8)]
)
def test_the_damage_sum_adds_the_damage_number_and_table_9c(game, projectile, bonus):
    entry = game.hit(game.vehicle(), **aimed("Suspension", projectile=projectile, damage=10))
    assert result(entry)["damage_sum"] == 10 - 1 + bonus


def test_every_damage_sum_is_read_off_table_9d(game):
    truck = game.vehicle()
    sums = [result(game.hit(truck, **aimed(POWER, damage=roll))) for roll in range(3, 19)]
    assert "".join(str(hit["loss_chance"]) for hit in sums) == "0011112223344556"


@pytest.mark.parametrize(
    ("damage", "repair", "level"),
    [
        (10, 1, "MIN"),
        (10, 2, "MAJ"),
        (10, 6, "MAJ"),
        (11, 6, "REP"),
        (16, 5, "REP"),
        (16, 6, "NO_REP"),
    ],
)
def test_table_9e_gives_the_jobs_level(game, damage, repair, level):
    game.hit(game.vehicle(), **aimed(POWER, damage=damage, functions=[6, 1], repair=repair))
    assert Job.objects.get().level == level


def test_a_hit_that_destroys_nothing_rolls_no_level_and_opens_no_job(game):
    truck = game.vehicle()
    entry = game.hit(truck, **aimed(POWER, damage=12, functions=[4, 4], repair=6))
    assert said(entry) == ["Bessie is hit in the Power train (Small arms): nothing lost."]
    assert (result(entry)["damage_level"], game.status(truck)) == (None, "ready")
    assert not Job.objects.exists()


def test_function_rolls_skip_those_already_destroyed(game):
    truck = game.vehicle()
    game.hit(truck, **STEERING)
    entry = game.hit(truck, **aimed(DRIVER, damage=14, functions=[4, 3], repair=1))
    assert "Nonessential electronics (4, typed) holds; Brakes (3, typed) lost" in working(entry)
    assert lost(game, truck) == {"Steering", "Brakes"}


def test_total_system_out_destroys_all_with_no_roll(game):
    truck = game.vehicle()
    entry = game.hit(truck, **aimed(POWER, damage=18, functions=[6, 6], repair=1))
    assert said(entry)[0] == "Bessie is hit in the Power train (Small arms): Total System Out."
    assert (lost(game, truck), result(entry)["function_rolls"]) == ({"Motor", "Cooling"}, [])


def test_total_system_out_rolls_a_level_though_nothing_is_left_to_lose(game):
    truck = game.vehicle()
    game.hit(truck, **aimed(POWER, damage=5, functions=[1, 1], repair=1))
    game.hit(truck, **aimed(POWER, damage=18, repair=6))
    assert Job.objects.get().level == "NO_REP"


def test_a_critical_loss_disables_the_system_but_destroys_no_more(game):
    truck = game.vehicle()
    entry = game.hit(truck, **aimed(POWER, damage=5, functions=[1, 6], repair=1))
    assert said(entry)[1] == "Bessie loses Motor (Power train). The whole system is disabled."
    assert (lost(game, truck), game.status(truck)) == ({"Motor"}, "immobile")


def test_the_gms_verdict_goes_on_the_loss(game):
    truck = game.vehicle()
    game.hit(truck, **STEERING, note="Pulls to the left.")
    assert [loss.notes for loss in game.condition(truck).losses] == ["Pulls to the left."]


@pytest.fixture
def half_mended(game):
    """A MAJ job with a spare reserved and 8 of its 16 hours done."""
    truck = game.vehicle()
    game.technician()
    game.stock(1)
    game.hit(truck, **aimed(DRIVER, damage=12, functions=[6, 1, 6], repair=2))
    game.advance(1)
    return truck


def test_a_worse_hit_starts_the_job_again_and_frees_its_parts(game, half_mended):
    game.hit(half_mended, **aimed(DRIVER, damage=16, functions=[1, 6], repair=4))
    job = Job.objects.get()
    assert (job.level, job.hours_left, job.reserved, game.in_stock()) == ("REP", 40, {}, 1)


def test_a_milder_hit_keeps_the_jobs_progress_and_is_mended_with_it(game, half_mended):
    game.hit(half_mended, **aimed(DRIVER, damage=8, functions=[1, 6], repair=1))
    job = Job.objects.get()
    assert (job.level, job.hours_left, job.reserved) == ("MAJ", 8, {"spares": 1})
    game.do(f"jobs/{job.pk}/finish/")
    assert lost(game, half_mended) == set()


def test_a_jury_rig_lasts_until_its_own_system_is_penetrated(game):
    truck = game.vehicle()
    game.hit(truck, **STEERING)
    rig(game, truck, "Steering")
    game.hit(truck, **aimed(DRIVER, pen=2))
    game.hit(truck, **aimed(POWER, damage=3))
    assert game.status(truck) == "damaged"
    entry = game.hit(truck, **aimed(DRIVER, damage=3))
    assert "Bessie: the jury-rig on Steering (Driver compartment) fails." in said(entry)
    assert game.status(truck) == "immobile"


def test_a_hit_uses_the_campaigns_own_tables_and_keeps_its_figures(game):
    tables = {
        "projectiles": [{"key": "gauss", "name": "Gauss", "bonus": 4}],
        "losses": [{"low": None, "high": None, "chance": 5}],
        "levels": [{"low": None, "high": None, "level": "REP"}],
    }
    Campaign.objects.update(tables=tables)
    shot = aimed(POWER, projectile="gauss", damage=3, functions=[6, 5], repair=1)
    entry = game.hit(game.vehicle(), **shot)
    Campaign.objects.update(tables={})
    assert working(entry)[2] == "3d6 (3, typed) + 0 Power train + 4 Gauss = 7: 5/6"
    assert working(entry)[4] == "Table 9E: d6 (1, typed) + 7 = 8: REP"


def test_a_wreck_takes_losses_but_no_job_and_a_gone_vehicle_no_hit(game):
    truck = game.vehicle()
    game.do(f"vehicles/{truck.pk}/fate/", fate="wreck")
    game.hit(truck, **STEERING)
    assert (lost(game, truck), Job.objects.count()) == ({"Steering"}, 0)
    game.do(f"vehicles/{truck.pk}/fate/", fate="gone")
    assert "is gone" in game.refused(f"vehicles/{truck.pk}/hits/", **STEERING)["__all__"]


@pytest.fixture
def riders(game):
    truck = game.vehicle()
    names = ("Ada", "Bo", "Cy", "Di")
    return truck, *(game.person(name, vehicle=truck, role="passenger") for name in names)


@pytest.mark.parametrize(("seat", "hit"), [(1, ["Ada"]), (4, ["Di"]), (5, []), (40, [])])
def test_four_people_hold_the_first_four_of_forty_seats(game, riders, seat, hit):
    entry = game.hit(riders[0], **aimed(PASSENGERS, seat=seat, damage=3))
    assert f"Seat: d40 ({seat}, typed)" in working(entry)
    assert [question.person.name for question in questions(game)] == hit


def test_someone_who_is_not_aboard_holds_no_number(game, riders):
    truck, ada, *_ = riders
    game.do(f"people/{ada.pk}/aboard/", aboard=False)
    game.hit(truck, **aimed(PASSENGERS, seat=1, damage=3))
    game.hit(truck, **aimed(PASSENGERS, seat=4, damage=3))
    assert asks(game) == ["Bo is hit in Bessie, as a target behind cover: PEN 30, PF 2."]


@pytest.mark.parametrize(("system", "asked"), [(DRIVER, 1), (PASSENGERS, 0)])
def test_one_seat_or_an_empty_area_needs_no_seat_roll(game, system, asked):
    entry = game.hit(game.vehicle(), **aimed(system, seat=9, damage=3))
    assert (result(entry)["seat"], len(questions(game))) == (None, asked)


def test_a_burst_is_one_entry_whose_rounds_see_each_others_damage(game):
    truck = game.vehicle()
    dice = {
        "location": [60, 99, 60],
        "damage": [5, 3, 12],
        "functions": [1, 6, 3],
        "repair": [1, 6],
    }
    entry = game.hit(truck, projectile="small_arms", pen=9, rounds=3, dice=dice)
    assert [words for words in said(entry) if "(Small arms)" in words] == [
        "Bessie is hit in the Power train (Small arms): Motor lost.",
        "Bessie is hit in the Suspension (Small arms): Superficial.",
        "Bessie is hit in the Power train (Small arms): Cooling lost.",
    ]
    assert Job.objects.get().level == "REP"


def test_the_arc_is_asked_once_for_each_occupied_area_penetrated(game, riders):
    dice = {"location": [20, 20, 0, 70], "damage": [3] * 4}
    entry = game.hit(riders[0], projectile="small_arms", pen=9, rounds=4, dice=dice)
    assert not any(step.startswith("Seat") for step in working(entry))
    assert asks(game) == [
        "Who in the Passenger area is in the Arc of Fire?",
        "Who in the Driver compartment is in the Arc of Fire?",
    ]


def test_each_person_ticked_in_the_arc_is_open_to_attack(game, riders):
    truck, ada, _, cy, _ = riders
    game.hit(truck, **aimed(PASSENGERS, automatic=True, damage=3))
    assert offered(game, questions(game)[0]) == {"Ada", "Bo", "Cy", "Di"}
    answer(game, people=[cy, ada])
    assert asks(game) == [
        f"{name} is open to attack in Bessie, behind cover: PEN 30, PF 2." for name in ("Ada", "Cy")
    ]


def test_a_burst_that_is_stopped_asks_nothing(game, riders):
    game.hit(riders[0], **aimed(PASSENGERS, pen=2, rounds=5))
    assert asks(game) == []


@pytest.fixture
def driver(game):
    """Ada, just hit at the wheel."""
    ada = game.person(vehicle=game.vehicle(), role="driver")
    game.hit(ada.vehicle, **aimed(DRIVER, damage=3))
    return ada


def test_the_unhurt_drive_on(game, driver):
    assert said(answer(game, outcome="unhurt")) == ["Ada is unhurt."]
    assert (game.status(driver.vehicle), asks(game)) == ("ready", [])


def test_the_wounded_keep_their_seat_but_do_not_drive_until_they_recover(game, driver):
    path = f"questions/{questions(game)[0].pk}/answer/"
    assert game.refused(path, outcome="wounded") == {"days": "Say for how many days."}
    answer(game, outcome="wounded", days=3)
    assert (fresh(driver).role, game.status(driver.vehicle)) == ("driver", "no_driver")
    game.advance(3)
    assert game.status(driver.vehicle) == "ready"


def test_a_second_wound_brings_nobody_back_sooner(game, driver):
    game.hit(driver.vehicle, **aimed(DRIVER, damage=3))  # an open question blocks no hit
    answer(game, outcome="wounded", days=10)
    answer(game, outcome="wounded", days=2)
    assert fresh(driver).back_on == day(10)


def test_the_dead_leave_their_seat_and_stay_dead(game, driver):
    game.hit(driver.vehicle, **aimed(DRIVER, damage=3))
    assert said(answer(game, outcome="killed")) == ["Ada is killed in Bessie."]
    assert said(answer(game, outcome="wounded", days=2)) == ["Ada was already dead."]
    assert (fresh(driver).dead, fresh(driver).vehicle) == (True, None)


def test_a_question_is_answered_once_and_only_by_a_gm(game, driver):
    path = f"questions/{questions(game)[0].pk}/answer/"
    assert game.join().post(path, outcome="killed").status_code == 404
    game.do(path, outcome="unhurt")
    assert game.post(path, outcome="killed").status_code == 404
    assert not fresh(driver).dead


def test_a_question_about_someone_who_left_the_roster_is_dropped(game, driver):
    game.do(f"people/{driver.pk}/remove/")
    assert asks(game) == []


def test_a_design_with_no_drivers_seat_needs_no_driver(game):
    systems = [s | {"occupants": None, "seats": 0} for s in DESIGNS["living_steel"]["systems"]]
    drone = game.vehicle(design=design(game, systems=systems))
    game.hit(drone, **aimed(DRIVER, damage=3))
    assert (game.status(drone), asks(game)) == ("ready", [])


def test_a_reopened_job_keeps_a_level_raised_by_a_hit_that_found_nothing_left(game):
    truck = game.vehicle()
    job = game.damage(truck, "Passenger area: Doors", "MIN")
    game.hit(truck, projectile="he", pen=9, aim="Passenger area", dice={"damage": 18, "repair": 6})
    game.do(f"jobs/{job.pk}/cancel/")
    game.do(f"jobs/{job.pk}/reopen/")
    assert fresh(job).level == "NO_REP"
