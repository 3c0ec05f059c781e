import pytest

from campaign import limits
from campaign.models import Event
from combat.forms.battles import EndBattle, StartBattle
from combat.models import Battle
from repairs.models import Job
from tests.combat.table import (
    BREW_UP,
    FAIL,
    STEERING,
    aimed,
    answer,
    asks,
    bail_test,
    battle,
    carrier,
    end,
    knock_out,
)
from tests.game import fresh, snapshot
from vehicles.models import Person, Vehicle


def enemies(game):
    return list(Vehicle.listed_for(game.member).filter(side=game.opposition).order_by("id"))


def test_a_battle_starts_with_the_party_and_crewed_throwaways_in_one_entry(game):
    truck = game.vehicle()
    before = snapshot()
    fight = battle(game, truck, enemies=4)
    assert [enemy.name for enemy in enemies(game)] == [f"Test Truck {n}" for n in (1, 2, 3, 4)]
    assert {game.status(enemy) for enemy in enemies(game)} == {"ready"}
    assert (fight.name, fight.combatants.count()) == ("Battle 1", 5)
    game.undo()
    assert snapshot() == before


def test_reinforcements_are_numbered_on(game):
    fight, truck = battle(game, enemies=1), game.vehicle()
    game.do(f"battles/{fight.pk}/join/", vehicles=[truck], design=[game.design], count=[1])
    names = {combatant.vehicle.name for combatant in fight.combatants.all()}
    assert names == {"Test Truck 1", "Test Truck 2", "Bessie"}


def test_a_vehicle_fights_one_battle_at_a_time(game):
    truck = game.vehicle()
    fight = battle(game, truck, name="The bridge")
    errors = game.refused("battles/new/", vehicles=[truck])
    assert errors == {"vehicles": "Bessie is already in The bridge."}
    end(game, fight)
    assert battle(game, truck).name == "Battle 2"


def test_a_battle_needs_someone_and_has_a_limit(game):
    assert "at least one" in game.refused("battles/new/")["__all__"]
    assert (
        "from 1 to 100" in game.refused("battles/new/", design=[game.design], count=[0])["enemies"]
    )
    errors = game.refused("battles/new/", design=[game.design] * 3, count=[100] * 3)
    assert f"at most {limits.COMBATANTS}" in errors["__all__"]
    assert not Battle.objects.exists()


@pytest.mark.parametrize("sent", ["trucks", 4, {"design": 1}, [4], [{}], [{"design": []}]])
def test_misshapen_enemies_are_refused_by_name(game, sent):
    assert list(StartBattle(game.member, game.campaign, {"enemies": sent}).errors) == ["enemies"]


def test_misshapen_endings_are_refused_by_name(game):
    truck = game.vehicle()
    fight, key = battle(game, truck), str(truck.pk)
    own_side = f"captured:{game.party.pk}"
    for sent in ("kept", ["kept"], {key: ["kept"]}, {key: "sold"}, {"0": "kept"}, {key: own_side}):
        assert list(EndBattle(game.member, fight, {"endings": sent}).errors) == ["endings"]


def test_hits_and_their_answers_are_filed_under_the_battle(game):
    truck, other = game.vehicle(), game.vehicle("Elsewhere")
    fight = battle(game, truck)
    ours = [game.hit(truck, **STEERING), answer(game, outcome="killed")]
    assert {event.battle_id for event in Event.objects.filter(entry__in=ours)} == {fight.pk}
    assert {event.battle_id for event in game.hit(other, **STEERING).events.all()} == {None}


def test_throwaways_leave_the_roster_with_their_jobs_crew_and_questions(lead):
    fight = battle(lead, lead.vehicle(), enemies=3)
    first, second, third = enemies(lead)
    lead.hit(first, **bail_test(5))
    lead.hit(second, **knock_out(FAIL))
    lead.hit(third, **BREW_UP)
    end(lead, fight)
    assert enemies(lead) == []
    assert not Person.listed_for(lead.member).filter(side=lead.opposition).exists()
    assert not Job.objects.filter(state="open").exists()
    assert asks(lead) == []


def test_a_wound_is_still_asked_after_the_battle_but_not_who_gets_off(lead):
    mule, _ = carrier(lead, "Ada")
    tank = lead.vehicle()
    fight = battle(lead, mule, tank)
    lead.hit(mule, **bail_test(3))
    lead.hit(tank, **knock_out(FAIL))
    end(lead, fight)
    assert [words.endswith("get clear of Bessie.") for words in asks(lead)] == [True] * 3


def test_a_kept_throwaway_stays_with_its_side_crew_and_jobs(game):
    fight = battle(game, enemies=1)
    [enemy] = enemies(game)
    game.hit(enemy, **STEERING)
    end(game, fight, {enemy: "kept"})
    job = Job.objects.get()
    assert (enemies(game), len(game.condition(enemy).people)) == ([enemy], 1)
    assert (job.side, job.state, job.held) == (game.opposition, "open", False)


def test_a_captured_vehicle_changes_side_with_empty_seats_and_jobs_on_hold(game):
    fight = battle(game, game.vehicle(), enemies=1)
    [enemy] = enemies(game)
    game.hit(enemy, **STEERING)
    before = snapshot()
    end(game, fight, {enemy: f"captured:{game.party.pk}"})
    job = Job.objects.get()
    assert (fresh(enemy).side, game.condition(enemy).people) == (game.party, [])
    assert (job.side, job.held) == (game.party, True)
    game.undo()
    assert snapshot() == before


def test_an_abandoned_vehicle_is_gone_and_its_people_walk_home(lead):
    tank = lead.vehicle()
    ada, fight = lead.person(vehicle=tank), battle(lead, tank)
    lead.hit(tank, **knock_out())
    end(lead, fight, {tank: "abandoned"})
    assert (lead.status(tank), Job.objects.get().state) == ("gone", "cancelled")
    assert (fresh(ada).vehicle, fresh(ada).fit, fresh(ada).removed) == (None, True, False)
    assert fight.combatants.get().status == "wreck"


def test_a_vehicle_that_brewed_up_cannot_be_captured(lead):
    fight = battle(lead, enemies=1)
    [enemy] = enemies(lead)
    lead.hit(enemy, **BREW_UP)
    path = f"battles/{fight.pk}/end/"
    assert "Captured by" not in lead.page(path)
    errors = lead.refused(path, **{f"ending-{enemy.pk}": f"captured:{lead.party.pk}"})
    assert "nothing to capture" in errors["__all__"]
    assert not fresh(fight).ended


def test_a_battle_ends_once_though_a_vehicle_left_the_roster_during_it(game):
    truck = game.vehicle()
    fight = battle(game, truck)
    game.do(f"vehicles/{truck.pk}/remove/")
    end(game, fight)
    for step in ("end", "join"):
        assert game.refused(f"battles/{fight.pk}/{step}/") == {"__all__": "Battle 1 is over."}


def test_a_player_runs_no_part_of_a_battle(game):
    truck = game.vehicle()
    fight, player, outsider = battle(game, truck), game.join(), game.outsider()
    entry = game.hit(truck, **aimed("Power train", damage=3))
    paths = ["battles/new/", "weapons/new/", f"log/{entry.pk}/put-right/"]
    paths += [f"battles/{fight.pk}/{step}/" for step in ("join", "edit", "end")]
    steps = ("hits", "hits/again", "out", "in", "activate", "state")
    for path in paths + [f"vehicles/{truck.pk}/{step}/" for step in steps]:
        assert (player.post(path).status_code, outsider.post(path).status_code) == (403, 404), path
