import io

import pytest
from django.core.management import CommandError, call_command

from tests.game import Game, snapshot
from tests.repairs.spreadsheets.sheets import BUGGY, exports
from vehicles.models import Design, Person


def run(*words):
    call_command(*map(str, words), stdout=(out := io.StringIO()), stderr=out)
    return out.getvalue()


@pytest.fixture
def crew(tmp_path):
    (file := tmp_path / "crew.csv").write_text("Who,Skill,Age\nAda,2,30\nBo,9,40\n")
    return file


def test_a_dry_run_says_what_the_import_then_does(game, crew):
    words = ["import", crew, "--campaign", game.id, "--column", "who=Person", "--leave-out", 3]
    before, said = snapshot(), run(*words, "--dry-run")
    assert snapshot() == before
    assert "column C (Age) is not read" in said
    assert run(*words) == said.replace("Would import", "Imported")
    assert Person.objects.get().name == "Ada"
    assert game.last_entry.actor_name == "The command line"


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ([], "crew, row 3, column B (Skill): It must be from 0 to 6, not 9."),
        (["--dry-run"], "Nothing was imported: 1 fault."),
        (["--leave-out", "30"], "There is no row 30 to leave out."),
        (["--kind", "pets"], "The kinds of sheet here are designs, vehicles, people and stock."),
        (["--column", "Age=Years"], "People have no column called Years."),
        (["--campaign", "Nowhere"], "No campaign is called Nowhere."),
    ],
)
def test_a_failed_import_says_why_and_changes_nothing(game, crew, more, message):
    with pytest.raises(CommandError) as raised:
        run("import", crew, "--campaign", game.id, "--column", "A=Person", *more)
    assert message in str(raised.value)
    assert not Person.objects.exists()


def test_an_export_fills_another_campaign_and_overwrites_no_file(game, tmp_path):
    game.person(vehicle=game.vehicle())
    other, file = Game(name="Other"), tmp_path / "all.xlsx"
    run("export", file, "--campaign", "operation seven swords")
    run("import", file, "--campaign", "Other")
    assert exports(other) == exports(game)
    with pytest.raises(CommandError, match="File exists"):
        run("export", file, "--library")


def test_a_console_is_sent_only_what_it_can_show(game, crew):
    crew.write_text("Person\nRenée\x1b[2J", "utf-8")
    console = io.TextIOWrapper(io.BytesIO(), "ascii")
    call_command("import", str(crew), "--campaign", str(game.id), stdout=console)
    console.seek(0)
    assert console.readline() == "New: Ren\\xe9e\\x1b[2J\n"


def test_the_library_is_filled_from_the_command_line(db, tmp_path):
    (file := tmp_path / "buggy.csv").write_text(BUGGY)
    assert run("import", file, "--library").endswith("Imported: 1 new.\n")
    assert Design.library().filter(name="Buggy").exists()
