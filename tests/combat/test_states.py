import pytest

from tests.combat.table import (
    FAIL,
    PANIC,
    PASS,
    STUN,
    aboard,
    bail_test,
    battle,
    end,
    lost,
    said,
    working,
)
from vehicles.rules.status import CALM, BattleState


@pytest.fixture
def tank(lead):
    return lead.vehicle()


def activate(lead, tank, actions, morale=PASS, **more):
    lead.do(f"vehicles/{tank.pk}/activate/", actions=actions, dice={"morale": morale}, **more)
    [words] = said(lead.last_entry)
    return words.removeprefix("Bessie "), lead.condition(tank).state.shock


@pytest.mark.parametrize(
    ("actions", "moving", "words", "shock"),
    [
        (0, True, "is Stunned, with no Action to recover.", "stunned"),
        (1, False, "recovers from Stunned and has 0 Actions left.", ""),
        (1, True, "is Stunned: it goes straight on for its full move, or stops.", "stunned"),
        (2, True, "recovers from Stunned and has 1 Action left.", ""),
    ],
)
def test_a_stunned_crew_spends_an_action_to_recover(lead, tank, actions, moving, words, shock):
    lead.hit(tank, **STUN)
    assert activate(lead, tank, actions, moving=moving) == (words, shock)
    assert working(lead.last_entry) == []


@pytest.mark.parametrize(
    ("morale", "actions", "words", "shock"),
    [
        (FAIL, 3, "is still Panicked, and halts.", "panicked"),
        (PASS, 0, "is Stunned, with no Action to recover.", "stunned"),
        (PASS, 3, "calms to Stunned, recovers and has 2 Actions left.", ""),
    ],
)
def test_a_panicked_crew_takes_its_check_when_activated(lead, tank, morale, actions, words, shock):
    assert len(working(lead.hit(tank, **PANIC))) == 1
    assert activate(lead, tank, actions, morale) == (words, shock)
    assert working(lead.last_entry)[0].startswith("Morale Check")


@pytest.mark.parametrize(("die", "repair", "can"), [(1, "stalled", "move"), (2, "jammed", "fire")])
def test_three_actions_mend_it_over_several_turns(lead, tank, die, repair, can):
    lead.hit(tank, **bail_test(die))
    lead.hit(tank, **STUN)
    assert lead.get(f"vehicles/{tank.pk}/activate/").context["form"]["repair"].value() == repair
    assert activate(lead, tank, 3, repair=repair)[0] == (
        "recovers from Stunned, spends 2 Actions on repairs (1 to go) and has 0 Actions left."
    )
    assert lead.status(tank) != "ready"
    assert activate(lead, tank, 3, repair=repair)[0] == (
        f"spends 1 Action on repairs (it can {can} again) and has 2 Actions left."
    )
    assert lead.status(tank) == "ready"


def test_a_crew_that_stays_panicked_repairs_nothing(lead, tank):
    lead.hit(tank, **bail_test(1))
    lead.hit(tank, **PANIC)
    activate(lead, tank, 3, FAIL, repair="stalled")
    assert lead.condition(tank).state.stalled == 3


def test_activation_needs_a_crew_and_at_most_three_actions(lead, tank):
    path = f"vehicles/{tank.pk}/activate/"
    assert lead.refused(path, actions=4) == {"actions": "Enter a number from 0 to 3."}
    lead.do(f"vehicles/{tank.pk}/out/")
    assert lead.refused(path, actions=2) == {"__all__": "Bessie has no crew aboard."}


@pytest.mark.parametrize("path", ["activate", "state"])
def test_living_steel_has_no_activations_or_states(game, path):
    errors = game.refused(f"vehicles/{game.vehicle().pk}/{path}/", actions=1, shock="stunned")
    assert "Flying Lead" in errors["__all__"]


def test_everyone_gets_out_and_back_in_but_for_those_who_stayed_behind(game):
    truck = game.vehicle()
    game.person("Ada", vehicle=truck, role="passenger")
    game.do(f"people/{game.person('Bo', vehicle=truck, role='passenger').pk}/aboard/", aboard=False)
    assert "Nobody has got out" in game.refused(f"vehicles/{truck.pk}/in/")["__all__"]
    game.do(f"vehicles/{truck.pk}/out/")
    assert "Nobody is aboard" in game.refused(f"vehicles/{truck.pk}/out/")["__all__"]
    game.do(f"vehicles/{truck.pk}/in/")
    assert aboard(game, truck) == ["Unnamed driver", "Ada"]


@pytest.mark.parametrize("by", ["the date moving", "the battle ending"])
def test_battle_states_lapse_but_deaths_and_losses_last(lead, tank, by):
    other = lead.vehicle("Other")
    fight = battle(lead, tank, other)
    for shot in (bail_test(1), bail_test(2), bail_test(3, pick=1), bail_test(5, pick=3), PANIC):
        lead.hit(tank, **shot)
    lead.hit(other, **bail_test(1, FAIL))
    lead.advance(1) if by == "the date moving" else end(lead, fight)
    now = lead.condition(tank)
    assert (now.state, now.quality, len(now.aboard)) == (CALM, 5, 2)
    assert (lost(lead, tank), lead.status(other)) == ({"Smoke launchers"}, "ready")


def test_the_gm_sets_any_state_by_hand_with_a_note(lead, tank):
    path = f"vehicles/{tank.pk}/state/"
    lead.edit(path, shock="stunned", jammed=2, note="Mud in the breech.")
    assert lead.condition(tank).state == BattleState("stunned", jammed=2)
    assert said(lead.last_entry) == [
        "By the GM's word, Bessie: Stunned, 2 Actions to fire again and Quality 4+. "
        "“Mud in the breech.”"
    ]
    lead.edit(path, shock="", jammed=0)
    assert lead.condition(tank).state == CALM


def test_the_gm_sets_quality_by_hand_and_the_note_is_kept(lead, tank):
    path = f"vehicles/{tank.pk}/state/"
    lead.edit(path, quality=6, note="No sleep.")
    assert lead.condition(tank).quality == 6
    assert said(lead.last_entry) == ["By the GM's word, Bessie: Quality 6+. “No sleep.”"]
    assert lead.refused(path, quality=3) == {"quality": "Its design allows 4+ to 6+."}
