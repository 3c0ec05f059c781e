import pytest
from django.contrib.auth.models import Permission

from campaign.models import Entry
from tests.browser import log_in
from tests.game import Game, Seat, fresh, new_user, snapshot
from tests.repairs.spreadsheets.sheets import (
    BUGGY,
    changes_nothing,
    export,
    faults,
    load,
    preview,
    send,
)
from vehicles.models import Design, Person, Vehicle

FLEET = "Callsign,Design,Remarks\nBessie,Test Truck,Red\nNellie,Barge,\nTess,Test Truck,\n"


def confirm(seat, content, report, **controls):
    return send(seat, content, **controls, **{"import": report.fingerprint})


@pytest.fixture
def librarian(game):
    user = new_user("librarian")
    user.user_permissions.add(Permission.objects.get(codename="change_design"))
    seat = Seat(user, game.campaign)
    seat.base = "/library/"
    return seat


def test_only_a_gm_imports_or_exports(game):
    for seat, status in [(game.join(), 403), (game.outsider(), 404)]:
        assert seat.get("spreadsheets/").status_code == status
        assert seat.get("spreadsheets/people.csv").status_code == status
        assert send(seat, BUGGY).status_code == status
    assert "Download the template" in game.page("spreadsheets/")
    for file in ("all.csv", "people.pdf", "hits.csv"):
        assert game.get(f"spreadsheets/{file}").status_code == 404


def test_one_fault_keeps_every_row_out(game):
    before, content = snapshot(), FLEET.replace("Callsign", "Name")
    response = confirm(game, content, preview(game, content))
    assert "There is no design called Barge." in response.content.decode()
    assert snapshot() == before


def test_columns_are_mapped_and_rows_left_out(game):
    load(game, FLEET, kind__0="vehicles", was__0="vehicles", column__0__A="Vehicle", out__0="3 4")
    assert list(Vehicle.objects.values_list("name", "notes")) == [("Bessie", "")]


def test_a_list_of_names_must_say_what_it_holds(game):
    assert faults(game, "Name,Notes\nAda,") == [
        "file: Its headings do not say what it holds. Choose Vehicles or People."
    ]
    assert preview(game, "Name,Notes\nAda,", "people.csv").summary == "1 new"
    assert preview(game, "Name,Notes\nAda,", kind__0="people").summary == "1 new"


def test_an_import_that_would_differ_from_its_preview_is_shown_again(game):
    content = "Person,Repair skill\nAda,3"
    report = preview(game, content)
    ada = game.technician("Ada")
    response = confirm(game, content, report)
    assert "Nothing was imported" in response.content.decode()
    assert "Repair skill: 2 → 3" in response.content.decode()
    assert fresh(ada).repair_skill == 2

    report = response.context["report"]
    game.advance(1)  # which changes nothing that the preview showed
    assert confirm(game, content, report).status_code == 302
    assert fresh(ada).repair_skill == 3


def test_an_import_sent_twice_acts_once(game):
    report, entries = preview(game, "Person\nAda"), Entry.objects.count()
    for _ in range(2):
        assert confirm(game, "Person\nAda", report, key="once").status_code == 302
    assert (Person.objects.count(), Entry.objects.count()) == (1, entries + 1)


def test_a_player_does_not_learn_of_what_is_imported_hidden(game):
    load(game, "Vehicle,Design,Hidden\nAmbush,Test Truck,yes", "Ambush.csv")
    assert "Ambush" in game.page("log/")
    assert "Ambush" not in game.join().page("log/")


def test_a_cell_stays_text_on_the_page(game):
    page = send(game, "Person,<i>x</i>,Skill\n<i>Ada</i>,<i>,\nBo,,<i>", "<i>.csv").content.decode()
    assert "&lt;i&gt;Ada" in page
    assert "<i>" not in page


def test_the_library_takes_both_games_designs_from_those_who_keep_it(game, librarian):
    assert game.client.get("/library/spreadsheets/").status_code == 403
    assert game.client.get("/library/spreadsheets/all.xlsx").status_code == 403
    assert "Flying Lead designs" in librarian.page("spreadsheets/")

    preview(librarian, BUGGY)
    assert not Design.objects.filter(name="Buggy").exists()
    load(librarian, BUGGY)
    load(librarian, "Design,Armour\nJeep,1")
    assert Design.library().get(name="Buggy").ruleset == "living_steel"
    assert Design.library().get(name="Jeep").armour == 1
    assert changes_nothing(librarian, export(librarian, "all.xlsx"))

    game.vehicle()
    assert load(librarian, export(game, "all.xlsx")).counts["new"] == 1
    assert "cannot be imported here" in faults(librarian, export(game, "vehicles.csv"))[0]


@pytest.mark.browser
def test_a_file_is_uploaded_mended_in_its_preview_and_imported(live_server, page):
    game = Game()
    log_in(page, f"{live_server.url}{game.base}spreadsheets/")
    file = {"name": "fleet.csv", "mimeType": "text/csv", "buffer": FLEET.encode()}
    page.set_input_files("[name=file]", file)
    page.get_by_role("button", name="Preview").click()

    page.get_by_label("Holds").select_option(label="Vehicles")
    page.get_by_text("No column is headed Vehicle.").wait_for()
    page.get_by_label("A · Callsign").select_option("Vehicle")
    page.get_by_text("There is no design called Barge.").wait_for()
    page.get_by_label("C · Remarks").select_option("Notes")
    page.get_by_text("Notes: Red").wait_for()
    page.get_by_label("Leave out Tess").check()
    page.get_by_text("fleet.csv: 1 new.").wait_for()
    page.get_by_role("button", name="Leave out the faulty rows").click()
    page.get_by_role("button", name="Import", exact=True).click()

    page.wait_for_url("**/log/")
    assert list(Vehicle.objects.values_list("name", "notes")) == [("Bessie", "Red")]
