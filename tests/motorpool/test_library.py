import pytest

from campaign.models import Entry
from combat.models import LibraryTable, Weapon
from tests.game import Game, fresh
from tests.keying import JEEP, as_drawn, cells, clerk
from vehicles.models import Design
from vehicles.queries.designs import spec

ALWAYS_MAJOR = {"table": "levels"} | cells("levels", [{"level": "MAJ"}])
PAGES = ["", "designs/new/", "weapons/", "tables/"]


@pytest.fixture
def library(db):
    return clerk()


def test_a_new_campaign_copies_the_librarys_designs_weapons_and_tables(library):
    library.post("/library/designs/new/", JEEP | {"starter": "on"})
    library.post("/library/designs/new/", JEEP | {"name": "Rare"})
    library.post("/library/weapons/", {"name": "M9", "projectile": "lase", "pen": "12"})
    library.post("/library/tables/", ALWAYS_MAJOR)
    assert not Entry.objects.exists()

    game = Game()
    names = set(Design.objects.filter(campaign=game.id).values_list("name", flat=True))
    assert names & {"Jeep", "Rare"} == {"Jeep"}
    assert Weapon.objects.get(campaign=game.id).pen == 12
    assert game.campaign.tables == {"levels": [{"low": None, "high": None, "level": "MAJ"}]}
    assert Game("flying_lead").campaign.tables == {}


def test_an_older_campaign_takes_from_the_library_only_when_asked(library, game):
    library.post("/library/tables/", ALWAYS_MAJOR)
    library.post("/library/weapons/", {"name": "M9", "projectile": "lase", "pen": "12"})
    assert game.campaign.tables == {}
    game.do("tables/", table="levels", do="library")
    game.do("weapons/from-library/", weapons=[Weapon.library().get()])
    library.post("/library/tables/", {"table": "levels", "do": "reset"})
    assert not LibraryTable.objects.exists()
    assert list(game.campaign.tables) == ["levels"]
    assert "Lase fire · PEN 12" in game.page("designs/")


def test_editing_the_library_leaves_a_campaigns_copy_alone(library, game):
    car = Design.library().get(name="Ground Car")
    data = as_drawn(library.get(car.url).context["form"])
    data["systems-pf"][0] = "33"
    assert library.post(car.url, data).status_code == 302
    copy = Design.objects.get(campaign=game.id, name=car.name)
    assert (spec(car.pk).systems[0].pf, fresh(car).stand_in) == (33, False)
    assert spec(copy.pk).systems[0].pf != 33


def test_a_library_design_is_duplicated_and_removed(library):
    car = Design.library().get(name="Ground Car")
    library.post(f"{car.url}copy/")
    assert "cannot be undone" in library.get(f"{car.url}remove/").text
    library.post(f"{car.url}remove/")
    assert [d.name for d in Design.library().filter(name__contains="Ground Car")] == [
        "Ground Car 2"
    ]


@pytest.mark.parametrize("ruleset", ["living_steel", "flying_lead"])
def test_data_entry_opens_the_library_and_a_gm_does_not(library, game, ruleset):
    for page in PAGES:
        assert library.get(f"/library/{page}?game={ruleset}").status_code == 200
        assert game.client.get(f"/library/{page}?game={ruleset}").status_code == 403


def test_a_campaigns_rows_cannot_be_reached_through_the_library(library, game):
    game.do("weapons/new/", name="M9", projectile="lase", pen=3)
    design, weapon = f"designs/{game.design.pk}/", f"weapons/{Weapon.objects.get().pk}/"
    for path in (design, f"{design}copy/", f"{design}remove/", f"{weapon}remove/"):
        assert library.post(f"/library/{path}", JEEP).status_code == 404
    assert library.get(game.base).status_code == 404
