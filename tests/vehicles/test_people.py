"""Seats, health, and what they do to a vehicle's status."""

import pytest

from campaign import limits
from tests.game import day, fresh
from vehicles.models import Person


def seats(game, vehicle):
    return [(person.name, person.role) for person in game.condition(vehicle).seated]


def health(game, person, state, **more):
    game.do(f"people/{person.pk}/health/", health=state, **more)


def test_a_new_vehicle_has_unnamed_crew_and_no_passengers(game, lead):
    assert seats(game, game.vehicle()) == [("Unnamed driver", "driver")]
    assert [role for _, role in seats(lead, lead.vehicle())] == ["driver", "crew", "crew"]


def test_named_people_replace_unnamed_crew_until_the_seats_are_full(lead):
    tank = lead.vehicle()
    for name in "ABC":
        lead.person(name, vehicle=tank)
    assert seats(lead, tank) == [("A", "driver"), ("B", "crew"), ("C", "crew")]
    assert Person.objects.filter(removed=False).count() == 3
    errors = lead.refused("people/new/", name="D", vehicle=tank)
    assert (errors, Person.objects.filter(name="D").count()) == (
        {"role": "Bessie has no free seat."},
        0,
    )


def test_an_empty_seat_is_taken_first_and_then_a_wounded_unnamed_crewmans(lead):
    tank = lead.vehicle()
    _, dead, other = lead.condition(tank).seated
    health(lead, dead, "killed")
    lead.person("A", vehicle=tank, role="crew")
    assert fresh(other).vehicle == tank

    tank = lead.vehicle("Second")
    _, wounded, fit = lead.condition(tank).seated
    health(lead, wounded, "wounded", days=3)
    lead.person("B", vehicle=tank, role="crew")
    assert (fresh(wounded).removed, fresh(fit).removed) == (True, False)


def test_a_seat_belongs_to_a_system(game):
    truck = game.vehicle()
    game.do(f"vehicles/{truck.pk}/seats/", name="Ada", system="Passenger area")
    ada = Person.objects.get(name="Ada")
    assert (ada.role, ada.system.name) == ("passenger", "Passenger area")
    errors = game.refused(f"vehicles/{truck.pk}/seats/", person=ada, role="crew")
    assert errors == {"role": "Bessie has no free crew seat."}


def test_a_person_has_one_seat_and_the_last_one_stays_empty(game):
    first, second = game.vehicle(), game.vehicle("Second")
    ada = game.person(vehicle=first)
    game.do(f"people/{ada.pk}/seat/", vehicle=second)
    assert (game.status(first), seats(game, second)) == ("no_driver", [("Ada", "driver")])
    game.do(f"people/{ada.pk}/seat/")
    assert (game.status(second), fresh(ada).removed) == ("no_driver", False)


def test_empty_seats_can_be_filled_with_unnamed_crew(game):
    truck = game.vehicle()
    path = f"vehicles/{truck.pk}/fill-seats/"
    assert "no empty" in str(game.refused(path))
    health(game, Person.objects.get(), "killed")
    game.do(path)
    assert game.status(truck) == "ready"


def test_a_vehicle_that_is_gone_takes_no_crew(game):
    truck, ada = game.vehicle(), game.person()
    game.do(f"vehicles/{truck.pk}/fate/", fate="gone")
    assert "is gone" in str(game.refused(f"vehicles/{truck.pk}/fill-seats/"))
    assert "is gone" in str(game.refused(f"vehicles/{truck.pk}/seats/", person=ada))
    assert "vehicle" in game.refused(f"people/{ada.pk}/seat/", vehicle=truck)


def test_the_dead_and_another_sides_people_take_no_seat(game):
    truck, dead, foe = game.vehicle(), game.person(), game.person("Foe", side=game.opposition)
    health(game, dead, "killed")
    for person in (dead, foe):
        assert "person" in game.refused(f"vehicles/{truck.pk}/seats/", person=person)
        assert game.refused(f"people/{person.pk}/seat/", vehicle=truck)


def test_a_driver_can_have_the_seat_and_not_be_aboard(game):
    truck = game.vehicle()
    ada = game.person(vehicle=truck)
    game.do(f"people/{ada.pk}/aboard/", aboard=False)
    game.advance(1)
    assert (game.status(truck), seats(game, truck)) == ("no_driver", [("Ada", "driver")])
    game.do(f"people/{ada.pk}/aboard/", aboard=True)
    assert game.status(truck) == "ready"
    assert "no seat" in str(game.refused(f"people/{game.person('Ben').pk}/aboard/"))


def test_the_wounded_keep_their_seat_and_drive_again_on_their_date(game):
    truck = game.vehicle()
    ada = game.person(vehicle=truck)
    health(game, ada, "wounded", days=3)
    game.advance(2)
    assert (game.status(truck), seats(game, truck)) == ("no_driver", [("Ada", "driver")])
    game.advance(9)
    assert game.status(truck) == "ready"
    assert game.words(kind="recovered", date=day(3)) == ["Ada is fit again."]


def test_the_dead_lose_their_seat_and_the_gm_can_bring_them_back(game):
    ada = game.person(vehicle=game.vehicle())
    health(game, ada, "killed")
    assert (fresh(ada).dead, fresh(ada).vehicle) == (True, None)
    health(game, ada, "fit")
    assert fresh(ada).fit


def test_quality_returns_when_the_seat_is_filled(lead):
    tank = lead.vehicle()
    lead.hit(tank, ap=1, dice={"damage": 5, "morale": [6, 6, 6], "pick": 2})
    assert lead.condition(tank).quality == 5
    lead.person(vehicle=tank, role="driver")
    assert lead.condition(tank).quality == 5
    lead.person("Ben", vehicle=tank, role="crew")
    assert lead.condition(tank).quality == 4


def test_naming_unnamed_crew_keeps_them_when_they_leave_their_seat(game):
    game.vehicle()
    driver = Person.objects.get()
    game.edit(f"people/{driver.pk}/edit/", name="Ada")
    game.do(f"people/{driver.pk}/seat/")
    assert not fresh(driver).removed


def test_a_person_who_changes_side_gives_up_their_seat(game):
    ada = game.person(vehicle=game.vehicle())
    game.edit(f"people/{ada.pk}/edit/", side=game.opposition)
    assert (fresh(ada).side, fresh(ada).vehicle) == (game.opposition, None)


@pytest.mark.parametrize(
    ("data", "field"),
    [
        ({"name": " "}, "name"),
        ({"name": "x" * (limits.NAME + 1)}, "name"),
        ({"repair_skill": -1}, "repair_skill"),
        ({"repair_skill": 7}, "repair_skill"),
        ({"hours": 0}, "hours"),
        ({"hours": 25}, "hours"),
        ({"role": "driver"}, "vehicle"),
    ],
)
def test_a_bad_person_is_refused_by_name(game, data, field):
    assert list(game.refused("people/new/", **{"name": "Ada"} | data)) == [field]


@pytest.mark.parametrize("days", [None, 0, limits.DAYS + 1])
def test_a_wound_needs_its_days(game, days):
    path = f"people/{game.person().pk}/health/"
    assert list(game.refused(path, health="wounded", days=days)) == ["days"]
