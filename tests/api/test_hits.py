import json
from pathlib import Path

import pytest

from tests.api.caller import Caller
from tests.game import DESIGNS, Game

CASES = json.loads(Path(__file__).with_name("hits.json").read_text())


@pytest.mark.parametrize(
    ("ruleset", "case"),
    [pytest.param(game, case, id=case["about"]) for game in CASES for case in CASES[game]],
)
def test_a_hit_comes_out_as_the_rules_say(db, ruleset, case):
    api = Caller(Game())
    campaign = api.create("/campaigns/", name="Cases", ruleset=ruleset, date="2349-03-01")
    api.base = f"/api/v1/campaigns/{campaign['id']}/"
    design = api.create("designs/", **DESIGNS[ruleset])
    vehicle = api.create("vehicles/", name="Target", design=design["id"])

    hit = api.create(f"vehicles/{vehicle['id']}/hits/", **case["shot"])

    assert {name: hit["result"][name] for name in case["result"]} == case["result"]
    assert api.list("log/")[0]["id"] == hit["entry"]


def test_the_loop_runs_from_hit_to_ready(game, api):
    truck = api.create("vehicles/", name="Bessie", design=game.design)["id"]
    api.create("people/", name="Rosa", repair_skill=6)
    api.create(f"vehicles/{truck}/hits/", **CASES["living_steel"][0]["shot"])

    hurt = api.get(f"vehicles/{truck}/")
    assert hurt["status"] == "immobile"
    assert hurt["functions_lost"] == [{"system": "Driver compartment", "function": "Steering"}]
    assert hurt["moves_on"]["best"] == "2349-03-02"
    [job] = api.list("jobs/")
    assert job | {"vehicle": truck, "level": "MIN", "state": "open", "hours_left": 4} == job

    assert api.post("advance/", days=1, from_date="2349-03-01")["date"] == "2349-03-02"
    assert api.refused("advance/", 409, days=1, from_date="2349-03-01")["date"] == "2349-03-02"
    assert api.get(f"vehicles/{truck}/")["status"] == "ready"
    assert api.list("jobs/")[0]["state"] == "done"


@pytest.mark.parametrize(
    "dice", [{"damage": 19}, {"location": 100}, {"functions": [7]}, {"damage": "9"}, {"d": 1}, [1]]
)
def test_a_roll_that_the_dice_cannot_show_is_refused(game, api, dice):
    hits = f"vehicles/{game.vehicle().pk}/hits/"
    assert list(api.refused(hits, projectile="lase", pen=12, dice=dice)) == ["dice"]


def test_odds_are_chances_for_each_function(game, api):
    path = f"vehicles/{game.vehicle().pk}/odds/"
    odds = api.get(path, projectile="he", pen=30, aim="Power train")
    chances = {(one["system"], one["function"]): one["chance"] for one in odds["functions"]}
    assert chances["Driver compartment", "Steering"] == 0
    # 3d6 + 10: a sum of 13, 14-15, 16-17, and 18 or more.
    assert chances["Power train", "Motor"] == pytest.approx((3 + 9 * 4 + 25 * 5 + 181 * 6) / 1296)
    assert list(api.get(path, 400, projectile="he", pen="thick")) == ["pen"]


def test_flying_lead_odds_are_by_outcome(lead):
    odds = Caller(lead).get(f"vehicles/{lead.vehicle().pk}/odds/", ap=3, precision=0)
    assert odds["outcomes"]["brew_up"] == pytest.approx(1 / 6)
    assert sum(odds["outcomes"].values()) == pytest.approx(1)
