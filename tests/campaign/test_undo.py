"""What undo takes back, what is in its way, and what it refuses."""

import sqlite3

import pytest
from django.db import connection

from campaign import events
from campaign.log import undo
from campaign.models import Entry, Side
from repairs.models import Job
from tests.game import Game, day, fresh, snapshot
from tests.play import act
from tests.repairs.workshop import BRAKES, STEERING, jobs_of, on, queue
from vehicles.models import Loss, Vehicle


def path(entry):
    return f"log/{entry.pk}/undo/"


@pytest.fixture
def damage(game):
    game.damage(game.vehicle(), BRAKES, "MAJ")
    return game.last_entry


def test_a_second_loss_on_the_system_is_named_as_in_the_way(game, damage):
    game.damage(Vehicle.objects.get(), STEERING)
    second = game.last_entry
    assert "1 later entry is in the way" in str(game.refused(path(damage)))
    assert "Bessie loses Steering" in game.page(path(damage))
    game.undo(damage, up_to=second.pk)
    assert not (Loss.objects.exists() or Job.objects.exists())
    assert fresh(damage).undone and fresh(second).undone


def test_an_entry_made_after_the_gm_looked_is_not_swept_away(game, damage):
    job = Job.objects.get()
    game.do(on(job, "hold"), held=True)
    seen = game.last_entry
    game.do(on(job, "cancel"))
    assert "2 later entries" in str(game.refused(path(damage), up_to=seen.pk))


def test_names_notes_and_other_vehicles_are_not_in_the_way(game, damage):
    truck = Vehicle.objects.get()
    game.edit(f"vehicles/{truck.pk}/edit/", name="Betsy", notes="Red", hidden=True)
    first, second = jobs_of(game, "MIN", "MIN", function=STEERING)
    game.do(on(second, "move"), ahead_of=first)
    game.stock(4)
    game.undo(damage)
    assert (fresh(truck).name, game.status(truck), queue()) == ("Betsy", "ready", [second, first])


def test_a_rename_is_in_the_way_of_only_an_earlier_rename(game):
    edit, entries = f"vehicles/{game.vehicle().pk}/edit/", []
    for change in ({"name": "Betsy"}, {"notes": "Red"}, {"name": "Bertha"}):
        game.edit(edit, **change)
        entries.append(game.last_entry)
    assert undo.in_the_way(entries[0]) == [entries[2].pk]


def test_parts_that_an_entry_freed_are_not_handed_back_from_under_another_job(game, damage):
    rosa, job = game.technician(), Job.objects.get()
    game.stock(1)
    [other] = jobs_of(game, "MAJ")
    game.advance(1)
    game.do(on(job, "hold"), held=True)
    held = game.last_entry
    game.do(on(other, "hours"), technician=rosa, hours=1)
    assert undo.in_the_way(held) == [game.last_entry.pk]


def test_an_advance_takes_every_later_game_entry_but_no_rename(game, damage):
    advance = game.advance(3)
    game.person()
    game.edit(f"vehicles/{Vehicle.objects.get().pk}/edit/", name="Betsy")
    assert len(undo.in_the_way(advance)) == 1
    game.undo(advance, up_to=game.last_entry.pk)
    assert (game.campaign.date, Vehicle.objects.get().name) == (day(0), "Betsy")


def test_an_undone_advance_made_again_rolls_the_same_dice(game, damage):
    game.technician(repair_skill=0)
    first = game.advance(30)
    game.undo(first)
    again = game.advance(30)
    assert [e.data for e in again.events.order_by("id")] == [
        e.data for e in first.events.order_by("id")
    ]


def test_neither_an_undone_entry_nor_the_undo_can_be_undone(game, damage):
    game.undo(damage)
    assert game.words()[-1] == "Undone: Bessie loses Brakes (Driver compartment)."
    assert game.refused(path(damage)) == {"__all__": "This entry has already been undone."}
    for entry in (game.last_entry, Entry.objects.get(number=1)):
        assert game.refused(path(entry)) == {"__all__": "This kind of entry cannot be undone."}


def test_an_entry_whose_values_were_dropped_is_too_old(game, damage):
    Entry.objects.update(before=None, footprint=None)
    assert "too old to undo" in game.page(path(damage))
    assert game.refused(path(damage)) == {"__all__": "This entry is too old to undo."}


def test_a_side_with_a_member_stays(game):
    game.do("sides/new/", name="Blue")
    added = game.last_entry
    game.join(side=Side.objects.get(name="Blue"))
    assert "Move them first" in str(game.refused(path(added)))
    assert not fresh(added).undone


def test_only_the_campaigns_gms_undo(game, damage):
    assert game.join().post(path(damage)).status_code == 403
    for seat in (game.outsider(), Game(gm="other")):
        assert seat.post(path(damage)).status_code == 404
    game.join("co", "gm").do(path(damage))
    assert game.last_entry.actor_name == "co"


@pytest.fixture
def few_variables(db):
    """The least that a build of SQLite allows in one query."""
    if connection.vendor != "sqlite":
        yield
        return
    was = connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, 999)
    yield
    connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, was)


def test_more_rows_and_entries_than_one_query_holds_are_undone(game, few_variables):
    before = snapshot()
    with game.changing() as change:
        sides = [Side(campaign_id=game.id, name=str(number)) for number in range(1100)]
        change.save_all(sides)
        change.log(events.SIDE_ADDED, side=sides[0])
    first = game.last_entry
    for opposition in (True, False):
        with game.changing() as change:
            for side in sides:
                side.opposition = opposition
            change.save_all(sides) if opposition else change.delete_all(sides[1:])
            change.log(events.SIDE_ADDED, side=sides[0])
    for number in range(1001):
        with game.changing() as change:
            change.touch(sides[0])
            change.log(events.RENAMED, was=str(number), what="Blue")
    act(game.member, "log/<int:pk>/undo/", first.pk, up_to=game.last_entry.pk)
    assert snapshot() == before
