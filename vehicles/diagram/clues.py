"""Where on a vehicle a system might be, judging by what the design says of it."""

import re

from vehicles.diagram.art import WEAPONS, Place
from vehicles.rules.design import Kind, Role, SystemSpec
from vehicles.rules.status import serves

# Each matches the start of a word. The particular come first: power cells are not the engine.
_WORDS = {
    Place.SMOKE: r"smoke|chaff|flare|decoy|countermeasure",
    Place.MAGAZINE: r"ammo|ammunition|magazine",
    Place.TURRET: r"turret|cupola|fighting",
    Place.MISSILES: r"missile|rocket|launcher|mortar|torpedo|bomb|atgm",
    Place.COAXIAL_GUN: r"co-?ax",
    Place.LIGHT_GUN: r"machine.?gun|[hl]?mg\b|minigun|pintle",
    Place.SENSOR: r"sensor|radar|(gun)?sight|optic|scanner|camera|searchlight|fire control",
    Place.GUN: r"(rail|chain)?guns?\b|(auto)?cannon|laser?\b|howitzer|weapon|armament|flame",
    Place.ANTENNA: r"radio\b|antenna|aerial|comms?\b|communic|ecm|jammer",
    Place.FUEL: r"fuel|cells?\b|batter|petrol|gas\b",
    Place.WINCH: r"winch|crane|hoist",
    Place.TAIL: r"tail\b|rudder|fins?\b|thruster|jets?\b|propeller|amphibious",
    Place.LIFT: r"(anti)?grav|rotor|wings?\b|hover|lift|repulsor",
    Place.RUNNING_GEAR: r"suspension|wheels?\b|t[yi]re|tracks?\b|tread|legs?\b|axle|landing|skid",
    Place.ENGINE: r"engine|motor|power|reactor|turbine|transmission|gearbox|drive\b|boiler",
    Place.DOOR: r"ramp|door|tailgate",
    Place.CAB: r"driver|cab\b|cockpit|pilot|rider|steering",
    Place.CABIN: r"passenger|troop|cargo|cabin|bed\b|hold\b|pillion",
    Place.HULL: r"hull|body|chassis|armou?r|fuselage|frame|torso",
    Place.POD: r"pannier|stowage|locker|pod\b",
}
_PATTERNS = {place: re.compile(rf"\b({words})", re.IGNORECASE) for place, words in _WORDS.items()}
_REAR = re.compile(r"\b(rear|back|aft)\b", re.IGNORECASE)


def _named(system: SystemSpec, text: str) -> list[Place]:
    barred = _barred(system)
    return [p for p, pattern in _PATTERNS.items() if p not in barred and pattern.search(text)]


def _barred(system: SystemSpec) -> tuple[Place, ...]:
    """A "Stabilised gun" rule is not a gun, "Run-flat tyres" not wheels, a gun crew no weapon."""
    if system.kind == Kind.RULE:
        return (*WEAPONS, Place.RUNNING_GEAR, Place.LIFT)
    return WEAPONS if system.seats and not serves(system, "fire") else ()


def _by_kind(system: SystemSpec) -> list[Place]:
    if system.kind == Kind.HULL:
        return [Place.HULL]
    if system.kind == Kind.MOBILITY:
        return [Place.LIFT, Place.RUNNING_GEAR]
    return [Place.CAB] if system.occupants == Role.DRIVER else []


def _by_name(system: SystemSpec) -> list[Place]:
    return _named(system, system.name)


def _by_seats(system: SystemSpec) -> list[Place]:
    if system.occupants == Role.CREW:
        return [Place.TURRET, Place.CABIN] if serves(system, "fire") else [Place.CABIN, Place.CAB]
    return [Place.CABIN] if system.occupants else []


def _by_weapon(system: SystemSpec) -> list[Place]:
    return list(WEAPONS) if serves(system, "fire") else []


def _by_functions(system: SystemSpec) -> list[Place]:
    places = _named(system, ", ".join(function.name for function in system.functions))
    return [place for place in places if place not in WEAPONS]


def _by_motion(system: SystemSpec) -> list[Place]:
    return [Place.ENGINE, Place.LIFT, Place.RUNNING_GEAR] if serves(system, "move") else []


def _anywhere(system: SystemSpec) -> list[Place]:
    return [Place.POD]


# Surest first: every system is tried on one clue before any is tried on the next.
CLUES = (_by_kind, _by_name, _by_seats, _by_weapon, _by_functions, _by_motion, _anywhere)


def at_rear(system: SystemSpec) -> bool:
    return bool(_REAR.search(system.name))
