import pytest
from django.utils.html import strip_tags

from campaign.models import Campaign, Entry
from combat.forms.shot import ShotForm
from combat.queries.odds import shot_odds
from tests.combat.table import bail_test, rig
from tests.combat.test_odds_rules import OWN_TABLES

SMALL_ARMS = {"projectile": "small_arms", "pen": 5}


def shown(game, vehicle, **shot):
    page = game.page(f"vehicles/{vehicle.pk}/odds/", **shot)
    return " ".join(strip_tags(page.replace("><", "> <")).split())


def values(game, vehicle, **shot):
    form = ShotForm(game.member, vehicle, shot)
    assert form.is_valid(), form.errors
    return shot_odds(form)


def test_living_steel_odds_are_drawn_and_nothing_is_recorded(game):
    truck, entries = game.vehicle(), Entry.objects.count()
    page = shown(game, truck, **SMALL_ARMS)
    assert "for 1 round on target Penetrates 75% Occupant hit 15% Immobile 9%" in page
    assert "Driver compartment Nonessential electronics, Steering, Brakes 4%" in page
    assert "Power train" not in page  # its PF stops the round
    assert "Immobile within 53% by round 8, 85% by round 20" in page
    assert Entry.objects.count() == entries


def test_the_odds_are_for_the_whole_burst(game):
    truck = game.vehicle()
    odds = values(game, truck, **SMALL_ARMS, rounds=3)
    assert odds["penetration"] == 1 - 0.25**3
    assert odds["immobile"] == odds["immobile_within"][2]
    assert len(odds["immobile_within"]) == 20
    assert "Occupants exposed 39%" in shown(game, truck, **SMALL_ARMS, rounds=3)


def test_table_9e_is_marked_as_a_stand_in_until_the_gm_gives_their_own(game):
    truck = game.vehicle()
    assert "Stand-in" in shown(game, truck, **SMALL_ARMS)
    Campaign.objects.update(tables=OWN_TABLES)
    page = shown(game, truck, **SMALL_ARMS)
    assert "Stand-in" not in page
    assert " REP 0% No REP" in page


def test_a_lost_function_is_not_at_risk_but_its_jury_rig_is(game):
    truck, shot = game.vehicle(), SMALL_ARMS | {"aim": "Driver compartment"}

    def steering():
        [row] = [f for f in values(game, truck, **shot)["functions"] if f["function"] == "Steering"]
        return row["state"], row["chance"]

    game.damage(truck)
    assert steering() == ("lost", 0)
    assert "It is already immobile." in shown(game, truck, **shot)
    rig(game, truck, "Steering")
    assert steering() == ("rigged", 1)
    assert "The jury-rig on Steering 100%" in shown(game, truck, **shot)


@pytest.mark.parametrize(
    ("shot", "words"),
    [
        ({}, "Give the Projectile and PEN to see the odds."),
        ({"projectile": "he"}, "Give the PEN to see the odds."),
        (SMALL_ARMS | {"rounds": 101}, "Rounds that hit: Enter a number from 1 to 100."),
        (SMALL_ARMS | {"pen": 2}, "The armour stops this shot."),
        (SMALL_ARMS | {"aim": "Passenger area"}, "No number of these rounds can stop it."),
    ],
)
def test_it_says_what_is_wanting(game, shot, words):
    assert words in shown(game, game.vehicle(), **shot)


def test_flying_lead_odds_follow_the_settings_and_the_crew(lead):
    tank = lead.vehicle()
    page = shown(lead, tank, ap=2, precision=1)
    assert "No effect 0% Stunned 17% Panicked 17% Bail Test 50% Knocked Out 0% Brew Up 17%" in page
    assert "Special rule lost 17% Immobilised 17% Crew member killed 17%" in page
    assert "the crew pass 50% of Morale Checks" in page

    lead.hit(tank, **bail_test(5))
    assert "At Quality 5+, the crew pass 26%" in shown(lead, tank, ap=3)
    lead.settings(armour_rolls=True)
    lead.do(f"vehicles/{tank.pk}/out/")
    page = shown(lead, tank, ap=3)
    assert "armour 3 + d6 No effect 58%" in page
    assert "No crew is aboard" in page


def test_only_a_gm_sees_the_odds(game):
    seen, hidden = game.vehicle(), game.vehicle("Ghost", hidden=True)
    player = game.join()
    assert player.get(f"vehicles/{seen.pk}/odds/").status_code == 403
    assert player.get(f"vehicles/{hidden.pk}/odds/").status_code == 404
    assert game.outsider().get(f"vehicles/{seen.pk}/odds/").status_code == 404
