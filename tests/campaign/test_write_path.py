"""The recorder, and what every change gets from `changing()`."""

import pytest

from campaign import events
from campaign.errors import Refusal
from campaign.log.change import AlreadyDone, changing
from campaign.models import Entry, Event
from combat.models import Weapon
from tests.game import fresh, snapshot
from vehicles.models import Vehicle

SHOT = {"projectile": "lase", "pen": 1}


def weapon(game, name):
    return Weapon(campaign_id=game.id, ruleset="living_steel", name=name, pen=1)


def log(change):
    change.log(events.EDITED, what="A weapon", fields=["PEN"])


@pytest.fixture
def stored(game):
    with game.changing() as change:
        change.save_all(weapon(game, name) for name in "ABC")
        log(change)
    return list(Weapon.objects.filter(campaign=game.id, name__in="ABC"))


def test_the_recorder_keeps_only_each_rows_first_values(game, stored):
    (edited, deleted, untouched), before = stored, snapshot()
    made, fleeting = weapon(game, "Made"), weapon(game, "Fleeting")
    with game.changing() as change:
        change.save(made, fleeting)
        for pen in (2, 3):
            edited.pen = deleted.pen = made.pen = pen
            change.save(edited, deleted, made, untouched)
        change.delete(deleted, fleeting)
        log(change)
    assert game.last_entry.before == {
        "combat.weapon": {
            str(made.pk): None,
            str(edited.pk): {"pen": 1},
            str(deleted.pk): before["Weapon", deleted.pk],
        }
    }
    game.undo()
    assert snapshot() == before


def test_rows_saved_together_can_change_different_fields(game, stored):
    first, second, _ = stored
    first.name, second.pen = "Z", 9
    with game.changing() as change:
        change.save(first, second)
        log(change)
    assert [(row.name, row.pen) for row in map(fresh, stored)] == [("Z", 1), ("B", 9), ("C", 1)]


def test_a_refusal_leaves_nothing_behind(game):
    before, version = snapshot(), game.campaign.version
    with pytest.raises(Refusal), game.changing() as change:
        change.save(weapon(game, "A"))
        log(change)
        raise Refusal("No.")
    assert (snapshot(), game.campaign.version) == (before, version)


def test_no_row_changes_without_an_event(game):
    with pytest.raises(AssertionError), game.changing() as change:
        change.save(weapon(game, "A"))
    assert not Weapon.objects.filter(name="A")


def test_each_entry_raises_the_version_and_doing_nothing_does_not(game):
    truck, version = game.vehicle(), game.campaign.version
    game.edit(f"vehicles/{truck.pk}/edit/")
    assert game.campaign.version == version
    game.edit(f"vehicles/{truck.pk}/edit/", name="Betsy")
    assert game.campaign.version == game.last_entry.number == version + 1


def test_events_keep_the_names_of_their_day(game):
    truck = game.vehicle()
    game.edit(f"vehicles/{truck.pk}/edit/", name="{was} <b>")
    assert game.words(vehicle_id=truck.pk) == [
        "Bessie (Test Truck) joins the roster.",
        "Bessie is now called {was} <b>.",
    ]


class TestSentTwice:
    def test_a_hit_is_recorded_once_and_the_next_form_again(self, game):
        truck = game.vehicle()
        for key in ("first", "first", "second"):
            game.hit(truck, key=key, **SHOT)
        assert Event.objects.filter(kind="round").count() == 2

    def test_a_form_filled_in_differently_or_by_another_gm_acts(self, game):
        for seat, name in [(game, "A"), (game, "B"), (game.join("co", "gm"), "A")]:
            seat.do("vehicles/new/", key="same", name=name, design=game.design)
        assert Vehicle.objects.count() == 3

    def test_a_repeat_does_not_bring_back_what_was_undone(self, game):
        game.vehicle(key="once")
        game.undo()
        game.do("vehicles/new/", name="Bessie", design=game.design, key="once")
        assert not Vehicle.objects.exists()

    def test_the_repeat_is_told_which_entry_it_was(self, game):
        with changing(game.id, game.user, "key") as change:
            log(change)
        with pytest.raises(AlreadyDone) as repeat, changing(game.id, game.user, "key"):
            pass
        assert repeat.value.entry == Entry.objects.get(key="key")


def test_a_hidden_entry_leaves_the_players_log_until_it_is_shown(game):
    player, truck = game.join(), game.vehicle()
    game.damage(truck)
    path = f"log/{game.last_entry.pk}/hide/"
    assert player.post(path, hidden=True).status_code == 403
    game.do(path, hidden=True)
    assert "loses Steering" in game.page("log/") and "Steering" not in player.page("log/")
    assert player.post(path, hidden=False).status_code == 404
    game.do(path, hidden=False)
    assert "loses Steering" in player.page("log/")
