import pytest

from campaign.models import Entry
from tests.combat.table import PANIC, STEERING, aimed, bail_test, battle, lost, working
from tests.game import snapshot

LASE = {"projectile": "lase", "pen": 12}


class Asking:
    """A form answered one roll at a time, as its page does it."""

    def __init__(self, game, path, **figures):
        self.game, self.path, self.before = game, path, snapshot()
        self.entries = Entry.objects.count()
        self.response = game.post(path, ask="true", **figures)

    @property
    def form(self):
        return self.response.context["form"]

    def roll(self, value, ask="true"):
        """Give the roll that is asked for. Returns how it was asked."""
        assert (snapshot(), Entry.objects.count()) == (self.before, self.entries)
        die = self.form.needed.die
        self.response = self.game.post(self.path, **self.form.carried, roll=value, ask=ask)
        return f"{die.label}: {die.notation}"

    @property
    def recorded(self):
        return self.response.status_code == 302 and Entry.objects.count() == self.entries + 1


def hitting(game, vehicle, **figures):
    return Asking(game, f"vehicles/{vehicle.pk}/hits/", **figures)


def test_table_dice_are_asked_one_at_a_time_and_recorded_with_the_last(game):
    truck = game.vehicle()
    asking = hitting(game, truck, **LASE, note="Pulls left.")
    assert [asking.roll(value) for value in ("00", 9, 4, 1, 2, 3)] == [
        "Hit location: 00-99",
        "Damage to Driver compartment: 3d6",
        "Nonessential electronics (lost on 1 or less): d6",
        "Steering (lost on 1 or less): d6",
        "Brakes (lost on 1 or less): d6",
        "Damage level (Table 9E): d6",
    ]
    assert asking.recorded
    assert [(x.function, x.notes) for x in game.condition(truck).losses] == [
        ("Steering", "Pulls left.")
    ]
    assert str(working(game.last_entry)).count("typed") == 6


def test_only_the_rolls_that_the_hit_needs_are_asked(game):
    truck = game.vehicle()
    game.person(vehicle=truck, role="passenger")
    assert hitting(game, truck, projectile="lase", pen=1, aim="Power train").recorded
    asking = hitting(game, truck, **LASE)
    asked = [asking.roll(value) for value in (20, 40, 3)]
    assert asked[1:] == ["Seat in Passenger area: d40", "Damage to Passenger area: 3d6"]
    assert asking.recorded


def test_a_blank_roll_is_the_sites_and_is_not_made_twice(game):
    asking = hitting(game, game.vehicle(), projectile="he", pen=30)
    asking.roll("")
    [(_, location)] = asking.form.needed.so_far
    asking.roll(18)
    asking.roll(1)
    assert asking.recorded
    assert working(game.last_entry)[0].startswith(f"Location ({location.value:02}):")


def test_the_site_can_roll_the_rest(game):
    asking = hitting(game, game.vehicle(), **LASE)
    asking.roll(70)
    asking.roll(15, ask="")
    assert asking.recorded
    assert str(working(game.last_entry)).count("typed") == 2


@pytest.mark.parametrize("ask", ["true", ""])
@pytest.mark.parametrize(
    ("value", "error"),
    [(19, "3d6 shows 3 to 18, not 19."), ("nine", "whole number"), ("9" * 5000, "whole number")],
    ids=["impossible", "a word", "huge"],
)
def test_a_bad_roll_is_asked_again_and_the_earlier_ones_stand(game, value, error, ask):
    asking = hitting(game, game.vehicle(), **LASE)
    asking.roll(70)
    asking.roll(value, ask)
    assert error in asking.form.errors["roll"][0]
    assert asking.roll(3) == "Damage to Power train: 3d6"
    assert asking.recorded


def test_flying_lead_asks_for_each_of_its_dice(lead):
    lead.settings(armour_rolls=True)
    tank = lead.vehicle()
    asking = hitting(lead, tank, ap=3)
    assert [asking.roll(value) for value in (6, 1, 4, 4, 1, 2)] == [
        "Damage: d6",
        "Armour: d6",
        *(f"Morale Check, die {n} of 3 (needs 4+): d6" for n in (1, 2, 3)),
        "Which (1 Cannon, 2 Machine gun): d2",
    ]
    assert lost(lead, tank) == {"Machine gun"}


def test_a_panicked_crews_check_can_be_rolled_at_the_table(lead):
    tank = lead.vehicle()
    lead.hit(tank, **PANIC)
    asking = Asking(lead, f"vehicles/{tank.pk}/activate/", actions=1, moving="on")
    for value in (4, 5, 1):
        asking.roll(value)
    assert asking.recorded
    assert lead.condition(tank).state.shock == "stunned"


@pytest.mark.parametrize(
    ("dice", "error"),
    [
        ({"damage": 19}, "damage: Damage: 3d6 shows 3 to 18, not 19."),
        ({"damage": 2}, "damage: "),
        ({"location": 100}, "location: "),
        ({"functions": [1, 7]}, "functions: "),
        ({"repair": 0}, "repair: "),
        ({"seat": 41}, "seat: Seat in Passenger area: d40 shows 1 to 40, not 41."),
        ({"seat": 0}, "seat: "),
        ({"damage": 9.5}, "damage: a roll is a whole number."),
        ({"damage": True}, "damage: a roll is a whole number."),
        ({"damgae": [1]}, "damgae: the rolls are location, seat, damage, functions, repair."),
        ("[9]", "Give the dice by name."),
    ],
)
def test_an_impossible_die_is_refused_by_name(game, dice, error):
    truck = game.vehicle()
    game.person(vehicle=truck, role="passenger")
    errors = game.refused(f"vehicles/{truck.pk}/hits/", **aimed("Passenger area") | {"dice": dice})
    assert errors["dice"].startswith(error)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("pen", -1),
        ("pen", "nan"),
        ("pen", ""),
        ("projectile", "rock"),
        ("aim", "Turret"),
        ("rounds", 0),
        ("rounds", 101),
        ("penetration", "maybe"),
        ("firer", 0),
    ],
)
def test_a_living_steel_figure_out_of_range_is_refused_by_name(game, field, value):
    errors = game.refused(f"vehicles/{game.vehicle().pk}/hits/", **STEERING | {field: value})
    assert list(errors) == [field]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("ap", -5),
        ("ap", 9),
        ("ap", ""),
        ("precision", -1),
        ("precision", 4),
        ("dice", {"damage": 7}),
    ],
)
def test_a_flying_lead_figure_out_of_range_is_refused_by_name(lead, field, value):
    errors = lead.refused(f"vehicles/{lead.vehicle().pk}/hits/", **bail_test(1) | {field: value})
    assert list(errors) == [field]


def test_a_refusal_keeps_what_was_typed(game):
    shot = {"projectile": "heat", "pen": 42.5, "rounds": 500, "note": "From the ridge."}
    page = game.post(f"vehicles/{game.vehicle().pk}/hits/", **shot).content.decode()
    for kept in ('value="heat" selected', 'value="42.5"', 'value="500"', "From the ridge."):
        assert kept in page


def test_a_hit_form_sent_twice_records_one_hit(game):
    truck = game.vehicle()
    first = game.hit(truck, **LASE, key="drawn once")
    assert game.hit(truck, **LASE, key="drawn once") == first
    assert game.hit(truck, **LASE, key="drawn again") != first


@pytest.mark.parametrize(
    ("fixture", "shot"),
    [("game", STEERING), ("lead", bail_test(4))],
    ids=["living_steel", "flying_lead"],
)
def test_a_hit_with_its_job_takes_few_queries(
    request, django_assert_max_num_queries, fixture, shot
):
    game = request.getfixturevalue(fixture)
    vehicle = game.vehicle()
    battle(game, vehicle, enemies=10)
    with django_assert_max_num_queries(24):
        game.do(f"vehicles/{vehicle.pk}/hits/", **shot, key="once")
    assert game.status(vehicle) == "immobile"


def test_the_other_games_dice_are_ignored(game):
    entry = game.hit(game.vehicle(), **aimed("Passenger area") | {"dice": {"morale": [1, 1, 1]}})
    assert entry.events.filter(kind="round").exists()
