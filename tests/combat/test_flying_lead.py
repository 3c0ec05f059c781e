from itertools import product

import pytest
from django.db import transaction

from campaign.models import Campaign
from repairs.models import Job
from tests.combat.table import (
    BREW_UP,
    FAIL,
    PANIC,
    STUN,
    aboard,
    answer,
    asks,
    bail_test,
    carrier,
    design,
    knock_out,
    lead_shot,
    lost,
    offered,
    questions,
    rig,
    said,
    working,
)
from tests.game import fresh
from vehicles.models import Design, Person
from vehicles.rules.status import CALM

# By armour, the outcome of totals 1, 2, 3...: none, shaken, bail. Any higher knocks it out.
TOTALS = [
    "",
    "-b",
    "--sbb",
    "---ssbbb",
    "----sssbbbb",
    "-----ssssbbbbb",
    "------sssssbbbbbb",
]
# By die: what a Bail Test leaves of a Test Tank. Status, functions lost, and crew aboard.
AFTER_A_BAIL_TEST = {
    1: ("no_move", "immobile", set(), 3),
    2: ("no_fire", "cannot_fire", set(), 3),
    3: ("rule_lost", "damaged", {"Night sights"}, 3),
    4: ("immobilised", "immobile", {"Mobility"}, 3),
    5: ("crew_killed", "ready", set(), 2),
    6: ("weapon_lost", "damaged", {"Machine gun"}, 3),
}


def expected(total, armour, die):
    """Outcome, effect, status, functions lost, crew aboard and shock."""
    row = "-" if total < 1 else TOTALS[armour][total - 1 : total]
    if row == "-":
        return "none", None, "ready", set(), 3, ""
    if row == "s":
        shock = "stunned" if die in (1, 3, 5) else "panicked"
        return shock, None, "ready", set(), 3, shock
    if row == "b":
        return "bail_test", *AFTER_A_BAIL_TEST[die], ""
    if die == 6:
        return "brew_up", None, "gone", set(), 0, ""
    return "knocked_out", None, "wreck", {"Hull"}, 0, ""


@pytest.mark.parametrize("armour", range(7))
def test_every_at_value_and_die_against_this_armour(lead, armour):
    tank = lead.vehicle(design=design(lead, armour=armour))
    for at_value, die in product(range(-4, 12), range(1, 7)):
        with transaction.atomic():
            entry = lead.hit(tank, **lead_shot(at_value + die, die, morale=[4, 4, 1], pick=2))
            hit, now = entry.events.get(kind="strike").data, lead.condition(tank)
            state = (now.status, {name for _, name in now.lost}, len(now.aboard), now.state.shock)
            found = (hit["outcome"], hit["effect"], *state)
            assert found == expected(at_value + die, armour, die), (at_value, die)
            assert (hit["total"], hit["lethal"]) == (at_value + die, at_value > armour + armour)
            assert len(working(entry)) >= 1 + (found[0] in ("bail_test", "knocked_out"))
            transaction.set_rollback(True)


def test_a_bail_test_shows_its_working(lead):
    entry = lead.hit(
        lead.vehicle(), ap=-1, precision=2, dice=bail_test(6, [4, 3, 5], pick=1)["dice"]
    )
    assert said(entry) == [
        "Bessie is hit: Bail Test. It loses a weapon.",
        "Bessie loses Cannon.",
        "Job opened on Bessie, Cannon: REP, 40 hours.",
    ]
    assert working(entry) == [
        "d6 (6, typed) − 1 AP + 2 precision = 7 against armour 3: doubled",
        "Morale Check (4, typed) (3, typed) (5, typed) at 4+, 2 needed: passed",
        "Picked at random: d2 (1, typed)",
    ]


@pytest.mark.parametrize(
    ("shot", "ending"),
    [
        (lead_shot(3, 3), "not beaten"),
        (STUN, "beaten on an odd die"),
        (PANIC, "beaten on an even die"),
        (bail_test(1) | {"ap": 7}, "doubled, Lethal"),
        (knock_out(), "tripled"),
        (BREW_UP, "tripled on a 6"),
    ],
)
def test_the_working_says_which_row_was_reached(lead, shot, ending):
    assert working(lead.hit(lead.vehicle(), **shot))[0].endswith(f"against armour 3: {ending}")


def test_armour_rolls_only_with_the_setting_and_lethal_stays_on_the_bare_values(lead):
    tank, shot = lead.vehicle(), {"ap": 7, "dice": {"damage": 1, "armour": 4, "morale": [6] * 3}}
    assert working(lead.hit(tank, **shot))[0].endswith("= 8 against armour 3: doubled, Lethal")
    lead.settings(armour_rolls=True)
    entry = lead.hit(tank, **shot)
    assert working(entry)[0].endswith("= 8 against armour 3 + d6 (4, typed) = 7: beaten, Lethal")
    assert said(entry)[0].startswith("Bessie is hit: Bail Test.")
    entry = lead.hit(tank, ap=6, dice={"damage": 2, "armour": 4})
    assert said(entry) == ["Bessie is hit: Panicked."]
    entry = lead.hit(tank, ap=7, dice={"damage": 1, "armour": 5})
    assert said(entry) == ["Bessie is hit: No effect."]


@pytest.mark.parametrize(
    ("strict", "morale", "stays"),
    [
        (False, [4, 4, 3], True),
        (False, [6, 3, 3], False),
        (True, [6, 6, 3], False),
        (True, [4] * 3, True),
    ],
)
def test_a_morale_check_needs_two_successes_or_all_three(lead, strict, morale, stays):
    lead.settings(strict_morale=strict)
    tank = lead.vehicle()
    lead.hit(tank, **bail_test(3, morale))
    assert bool(aboard(lead, tank)) == stays


@pytest.mark.parametrize(
    ("die", "system", "level"),
    [(3, "Smoke launchers", "MAJ"), (4, "Mobility", "MAJ"), (6, "Cannon", "REP")],
)
def test_lasting_damage_becomes_a_job(lead, die, system, level):
    lead.hit(lead.vehicle(), **bail_test(die, pick=1))
    assert list(Job.objects.values_list("system_name", "level")) == [(system, level)]


def test_the_campaigns_own_levels_are_used(lead):
    Campaign.objects.update(tables={"lasting": [{"system": "mobility", "level": "MIN"}]})
    lead.hit(lead.vehicle(), **bail_test(4))
    assert Job.objects.get().level == "MIN"


@pytest.mark.parametrize("die", [1, 2])
def test_field_repairs_open_no_job(lead, die):
    tank = lead.vehicle()
    lead.hit(tank, **bail_test(die))
    assert lead.condition(tank).state[1:3] == ((3, 0), (0, 3))[die - 1]
    assert not Job.objects.exists()


def test_a_pick_is_among_those_still_working_and_with_none_nothing_is_lost(lead):
    tank = lead.vehicle()
    lead.hit(tank, **bail_test(6, pick=1))
    assert lead.status(tank) == "damaged"
    assert len(working(lead.hit(tank, **bail_test(6, pick=1)))) == 2  # one left: no roll
    assert (lost(lead, tank), lead.status(tank)) == ({"Cannon", "Machine gun"}, "cannot_fire")
    assert said(lead.hit(tank, **bail_test(6))) == [
        "Bessie is hit: Bail Test. It has no weapon to lose."
    ]


def test_being_immobilised_twice_makes_one_loss_and_one_job(lead):
    tank = lead.vehicle()
    lead.hit(tank, **bail_test(4))
    lead.hit(tank, **bail_test(4))
    assert (len(lead.condition(tank).losses), Job.objects.count()) == (1, 1)


def test_a_jury_rigged_system_can_be_lost_again(lead):
    tank = lead.vehicle()
    lead.hit(tank, **bail_test(4))
    rig(lead, tank, "Mobility")
    lead.hit(tank, **bail_test(3))
    assert lead.status(tank) == "damaged"
    lead.hit(tank, **bail_test(4))
    assert lead.status(tank) == "immobile"


def test_the_bail_test_comes_before_the_death_that_lowers_quality(lead):
    tank = lead.vehicle()
    ada = lead.person(vehicle=tank, role="driver")
    entry = lead.hit(tank, **bail_test(5, [4, 4, 4], pick=1))
    assert said(entry)[1:] == ["Ada is killed in Bessie.", "Bessie is now Quality 5+."]
    assert (fresh(ada).dead, lead.status(tank), len(aboard(lead, tank))) == (True, "no_driver", 2)
    lead.hit(tank, **bail_test(3, [4, 4, 4]))
    assert aboard(lead, tank) == []


def test_quality_never_passes_six_and_returns_as_seats_are_filled(lead):
    tank, qualities = lead.vehicle(), []
    for _ in range(3):
        lead.hit(tank, **bail_test(5))
        qualities.append(lead.condition(tank).quality)
    for name in ("Ada", "Bo", "Cy"):
        lead.person(name, vehicle=tank)
        qualities.append(lead.condition(tank).quality)
    assert qualities == [5, 6, 6, 6, 5, 4]


def test_a_passenger_is_never_the_crew_member_killed(lead):
    mule, _ = carrier(lead, "Ada")
    assert (
        "d3 shows 1 to 3"
        in lead.refused(f"vehicles/{mule.pk}/hits/", **bail_test(5, pick=4))["dice"]
    )


def test_stunned_does_not_calm_a_panicked_crew(lead):
    tank = lead.vehicle()
    lead.hit(tank, **STUN)
    lead.hit(tank, **PANIC)
    assert said(lead.hit(tank, **STUN)) == ["Bessie is hit: Stunned. Its crew stay Panicked."]
    assert lead.condition(tank).state.shock == "panicked"


def test_panic_ends_with_the_last_of_the_crew(lead):
    bike = lead.vehicle(design=design(lead, crew=1))
    lead.hit(bike, **PANIC)
    entry = lead.hit(bike, **bail_test(5, FAIL))
    assert not any("bail out" in words for words in said(entry))
    lead.person(vehicle=bike)
    lead.hit(bike, **PANIC)
    lead.hit(bike, **bail_test(5))
    assert lead.condition(bike).state == CALM


def test_a_crew_that_fails_bails_out_and_can_get_back_in(lead):
    tank = lead.vehicle()
    lead.hit(tank, **PANIC)
    assert said(lead.hit(tank, **bail_test(3, FAIL)))[-1] == (
        "The crew of Bessie bail out, and it halts."
    )
    assert (aboard(lead, tank), lead.status(tank)) == ([], "no_driver")
    lead.do(f"vehicles/{tank.pk}/in/")
    assert (len(aboard(lead, tank)), lead.condition(tank).state) == (3, CALM)


def test_with_no_crew_aboard_only_the_damage_counts(lead):
    tank = lead.vehicle()
    lead.do(f"vehicles/{tank.pk}/out/")
    assert said(lead.hit(tank, **PANIC)) == [
        "Bessie is hit: Panicked. With no crew aboard, nothing comes of it."
    ]
    assert len(working(lead.hit(tank, **bail_test(4, FAIL)))) == 1
    assert said(lead.hit(tank, **bail_test(5))) == [
        "Bessie is hit: Bail Test. No crew is aboard to be killed."
    ]
    now = lead.condition(tank)
    assert (now.state, now.quality, now.status) == (CALM, 4, "immobile")
    lead.hit(tank, **knock_out(FAIL))
    assert (lead.status(tank), asks(lead)) == ("wreck", [])


def test_after_a_bail_test_passengers_may_get_off(lead):
    mule, ada, _ = carrier(lead, "Ada", "Bo")
    lead.hit(mule, **bail_test(3, FAIL))
    assert (aboard(lead, mule), offered(lead, questions(lead)[0])) == (["Ada", "Bo"], {"Ada", "Bo"})
    answer(lead, people=[ada])
    assert (aboard(lead, mule), asks(lead)) == (["Bo"], [])


def test_who_gets_off_is_asked_once_and_not_when_all_must(lead):
    mule, _ = carrier(lead, "Ada")
    lead.hit(mule, **bail_test(3))
    lead.hit(mule, **bail_test(4))
    assert asks(lead) == ["Which passengers and riders get off?"]
    lead.hit(mule, **knock_out())
    assert asks(lead) == []


def test_knocked_out_is_a_wreck_with_a_job_on_its_hull(lead):
    mule, _ = carrier(lead, "Ada")
    lead.hit(mule, **bail_test(1))
    entry = lead.hit(mule, **knock_out())
    assert said(entry)[-2:] == ["The crew of Mule stand beside it.", "Passengers get off Mule."]
    assert (lead.status(mule), aboard(lead, mule), asks(lead)) == ("wreck", [], [])
    job = Job.objects.get()
    assert (job.system_name, job.level) == ("Hull", "REP")
    lead.advance(1)
    lead.do(f"jobs/{job.pk}/finish/")
    assert lead.status(mule) == "ready"


def test_the_gm_says_what_becomes_of_a_knocked_out_crew_that_fails(lead):
    mule, _ = carrier(lead, "Ada")
    lead.hit(mule, **knock_out(FAIL))
    crew = ("Unnamed driver", "Unnamed crew", "Unnamed crew 2")
    assert asks(lead) == [f"{name} fails to get clear of Mule." for name in crew]


def test_a_brew_up_kills_the_crew_aboard_and_leaves_nothing_to_salvage(lead):
    tank = lead.vehicle()
    ada, bo = (lead.person(name, vehicle=tank, role="crew") for name in ("Ada", "Bo"))
    lead.do(f"people/{bo.pk}/aboard/", aboard=False)
    lead.hit(tank, **bail_test(4))
    lead.hit(tank, **BREW_UP)
    assert (fresh(ada).dead, fresh(bo).dead, Person.objects.filter(dead=True).count()) == (
        True,
        False,
        2,
    )
    assert (lead.status(tank), lead.condition(tank).state.burning) == ("gone", True)
    assert Job.objects.get().state == "cancelled"
    assert "gone" in lead.refused(f"vehicles/{tank.pk}/strip/", system="Cannon")["__all__"]


def test_passengers_take_a_c5_hit_and_only_those_outside_a_c2(lead):
    mule, _, bo = carrier(lead, "Ada", "Bo")
    lead.do(f"people/{bo.pk}/aboard/", aboard=False)
    lead.person("Cy", vehicle=lead.vehicle())
    lead.person("Di")
    lead.hit(mule, **BREW_UP)
    assert asks(lead) == [
        "Ada takes a C5 hit as Mule Brews Up.",
        "Who is within Short of the Brew Up?",
    ]
    answer(lead, outcome="unhurt")
    assert offered(lead, questions(lead)[0]) == {"Bo", "Di"}
    answer(lead, people=[bo])
    assert asks(lead) == ["Bo takes a C2 hit as Mule Brews Up."]


def test_players_learn_that_an_enemys_brew_up_killed_one_of_theirs(lead):
    enemy, ada = lead.vehicle("Tiger", side=lead.opposition), lead.person()
    lead.hit(enemy, **BREW_UP)
    answer(lead, people=[ada])
    answer(lead, outcome="killed")
    page = lead.join().page("log/")
    assert "Ada is killed." in page
    assert "Tiger" not in page


def test_quality_set_by_hand_stays_when_someone_takes_a_seat(lead):
    tank = lead.vehicle()
    lead.do(f"vehicles/{tank.pk}/state/", quality=6)
    lead.person(vehicle=tank, role="crew")
    assert lead.condition(tank).quality == 6


def test_a_vehicle_with_no_weapons_never_has_the_status_cannot_fire(lead):
    truck = lead.vehicle(design=Design.objects.get(campaign=lead.id, name="Truck"))
    lead.do(f"vehicles/{truck.pk}/state/", jammed=3)
    assert lead.status(truck) == "ready"
