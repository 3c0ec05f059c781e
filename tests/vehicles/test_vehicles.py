"""Adding, copying and editing vehicles, and their status."""

import pytest

from campaign import limits
from tests.game import Game, fresh
from vehicles.models import Loss, Person, Vehicle


def test_status_is_the_first_that_fits(lead):
    tank = lead.vehicle()
    assert lead.status(tank) == "ready"
    lead.damage(tank, "Cannon: Cannon")
    assert lead.status(tank) == "damaged"
    lead.do(f"people/{Person.objects.get(role='driver').pk}/health/", health="killed")
    assert lead.status(tank) == "no_driver"
    for lost, status in [("Machine gun", "cannot_fire"), ("Mobility", "immobile")]:
        lead.damage(tank, f"{lost}: {lost}")
        assert lead.status(tank) == status
    for fate in ("wreck", "gone"):
        lead.do(f"vehicles/{tank.pk}/fate/", fate=fate)
        assert lead.status(tank) == fate


def test_a_critical_loss_disables_its_system_without_destroying_the_rest(game):
    truck = game.vehicle()
    game.damage(truck, "Power train: Motor")
    assert (game.status(truck), Loss.objects.count()) == ("immobile", 1)
    assert game.words(kind="lost")[0].endswith("The whole system is disabled.")


def test_several_are_numbered_past_the_names_in_use(game):
    game.vehicle("Truck 2")
    game.vehicle("Truck", how_many=3)
    names = Vehicle.objects.order_by("id").values_list("name", flat=True)
    assert list(names) == ["Truck 2", "Truck 1", "Truck 3", "Truck 4"]
    assert set(Vehicle.objects.values_list("side", flat=True)) == {game.party.pk}


@pytest.mark.parametrize(
    "data", [{"name": ""}, {"how_many": 0}, {"how_many": limits.VEHICLES_AT_ONCE + 1}]
)
def test_a_bad_vehicle_is_refused_by_name(game, data):
    errors = game.refused("vehicles/new/", **{"name": "Truck", "design": game.design} | data)
    assert errors.keys() == data.keys()


def test_another_campaigns_design_and_side_are_refused(game):
    other = Game(gm="other")
    errors = game.refused("vehicles/new/", name="Truck", design=other.design, side=other.party)
    assert errors.keys() == {"design", "side"}


@pytest.mark.parametrize("limit", ["VEHICLES", "PEOPLE"])
def test_a_full_roster_refuses_more(game, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)
    errors = game.refused("vehicles/new/", name="Truck", design=game.design, how_many=3)
    assert "at most 2" in str(errors) and not Vehicle.objects.exists()


def test_a_copy_is_undamaged_and_goes_its_own_way(game):
    truck = game.vehicle(hidden=True)
    game.person(vehicle=truck)
    game.damage(truck)
    game.do(f"vehicles/{truck.pk}/copy/", name="Twin")
    twin = Vehicle.objects.get(name="Twin")
    assert (game.status(twin), twin.hidden) == ("ready", True)
    game.do(f"vehicles/{twin.pk}/remove/")
    assert [person.name for person in game.condition(truck).people] == ["Ada"]
    assert game.post(f"vehicles/{twin.pk}/copy/", name="Again").status_code == 404


class TestEditing:
    @pytest.fixture
    def player(self, game):
        player, self.truck = game.join(), game.vehicle()
        self.path = f"vehicles/{self.truck.pk}/edit/"
        game.edit(self.path, player=player.member)
        return player

    def as_opened(self, seat):
        """What a browser would send back, untouched."""
        form = seat.get(self.path).context["form"]
        return {name: f.value() for f in form for name in (f.html_name, f.html_initial_name)}

    def test_a_form_left_open_undoes_nobody_elses_work(self, game, player):
        opened = self.as_opened(player)
        game.hit(self.truck, projectile="he", pen=9, aim="Power train", dice={"damage": 18})
        game.edit(self.path, notes="Smells of fuel")
        player.do(self.path, **opened | {"name": "Betsy"})
        truck = fresh(self.truck)
        assert (truck.name, truck.notes) == ("Betsy", "Smells of fuel")
        assert game.status(truck) == "immobile"

    def test_its_player_changes_only_the_name_and_notes(self, game, player):
        player.do(self.path, name="Betsy", hidden=True, away=True, side=game.opposition)
        truck = fresh(self.truck)
        assert (truck.name, truck.hidden, truck.away, truck.side) == (
            "Betsy",
            False,
            False,
            game.party,
        )
        assert game.last_entry.actor_name == "player"

    def test_nobody_else_edits_it(self, game, player):
        assert game.join("mate").post(self.path, name="Mine").status_code == 403
        for seat in (game.join("rival", side=game.opposition), game.outsider()):
            assert seat.post(self.path, name="Mine").status_code == 404

    def test_its_player_must_be_on_its_side(self, game, player):
        rival = game.join("rival", side=game.opposition)
        assert "player" in game.refused(
            self.path, **self.as_opened(game) | {"player": rival.member}
        )
        game.edit(self.path, side=game.opposition)
        assert fresh(self.truck).player is None
