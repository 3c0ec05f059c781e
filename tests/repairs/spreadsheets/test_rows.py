"""What each kind of row does to a campaign."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from repairs.models import JobState
from tests.game import fresh, snapshot
from tests.repairs.spreadsheets.sheets import (
    BUGGY,
    changes_nothing,
    doings,
    faults,
    load,
    preview,
    workbook,
)
from vehicles.models import Design, Person, Vehicle
from vehicles.queries.designs import spec
from vehicles.rules.design import Function, Kind


def test_a_design_is_read_as_the_book_prints_it(game):
    load(game, BUGGY)
    cab, engine = spec(Design.objects.get(name="Buggy").pk).systems
    assert (cab.low, cab.high, cab.pf, cab.damage_number, cab.target_size) == (0, 39, 2.5, -2, 10)
    assert (cab.occupants, cab.seats, engine.seats, engine.target_size) == ("driver", 1, 0, None)
    assert engine.functions == (Function("Motor", True, "move"), Function("Cooling"))
    assert changes_nothing(game, BUGGY)


def test_a_flying_lead_design_takes_its_weapons_in_several_forms(lead):
    weapons = "Gun (AP +4), MG −1, Mortar AP 2, Flamer (0), Mk 2 +1"
    load(lead, f"Name;Armor;Q;Crew;Weapons;Special\nScout;2;3+;2;{weapons};Radio, Off-road")
    design = spec(Design.objects.get(name="Scout").pk)
    assert (design.armour, design.quality, design.crew, design.passengers) == (2, 3, 2, 0)
    assert [(weapon.name, weapon.ap) for weapon in design.of_kind(Kind.WEAPON)] == [
        *(("Gun", 4), ("MG", -1), ("Mortar", 2), ("Flamer", 0), ("Mk 2", 1))
    ]
    assert "“Mk 2” needs its AP" in faults(lead, "Design,Weapons\nScout,Mk 2")[0]


def test_the_other_games_designs_are_named_as_such(game):
    assert faults(game, "Design,Armour,Quality,Crew\nScout,2,3+,2") == [
        "file: These rows are Flying Lead designs, which cannot be imported here."
    ]


def test_one_figure_of_a_design_can_be_corrected_alone(game):
    before = spec(game.design.pk)
    report = load(game, "Design,System,PF\ntest truck,POWER TRAIN,9")
    assert doings(report) == [("changed", "Test Truck", ["Power train. PF: 6 → 9"])]
    assert spec(game.design.pk).systems == tuple(
        system._replace(pf=9) if system.name == "Power train" else system
        for system in before.systems
    )


def test_rows_that_cover_every_roll_replace_the_systems(game):
    [(_, _, details)] = doings(load(game, BUGGY.replace("Buggy", "Test Truck")))
    assert "System removed: Suspension" in details
    assert [system.name for system in spec(game.design.pk).systems] == ["Cab", "Engine"]


def test_a_design_cannot_lose_a_function_that_a_vehicle_has_lost(game):
    game.damage(game.vehicle())
    [fault] = faults(game, BUGGY.replace("Buggy", "Test Truck"))
    assert "no place for Driver compartment: Steering (lost by Bessie)" in fault
    load(game, BUGGY)
    [fault] = faults(game, "Vehicle,Design\nBessie,Buggy")
    assert fault.startswith("file, row 2, column B (Design): Buggy would have no place for")


def test_a_vehicle_moves_to_another_design_with_its_driver(game):
    bessie = game.vehicle()
    ada = game.person(vehicle=bessie, role="driver")
    load(game, BUGGY)
    load(game, "Vehicle,Design\nBessie,Buggy")
    assert (fresh(bessie).design.name, fresh(ada).system.name) == ("Buggy", "Cab")


def test_an_absent_column_is_left_alone_and_an_empty_cell_clears(game):
    load(game, "Vehicle,Design,Notes,Facility,Hidden\nBessie,Test Truck,Red,depot,yes")
    report = load(game, "Vehicle,Design,Notes\nBESSIE,,")
    assert doings(report) == [("changed", "Bessie", ["Notes: Red → none"])]
    bessie = Vehicle.objects.get()
    assert (bessie.name, bessie.notes, bessie.facility, bessie.hidden) == (
        *("Bessie", "", "depot", True),
    )


def test_a_change_of_side_shows_what_it_does_to_seats_and_jobs(game):
    bessie = game.vehicle()
    ada, job = game.person(vehicle=bessie, role="driver"), game.damage(bessie)
    [(_, _, details)] = doings(load(game, "Vehicle,Side\nBessie,opposition"))
    assert details[:2] == ["Side: The party → Opposition", "Out of their seats: Ada"]
    assert "hold" in details[2]
    assert (fresh(ada).vehicle, fresh(job).held) == (None, True)
    load(game, "Vehicle,Fate\nBessie,Wreck")
    assert fresh(job).state == JobState.CANCELLED


def test_a_technician_who_changes_side_leaves_their_jobs(game):
    rosa, job = game.technician(), game.damage(game.vehicle())
    game.do(f"jobs/{job.pk}/pin/", technician=rosa)
    assert fresh(job).pinned == rosa
    load(game, "Person,Side\nRosa,Opposition")
    assert fresh(job).pinned is None


def test_a_new_side_is_announced(game):
    report = load(game, "Person,Side\nAda,Party\nBo,Militia\nCy,militia")
    assert report.new_sides == ["Militia"]
    assert [p.side.name for p in Person.objects.order_by("id")] == ["The party", *["Militia"] * 2]


def test_two_drivers_swap_vehicles(game):
    one, two = game.vehicle("One"), game.vehicle("Two")
    ada, bo = game.person("Ada", vehicle=one), game.person("Bo", vehicle=two)
    load(game, "Person,Vehicle,Seat\nAda,Two,driver\nBo,One,driver")
    assert (fresh(ada).vehicle, fresh(bo).vehicle) == (two, one)


def test_whoever_names_a_seat_gets_it_before_those_who_do_not(game):
    game.vehicle()
    content = "Person,Vehicle,Seat\nAda,Bessie,\nBo,Bessie,driver"
    load(game, content)
    seated = Person.objects.filter(removed=False).values_list("name", "role")
    assert dict(seated) == {"Ada": "passenger", "Bo": "driver"}
    assert changes_nothing(game, content)
    assert faults(game, "Person,Vehicle,Seat\nCy,Bessie,driver\nDi,Nellie,") == [
        "file, row 2, column B (Vehicle): Bessie has no free driver seat.",
        "file, row 3, column B (Vehicle): There is no vehicle called Nellie.",
    ]


@pytest.mark.parametrize("row", ["Ada,Bessie,driver,yes", "Ada,,driver,no"])
def test_the_dead_and_those_with_no_vehicle_have_no_seat(game, row):
    ada = game.person(vehicle=game.vehicle())
    load(game, content := f"Person,Vehicle,Seat,Dead\n{row}")
    assert fresh(ada).vehicle is None
    assert changes_nothing(game, content)


def test_an_old_file_does_not_wound_someone_again(game):
    load(game, content := "Person,Wounded until\nAda,2349-03-04")
    assert not Person.objects.get().fit
    game.advance(3)
    assert changes_nothing(game, content)


def test_namesakes_are_each_added_once(game):
    content = "Vehicle,Design,Notes\nTruck,Test Truck,\nTruck,Test Truck,\nTruck,Test Truck,Red\n"
    assert load(game, content).summary == "3 new"
    assert changes_nothing(game, content)
    assert load(game, content + "Truck,Test Truck,Blue").summary == "1 new and 3 unchanged"
    assert load(game, "Vehicle,Away\n" + "Truck,yes\n" * 4).summary == "4 changed"


def test_a_row_that_could_be_either_namesake_is_a_fault(game):
    first, second = game.vehicle("Truck"), game.vehicle("Truck")
    assert "The campaign has 2 called Truck" in faults(game, "Vehicle,Notes,Away\nTruck,Red,")[0]
    assert "2 vehicles are called Truck" in faults(game, "Person,Vehicle\nAda,Truck")[0]
    assert "no number 3 called Truck" in faults(game, "Vehicle,Which,Away\nTruck,4,")[0]
    assert "also number 1" in faults(game, "Vehicle,Which,Away\nTruck,1,\nTruck,1,")[0]
    load(game, "Vehicle,Which,Notes,Away\nTruck,2,Red,")
    assert (fresh(first).notes, fresh(second).notes) == ("", "Red")


def test_a_side_tells_namesakes_apart(game):
    ours, theirs = game.vehicle("Truck"), game.vehicle("Truck", side=game.opposition)
    load(game, "Vehicle,Side,Away\nTruck,Opposition,yes")
    assert (fresh(ours).away, fresh(theirs).away) == (False, True)
    load(game, "Person,Side,Vehicle\nAda,Opposition,Truck")
    assert Person.objects.get(name="Ada").vehicle == theirs


def test_stock_is_set_and_takes_back_what_was_reserved(game):
    game.technician()
    job = game.damage(game.vehicle(), level="MAJ")
    load(game, "Part,Design,System,Qty\nspares,,,5\nCritical parts,Test Truck,suspension,2")
    assert (game.in_stock(), game.in_stock("critical")) == (5, 2)
    game.advance(1)
    assert fresh(job).reserved == {"spares": 1}
    load(game, "Part,Quantity\nSpares,0")
    assert (game.in_stock(), game.in_stock("critical"), fresh(job).reserved) == (0, 2, {})
    assert changes_nothing(game, "Part,Quantity\nSpares,0")
    assert faults(game, "Part,Quantity\nSpares,1\nSpares,2\nReplacement,1") == [
        "file, row 3, column A (Part): Row 2 is the same part. Make them one row.",
        "file, row 4: Say which design this part fits.",
    ]


def test_a_whole_workbook_is_one_entry_and_one_undo(game):
    game.person("Bo", vehicle=game.vehicle())
    game.stock(3)
    before, entry = snapshot(), game.last_entry.number
    book = workbook(
        People=[["Person", "Vehicle"], ["Ada", "Dune"], ["Bo", None], ["Cy", "Bessie"]],
        Stock=[["Part", "Design", "System", "Qty"], ["Critical", "Buggy", "Cab", 1]],
        Vehicles=[["Vehicle", "Design", "Side"], ["Dune", "Buggy", "Militia"]],
        Designs=[
            ["Design", "System", "Roll", "PF", "DN", "Occupants", "Seats", "Functions"],
            ["Buggy", "Cab", "00-99", 2, 0, "driver", 1, "Motor (move)"],
        ],
    )
    preview(game, book)
    assert snapshot() == before
    load(game, book, "fleet.xlsx")
    assert game.last_entry.number == entry + 1
    assert game.words(entry=game.last_entry)[0] == "Imported fleet.xlsx: 5 new and 1 changed."
    game.undo()
    assert snapshot() == before


def test_reads_do_not_grow_with_the_rows_and_writes_go_in_batches(game):
    load(game, BUGGY)

    def queries(prefix, rows, design, side):
        names = [f"{prefix}{number}" for number in range(rows)]
        book = workbook(
            Vehicles=[
                ["Vehicle", "Design", "Side", "Notes"],
                *([n, design, side, side] for n in names),
            ],
            People=[["Person", "Vehicle", "Notes"], *([name, name, side] for name in names)],
        )
        with CaptureQueriesContext(connection) as captured:
            load(game, book)
        return len(captured)

    for design, side in [("Test Truck", "Party"), ("Buggy", "Opposition")]:
        assert queries("a", 2, design, side) == queries("b", 8, design, side)
