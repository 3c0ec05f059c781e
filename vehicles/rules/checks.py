"""What makes a design unplayable. The editor, the admin, imports and the API all ask here."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from campaign import limits
from campaign.words import listed
from vehicles.rules.design import LIVING_STEEL, DesignSpec, Kind, Role, Shape, SystemSpec
from vehicles.rules.notation import write_range
from vehicles.rules.status import serves

PF = (0, 100_000)
DAMAGE_NUMBER = (-50, 50)
ALM = (-50, 100)
AP = (-4, 8)
ARMOUR = (0, 6)
QUALITY = (2, 6)


class Problem(NamedTuple):
    field: str
    message: str
    system: int | None = None  # its place in the design


def problems(design: DesignSpec) -> list[Problem]:
    found = list(_living_steel(design) if design.ruleset == LIVING_STEEL else _flying_lead(design))
    found += _name("name", "The design's name", design.name)
    if design.shape and design.shape not in list(Shape):
        found.append(Problem("shape", f"The shape must be one of {listed(Shape)}."))
    if len(design.source) > limits.NAME or len(design.page) > 20:
        found.append(Problem("source", "Keep the source to 100 characters, and its page to 20."))
    if len(design.systems) > limits.SYSTEMS:
        found.append(Problem("systems", f"A design can have at most {limits.SYSTEMS} systems."))
    return found


def _living_steel(design: DesignSpec) -> Iterator[Problem]:
    yield from _within("target_size", "The Target Size ALM", design.target_size, ALM)
    for place, system in enumerate(design.systems):
        for problem in _system(system):
            message = f"{system.name or f'System {place + 1}'}: {problem.message}"
            yield Problem(problem.field, message, place)
    for name in _repeated(system.name for system in design.systems):
        yield Problem("systems", f"Two systems are called {name}.")
    yield from _coverage(design)
    if not any(serves(system, "move") for system in design.systems):
        yield Problem("systems", "No function is needed to move, so nothing could ever stop it.")
    if sum(s.seats for s in design.seating if s.role != Role.PASSENGER) > limits.CREW:
        yield Problem("systems", f"A design can have at most {limits.CREW} driver and crew seats.")


def _system(system: SystemSpec) -> Iterator[Problem]:
    yield from _name("name", "its name", system.name)
    if not 0 <= system.low <= system.high <= 99:
        yield Problem("hit_range", "its hit range must run upwards, within 00-99.")
    yield from _within("pf", "its PF", system.pf, PF)
    yield from _within("damage_number", "its Damage Number", system.damage_number, DAMAGE_NUMBER)
    yield from _within("target_size", "its ALM", system.target_size, ALM)
    yield from _within("seats", "its seats", system.seats, (0, limits.SEATS))
    if (system.seats or system.occupants) and system.occupants not in list(Role):
        yield Problem("occupants", "say whether its seats are for a driver, crew or passengers.")
    if system.occupants and not system.seats:
        yield Problem("seats", "say how many seats it has.")
    if not 1 <= len(system.functions) <= limits.FUNCTIONS:
        yield Problem("functions", f"it needs from 1 to {limits.FUNCTIONS} functions.")
    for function in system.functions:
        yield from _name("functions", "a function's name", function.name)
        if function.needed_to not in (None, "move", "fire"):
            yield Problem("functions", f"{function.name} can be needed to move or to fire.")
    for name in _repeated(function.name for function in system.functions):
        yield Problem("functions", f"two functions are called {name}.")


class Run(NamedTuple):
    low: int
    high: int
    systems: list[int]  # their places in the design: exactly one, if all is well


def runs(design: DesignSpec) -> Iterator[Run]:
    """00-99, cut wherever the systems that are hit change."""

    def hit_by(roll: int) -> list[int]:
        return [place for place, s in enumerate(design.systems) if s.low <= roll <= s.high]

    for places, run in groupby(range(100), hit_by):
        rolls = list(run)
        yield Run(rolls[0], rolls[-1], places)


def _coverage(design: DesignSpec) -> Iterator[Problem]:
    for low, high, places in runs(design):
        names = [design.systems[place].name for place in places]
        if not names:
            yield Problem("systems", f"No system is hit on {write_range(low, high)}.")
        elif len(names) > 1:
            yield Problem("systems", f"{listed(names)} overlap on {write_range(low, high)}.")


def _flying_lead(design: DesignSpec) -> Iterator[Problem]:
    yield from _within("armour", "Armour", design.armour, ARMOUR)
    yield from _within("quality", "Quality", design.quality, QUALITY)
    yield from _within("crew", "Crew", design.crew, (0, limits.CREW))
    yield from _within("passengers", "Passengers", design.passengers, (0, limits.SEATS))
    for weapon in design.of_kind(Kind.WEAPON):
        yield from _name("weapons", "A weapon's name", weapon.name)
        yield from _within("weapons", f"The AP of {weapon.name}", weapon.ap, AP)
    for rule in design.of_kind(Kind.RULE):
        yield from _name("special_rules", "A special rule's name", rule.name)


def _within(
    field: str, what: str, value: float | None, bounds: tuple[int, int]
) -> Iterator[Problem]:
    low, high = bounds
    if value is not None and not low <= value <= high:
        yield Problem(field, f"{what} must be from {low} to {high:,}, not {value}.")


def _name(field: str, what: str, name: str) -> Iterator[Problem]:
    if not name.strip() or len(name) > limits.NAME:
        yield Problem(field, f"{what} must have from 1 to {limits.NAME} characters.")


def _repeated(names: Iterable[str]) -> list[str]:
    spellings = [(name.casefold(), name) for name in names if name]
    times = Counter(folded for folded, _ in spellings)
    return [name for folded, name in dict(spellings).items() if times[folded] > 1]
