"""An export imports back equal, and its text stays text."""

import csv
import io
import random

import openpyxl
import pytest

from tests.game import Game
from tests.repairs.spreadsheets.sheets import (
    BUGGY,
    KINDS,
    changes_nothing,
    export,
    exports,
    faults,
    load,
)
from vehicles.models import Person

AWKWARD = [
    *("=1+1", "+1", "-1", "@SUM(A1)", "'=1", "''+1", "'tis", "#N/A", "＝1", "007", "1-14", "TRUE"),
    *('"Doc" Lee', "a;b,c", "_x0041_", "_x001B_", "bell\x07", "Renée", "Total", "Person"),
]


def fill(game):
    game.do("sides/new/", name="Militia")
    trucks = [game.vehicle("Truck"), game.vehicle("Truck"), game.vehicle("truck", hidden=True)]
    game.edit(f"vehicles/{trucks[0].pk}/edit/", notes="Two\nlines", facility="depot", away=True)
    wreck = game.vehicle("Hulk", side=game.opposition)
    game.do(f"vehicles/{wreck.pk}/fate/", fate="wreck")
    game.person("Smith", vehicle=trucks[1], role="driver")
    hurt = game.technician("Smith", vehicle=trucks[0], hours=6)
    game.do(f"people/{hurt.pk}/health/", health="wounded", days=9)
    game.do(f"people/{hurt.pk}/aboard/", aboard=False)
    game.do(f"people/{game.person('Smith').pk}/health/", health="killed")
    load(game, "Person,Side\nScout,Militia")
    for name in AWKWARD:
        game.edit(f"people/{game.person(name).pk}/edit/", notes=name, gm_notes=f"x\n{name}")
    game.stock(4)
    game.stock(1, "critical", game.design.systems.last().name, side=game.opposition)
    if game.campaign.flying_lead:
        weapons = '"""Gun, big (AP +4)"", MG (AP -1), MG 0"'
        load(game, f"Design,Armour,Quality,Crew,Weapons,Rules\n=Mk 2,2,3+,2,{weapons},Radio")
    else:
        load(game, BUGGY.replace("2.5", "1.1250").replace("Brakes", '""Lights, front""'))
    return game


@pytest.fixture(params=["living_steel", "flying_lead"])
def played(request, db):
    return fill(Game(request.param))


@pytest.mark.parametrize("files", [["all.xlsx"], [f"{kind}.csv" for kind in KINDS]])
def test_an_export_imports_back_equal_here_and_into_a_new_campaign(played, files):
    fresh = Game(played.campaign.ruleset, name="Another")
    for file in files:
        content = export(played, file)
        assert changes_nothing(played, content, file)
        load(fresh, content, file)
        assert changes_nothing(fresh, content, file)
    assert exports(fresh) == exports(played)
    assert set(AWKWARD) < {person.notes for person in Person.objects.filter(campaign=fresh.id)}


def test_an_export_still_fits_once_it_has_been_sorted(played):
    fresh = Game(played.campaign.ruleset, name="Another")
    load(fresh, export(played, "designs.csv"))
    for kind in ("vehicles", "people"):
        headings, *rows = csv.reader(io.StringIO(exports(played)[kind], newline=""))
        random.Random(1).shuffle(rows)
        csv.writer(out := io.StringIO()).writerows([headings, *rows])
        assert changes_nothing(played, out.getvalue())
        load(fresh, out.getvalue())
        assert sorted(exports(fresh)[kind].splitlines()) == sorted(
            exports(played)[kind].splitlines()
        )


def test_exported_text_is_never_a_formula(played):
    for text in exports(played).values():
        for row in csv.reader(io.StringIO(text, newline=""), quoting=csv.QUOTE_NONNUMERIC):
            assert not any(isinstance(c, str) and c.startswith((*"=+-@＝",)) for c in row)
    book = openpyxl.load_workbook(io.BytesIO(export(played, "all.xlsx")))
    cells = [cell for page in book for row in page.iter_rows() for cell in row]
    assert {cell.data_type for cell in cells} == {"s", "n"}
    assert "=1+1" in [cell.value for cell in cells]


def test_the_template_is_filled_in_as_text_and_imports(game):
    template = export(game, "all.xlsx?template")
    assert faults(game, template) == ["There are no rows under headings to import."]
    book = openpyxl.load_workbook(io.BytesIO(template))
    assert book.worksheets[0].column_dimensions["C"].number_format == "@"
    book["Vehicles"].append(["Bessie", "Test Truck"])
    book.save(out := io.BytesIO())
    assert load(game, out.getvalue()).summary == "1 new"
