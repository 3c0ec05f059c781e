import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.models import Entry
from combat.models import Question
from repairs.forms.placements import answer
from tests.game import fresh, snapshot
from tests.keying import JEEP, as_drawn
from vehicles.models import Design, System
from vehicles.queries.designs import spec
from vehicles.rules.design import Function
from vehicles.rules.refit import Place

CAB = "Driver compartment"
STEERING = Place(CAB, "Steering")


def opened(game, design=None):
    path = f"designs/{(design or game.design).pk}/"
    form = game.get(path).context["form"]
    return path, as_drawn(form) | {"seen": form.version}


def starter(game, name="Ground Car"):
    return Design.objects.get(campaign=game.id, name=name)


def test_a_design_is_keyed_in_as_the_book_prints_it(game):
    game.do("designs/new/", **JEEP)
    jeep = spec(starter(game, "Jeep").pk)
    cab, engine = jeep.systems
    assert (cab.low, cab.high, cab.pf, cab.damage_number, cab.seats) == (0, 39, 1.5, -2, 1)
    assert engine.functions == (Function("Motor", True, "move"), Function("Cooling"))
    assert (jeep.source, jeep.page, jeep.stand_in) == ("Living Steel", "94", False)


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ({"systems-hit_range": ["00-29", "", "40-99"]}, "No system is hit on 30-39"),
        ({"systems-hit_range": ["00-44", "", "40-99"]}, "Cab and Engine overlap on 40-44"),
        ({"systems-functions": ["Seat", "", "Horn"]}, "No function is needed to move"),
        ({"systems-pf": ["thick", "", "6"]}, "Cab: “thick” is not a number"),
        ({"systems-pf": ["1", "", ""]}, "Engine: fill in PF"),
        ({"systems-name": ["a\0", "", "Engine"]}, "null character"),
        ({"systems-name": ["x"] * 41}, "at most 40 rows"),
        ({"systems-occupants": ["pilot", "", ""]}, "driver, crew or passengers"),
        ({"target_size": "big"}, "Target Size ALM: “big” is not a whole number"),
        ({"name": "test truck"}, "already called"),
        ({"name": ""}, "Give the design a name"),
    ],
)
def test_a_fault_is_named_and_nothing_is_saved(game, typed, says):
    assert says in " ".join(game.refused("designs/new/", **JEEP | typed).values())


def test_the_preview_names_faults_and_saves_nothing(game):
    before = snapshot()
    typed = JEEP | {"systems-pf": ["1", "", "<b>"]}
    page = game.client.post(f"{game.base}designs/new/", typed, headers={"HX-Request": "true"}).text
    assert 'data-cell="systems 1 pf">Engine: “&lt;b&gt;”' in page
    assert "2. Engine" in page
    assert snapshot() == before


@pytest.mark.parametrize("fixture", ["game", "lead"])
def test_saving_any_starter_design_untouched_changes_nothing(request, fixture):
    game = request.getfixturevalue(fixture)
    before = snapshot()
    for design in Design.objects.filter(campaign=game.id):
        path, data = opened(game, design)
        game.do(path, **data)
    assert snapshot() == before


@pytest.mark.parametrize(
    ("typed", "stand_in"),
    [
        ({"name": "Saloon"}, True),
        ({"target_size": "3"}, False),
        ({"target_size": "3", "marked": "stand_in"}, True),
        ({"marked": "real"}, False),
    ],
)
def test_the_stand_in_mark_goes_with_the_first_figure_unless_the_gm_says(game, typed, stand_in):
    car = starter(game)
    path, data = opened(game, car)
    game.do(path, **data | typed)
    assert fresh(car).stand_in is stand_in


def test_the_editor_asks_where_a_loss_goes_and_keeps_what_was_typed(game):
    vehicle = game.vehicle()
    game.damage(vehicle)
    path, data = opened(game)
    data["systems-functions"][0] = "Tiller (move)"
    page = game.post(path, **data).text
    assert "lost by Bessie" in page
    assert 'value="Tiller (move)"' in page
    game.do(path, **data, placement=answer(STEERING, Place(CAB, "Tiller")))
    assert game.condition(vehicle).lost == {(CAB, "Tiller")}


def test_a_page_left_open_does_not_silently_replace_a_later_edit(game):
    path, data = opened(game)
    game.do(path, **data | {"page": "12"})
    assert "changed after you opened it" in game.refused(path, **data | {"page": "7"})["__all__"]


def test_a_renamed_flying_lead_weapon_stays_knocked_out(lead):
    vehicle, (path, data) = lead.vehicle(), opened(lead)
    gun = data["weapons-name"][0]
    job = lead.damage(vehicle, f"{gun}: {gun}")
    data["weapons-name"][0] = "Long 75"
    lead.do(path, **data | {"quality": "3+"})
    assert lead.condition(vehicle).lost == {("Long 75", "Long 75")}
    assert (fresh(job).system_name, fresh(lead.design).quality) == ("Long 75", 3)


def test_an_edit_of_hit_ranges_cannot_be_undone_from_under_a_later_one(game):
    for ranges in (["00-09", "10-59", "60-84", "85-99"], ["00-09", "10-11", "12-84", "85-99"]):
        path, data = opened(game)
        data["systems-hit_range"] = ranges
        game.do(path, **data)
    first = Entry.objects.order_by("-id")[1]
    assert "in the way" in game.refused(f"log/{first.pk}/undo/")["__all__"]


def test_moving_a_vehicle_asks_about_the_losses_that_do_not_match(game):
    vehicle = game.vehicle()
    game.damage(vehicle)
    game.do("designs/new/", **JEEP)
    path, jeep = f"vehicles/{vehicle.pk}/design/", starter(game, "Jeep")
    assert " selected>Cab: Steering<" in game.post(path, design=jeep).text
    game.do(path, design=jeep, placement=answer(STEERING, None))
    assert (fresh(vehicle).design, game.status(vehicle)) == (jeep, "ready")


def test_an_open_arc_of_fire_can_be_answered_after_a_move(game):
    vehicle = game.vehicle()
    game.hit(vehicle, projectile="lase", pen=9, aim=CAB, automatic=True, dice={"damage": 3})
    game.do("designs/new/", **JEEP)
    game.do(f"vehicles/{vehicle.pk}/design/", design=starter(game, "Jeep"))
    assert "Unnamed driver" in game.page(f"questions/{Question.objects.get().pk}/answer/")


def test_a_copy_is_updated_from_the_library(game):
    car = starter(game)
    assert "differs from the library" not in game.page("designs/")
    System.objects.filter(design__campaign=None, design__name=car.name, name=CAB).update(pf=77)
    assert "differs from the library" in game.page("designs/")
    assert f"It changes {CAB}." in game.page(f"designs/{car.pk}/from-library/")
    game.do(f"designs/{car.pk}/from-library/")
    assert spec(car.pk).system(CAB).pf == 77


def test_designs_are_copied_duplicated_and_removed_when_unused(game):
    original = Design.library().get(name="Ground Car")
    game.do("designs/from-library/", designs=[original])
    game.do(f"designs/{game.design.pk}/copy/")
    assert spec(starter(game, "Test Truck 2").pk).system(CAB).id != game.system(CAB).pk
    game.do(f"designs/{starter(game, 'Ground Car 2').pk}/remove/")
    assert "Ground Car 2</a>" not in game.page("designs/")
    game.vehicle()
    assert "Bessie has it" in game.refused(f"designs/{game.design.pk}/remove/")["__all__"]


def test_the_library_is_the_only_place_to_copy_from(game):
    assert "designs" in game.refused("designs/from-library/", designs=[game.design])


def test_only_a_gm_opens_these_pages(game):
    player, outsider = game.join(), game.outsider()
    for path in ("designs/", "designs/new/", f"designs/{game.design.pk}/", "tables/"):
        assert (player.get(path).status_code, outsider.get(path).status_code) == (403, 404)
    assert player.post("designs/new/", **JEEP).status_code == 403
    assert game.get(f"designs/{Design.library().first().pk}/").status_code == 404


def test_queries_do_not_grow_with_the_designs_or_their_vehicles(game):
    def queries(name):
        path, data = opened(game)
        data["systems-name"][0] = name
        with CaptureQueriesContext(connection) as made:
            game.page("designs/")
            game.do(path, **data)
        return len(made)

    game.damage(game.vehicle())
    few = queries("Cab")
    for _ in range(5):
        game.damage(game.vehicle(), "Cab: Steering")
        game.do(f"designs/{game.design.pk}/copy/")
    assert queries("Cockpit") == few
