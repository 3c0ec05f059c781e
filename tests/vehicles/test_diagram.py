import json
import re
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vehicles.diagram import SystemState, draw, guess_shape, sprites, thumbnail
from vehicles.diagram.art import WEAPONS, Ink, Place
from vehicles.diagram.placement import layout
from vehicles.rules.design import (
    FLYING_LEAD,
    LIVING_STEEL,
    DesignSpec,
    Function,
    Shape,
    SystemSpec,
    from_json,
)
from vehicles.rules.status import serves

ROOT = Path(__file__).parents[2]
STYLESHEET = (ROOT / "motorpool/static/css/diagram.css").read_text()
FAULTS = [SystemState.DAMAGED, SystemState.DISABLED, SystemState.UNDER_REPAIR]
# Enough to ask for every piece of every plate.
EVERYTHING = [
    *("Hull", "Cab", "Cargo", "Engine", "Fuel", "Front wheels", "Rear wheels", "Rotor", "Tail"),
    *("Ramp", "Turret", "Cannon", "Machine gun", "Coax", "Missiles", "Ammo", "Smoke", "Radio"),
    *("Radar", "Winch", "Locker", "Tea urn", "Piano"),
]


def starters(ruleset):
    data = json.loads((ROOT / f"vehicles/starter_designs/{ruleset}.json").read_text())
    return [replace(from_json(ruleset, design), id=n) for n, design in enumerate(data, 1)]


STARTERS = starters(LIVING_STEEL) + starters(FLYING_LEAD)
TRUCK = next(design for design in STARTERS if design.name == "Ground Truck")
every_starter = pytest.mark.parametrize("design", STARTERS, ids=lambda design: design.name)


def area(name, needed_to=None, **figures):
    return SystemSpec(name, (Function("Works", needed_to=needed_to),), **figures)


def home_made(*systems, name="Thing", shape=""):
    specs = tuple(area(system) if isinstance(system, str) else system for system in systems)
    return DesignSpec(name, LIVING_STEEL, specs, shape)


def places(design):
    return {design.systems[i].name: piece.place for i, piece in layout(design).homes.items()}


def guns(design):
    return [piece for piece, _ in layout(design).drawn if piece.place in WEAPONS]


def with_class(svg, name):
    return ElementTree.fromstring(svg).findall(f".//*[@class='{name}']")


def ids(svg):
    return re.findall(r' id="([^"]+)"', svg)


@settings(max_examples=80, derandomize=True, deadline=None)
@given(
    names=st.permutations(EVERYTHING + [f"Gadget {n}" for n in range(17)]),
    count=st.integers(1, 40),
    shape=st.sampled_from(["", *Shape]),
)
def test_every_system_has_its_own_number_in_view_and_clear_of_the_others(names, count, shape):
    svg = draw(home_made(*names[:count], shape=shape), dict.fromkeys(names, SystemState.DAMAGED))
    root = ElementTree.fromstring(svg)
    numbered = {g.findtext("text"): g.findtext("title") for g in root if g.findtext("text")}
    assert numbered == {str(n): f"{n}. {name}: damaged" for n, name in enumerate(names[:count], 1)}

    left, top, width, height = map(int, root.get("viewBox").split())
    tags = [[int(t.get(k)) for k in ("x", "y", "width", "height")] for t in root.iter("rect")]
    for x, y, w, h in tags:
        assert left <= x <= left + width - w
        assert top <= y <= top + height - h
    for (x, y, w, h), (other_x, other_y, _, _) in combinations(tags, 2):
        assert abs(x - other_x) >= w or abs(y - other_y) >= h


def test_a_trucks_systems_are_where_a_mechanic_would_look():
    assert places(TRUCK) == {
        "Driver compartment": Place.CAB,
        "Passenger area": Place.CABIN,
        "Power train": Place.ENGINE,
        "Power cells": Place.FUEL,
        "Suspension": Place.RUNNING_GEAR,
    }


def test_a_system_with_a_strange_name_is_placed_by_its_seats_and_its_use():
    design = home_made(
        area("Poste", occupants="driver", seats=1),
        area("Salon", occupants="passenger", seats=3),
        area("Dampfkessel", "move"),
        area("Zapper", "fire"),
        "Tea urn",
    )
    assert places(design) == {
        "Poste": Place.CAB,
        "Salon": Place.CABIN,
        "Dampfkessel": Place.ENGINE,
        "Zapper": Place.GUN,
        "Tea urn": Place.POD,
    }


def test_a_name_outranks_an_earlier_systems_weaker_claim():
    design = home_made(area("Widget", "move"), "Engine")
    assert places(design)["Engine"] is Place.ENGINE


def test_rear_wheels_are_at_the_rear_even_when_listed_first():
    homes = layout(home_made("Rear wheels", "Front wheels")).homes
    assert homes[0].anchor[0] > homes[1].anchor[0]


def test_a_lone_suspension_has_front_and_rear_wheels():
    drawn = layout(home_made("Suspension")).drawn
    assert [owner for piece, owner in drawn if piece.place is Place.RUNNING_GEAR] == [0, 0]


def test_a_special_rule_leaves_all_the_wheels_to_mobility():
    design = from_json(FLYING_LEAD, {"name": "Car", "special_rules": ["Run-flat tyres"]})
    assert places(design)["Run-flat tyres"] is Place.POD


@pytest.mark.parametrize("design", starters(LIVING_STEEL), ids=lambda design: design.name)
def test_a_living_steel_starter_covers_every_hit_location_once_and_seats_a_driver(design):
    assert [roll for s in design.systems for roll in range(s.low, s.high + 1)] == list(range(100))
    assert design.system("Driver compartment").occupants == "driver"


@every_starter
def test_a_starter_design_fits_on_its_vehicle_and_has_guns_only_if_armed(design):
    assert not layout(design).stowed
    assert bool(guns(design)) == any(serves(system, "fire") for system in design.systems)


@pytest.mark.parametrize("shape", Shape)
def test_an_unarmed_design_has_no_guns(shape):
    rules = ["Stabilised gun", "Smoke launchers", "Missile warning"]
    assert not guns(from_json(FLYING_LEAD, {"name": "X", "shape": shape, "special_rules": rules}))
    assert not guns(home_made("Turret", "Gunsight", "Smoke launchers", shape=shape))


@pytest.mark.parametrize("shape", Shape)
def test_a_design_whose_driver_does_the_firing_has_a_gun(shape):
    assert guns(home_made(area("Cockpit", "fire", occupants="driver", seats=1), shape=shape))


@pytest.mark.parametrize(
    ("design", "shape"),
    [
        (home_made("Hull", name="Grav Tank"), Shape.GRAV),
        (home_made("Hull", name="Tank truck"), Shape.TRUCK),
        (home_made("Hull", name="Armored Car"), Shape.APC),
        (home_made("Hull", name="Attack helicopter"), Shape.FLYER),
        (home_made("Hull", name="Motorcycle"), Shape.BIKE),
        (home_made("Left leg", "Right leg"), Shape.WALKER),
        (home_made("Tracks", name="Cargo crawler"), Shape.TANK),
        (home_made("Fuel tank", name="Mechanic's pride"), Shape.CAR),
        (home_made(area("Back", occupants="passenger", seats=20)), Shape.TRUCK),
        (home_made(area("Box", pf=42)), Shape.APC),
        (
            from_json(FLYING_LEAD, {"name": "T", "armour": 4, "weapons": [{"name": "G", "ap": 5}]}),
            Shape.TANK,
        ),
    ],
)
def test_a_blank_shape_is_guessed_from_name_then_systems_then_figures(design, shape):
    assert guess_shape(design) is shape
    assert layout(design).shape is shape


def test_a_chosen_shape_is_drawn_whatever_the_name():
    assert layout(home_made("Hull", name="Tank", shape="bike")).shape is Shape.BIKE


def test_each_fault_has_its_own_hatching_and_mark():
    states = dict(zip((system.name for system in TRUCK.systems), FAULTS, strict=False))
    svg = draw(TRUCK, states)
    assert len({path.get("d") for path in with_class(svg, "vd-hatch")}) == 3
    assert len({path.get("d") for path in with_class(svg, "vd-mark")}) == 3
    assert {path.get("fill") for path in with_class(svg, "vd-fault")} == {
        f"url(#{pattern})" for pattern in ids(svg)
    }
    assert ElementTree.fromstring(svg).get("aria-label") == (
        "Diagram of Ground Truck. 1. Driver compartment: damaged; "
        "2. Passenger area: disabled; 3. Power train: under repair."
    )


def test_a_whole_vehicle_has_no_hatching_or_marks():
    svg = draw(TRUCK)
    assert not with_class(svg, "vd-fault") + with_class(svg, "vd-mark")
    assert 'role="img" aria-label="Diagram of Ground Truck. All systems whole."' in svg


def test_twin_vehicles_and_the_sprites_share_no_ids():
    states = {"Suspension": SystemState.DAMAGED}
    found = ids(draw(TRUCK, states) + draw(TRUCK, states) + sprites([TRUCK, TRUCK]))
    assert len(found) == len(set(found))


def test_names_stay_text():
    name = "<b a='1'>\"Bess\" & 🚚"
    root = ElementTree.fromstring(draw(home_made(name, name=name), {name: SystemState.DISABLED}))
    assert root.get("aria-label") == f"Diagram of {name}. 1. {name}: disabled."
    assert root.findtext(".//title") == f"1. {name}: disabled"


def test_all_styling_is_by_classes_that_the_stylesheet_has():
    states = dict(zip(EVERYTHING, FAULTS, strict=False))
    design = home_made(*EVERYTHING)
    svg = draw(design, states) + sprites([design]) + thumbnail(design, states)
    assert "style" not in svg
    used = {*re.findall(r'class="([^"]+)"', svg), *(f"vd-{ink}" for ink in Ink)}
    assert used <= set(re.findall(r"\.([\w-]+)", STYLESHEET))


def test_thumbnails_and_the_stylesheet_refer_only_to_what_the_sprites_define():
    design = home_made(*EVERYTHING)
    small = thumbnail(design, dict.fromkeys(EVERYTHING, SystemState.DISABLED))
    wanted = re.findall(r'"#([\w-]+)"', small + STYLESHEET)
    assert len(with_class(small, "vd-disabled")) == len(EVERYTHING)
    assert set(wanted) == set(ids(sprites([design])))


def test_equal_designs_with_different_ids_each_get_a_sprite():
    twins = [replace(TRUCK, id=71), replace(TRUCK, id=72)]
    assert {"vd71", "vd72"} <= set(ids(sprites(twins)))
    assert 'href="#vd72"' in thumbnail(twins[1], {})


@pytest.mark.parametrize("ruleset", [LIVING_STEEL, FLYING_LEAD])
def test_a_roster_stays_light(ruleset):
    designs = starters(ruleset)[:8]
    assert len(sprites(designs)) < 16 * 1024
    for design in designs:
        worst = {system.name: SystemState.UNDER_REPAIR for system in design.systems[:6]}
        assert len(thumbnail(design, worst)) < 400
