"""A design as plain values: what the rules, the diagram and the editors all read."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from campaign import limits

LIVING_STEEL = "living_steel"
FLYING_LEAD = "flying_lead"


class Role(StrEnum):
    DRIVER = "driver"
    CREW = "crew"
    PASSENGER = "passenger"


class Kind(StrEnum):
    """Living Steel systems are all areas; Flying Lead's are the other four."""

    AREA = "area"
    HULL = "hull"
    MOBILITY = "mobility"
    WEAPON = "weapon"
    RULE = "rule"


class Shape(StrEnum):
    """The outline that a design is drawn with."""

    CAR = "car"
    TRUCK = "truck"
    APC = "apc"
    TANK = "tank"
    GRAV = "grav"
    FLYER = "flyer"
    BIKE = "bike"
    WALKER = "walker"


class Function(NamedTuple):
    name: str
    critical: bool = False
    needed_to: str | None = None  # "move" or "fire"


class SystemSpec(NamedTuple):
    name: str
    functions: tuple[Function, ...]
    kind: str = Kind.AREA
    low: int = 0
    high: int = 0
    pf: float = 0
    damage_number: int = 0
    target_size: int | None = None
    occupants: str = ""
    seats: int = 0
    ap: int | None = None
    id: int = 0  # of its row, once saved


class Seating(NamedTuple):
    system: SystemSpec
    role: str
    seats: int


@dataclass(frozen=True, slots=True)
class DesignSpec:
    name: str
    ruleset: str
    systems: tuple[SystemSpec, ...]
    shape: str = ""  # blank: chosen from the name and systems
    target_size: int | None = None
    armour: int = 0
    quality: int = 4
    crew: int = 0
    passengers: int = 0
    source: str = ""
    page: str = ""
    stand_in: bool = False
    id: int = field(default=0, compare=False)

    def system(self, name: str) -> SystemSpec | None:
        wanted = name.casefold()
        return next((s for s in self.systems if s.name.casefold() == wanted), None)

    def of_kind(self, kind: Kind) -> list[SystemSpec]:
        return [system for system in self.systems if system.kind == kind]

    @property
    def seating(self) -> list[Seating]:
        if self.ruleset == LIVING_STEEL:
            return [Seating(s, s.occupants, s.seats) for s in self.systems if s.seats]
        [hull] = self.of_kind(Kind.HULL)
        counts = {
            Role.DRIVER: min(self.crew, 1),
            Role.CREW: self.crew - 1,
            Role.PASSENGER: self.passengers,
        }
        return [Seating(hull, role, seats) for role, seats in counts.items() if seats > 0]


def flying_lead_systems(
    weapons: Iterable[tuple[str, int]], special_rules: Iterable[str]
) -> tuple[SystemSpec, ...]:
    """The hull, mobility, each weapon and each special rule, as systems of one function."""
    taken = {"hull", "mobility"}

    def own(name: str) -> str:
        name = free_name(name, taken)  # twin machine guns are lost one at a time
        taken.add(name.casefold())
        return name

    systems = [
        SystemSpec("Hull", (Function("Hull", critical=True),), Kind.HULL),
        SystemSpec("Mobility", (Function("Mobility", needed_to="move"),), Kind.MOBILITY),
    ]
    for name, ap in weapons:
        name = own(name)
        systems.append(SystemSpec(name, (Function(name, needed_to="fire"),), Kind.WEAPON, ap=ap))
    systems += [SystemSpec(name, (Function(name),), Kind.RULE) for name in map(own, special_rules)]
    return tuple(systems)


def free_name(name: str, taken: set[str]) -> str:
    """The name, numbered if it is among the case-folded names taken."""
    candidate, number = name, 1
    while candidate.casefold() in taken:
        number += 1
        candidate = f"{name[: limits.NAME - 6]} {number}"
    return candidate


_ABOUT = ("name", "shape", "source", "page", "stand_in")
_FIGURES = {
    LIVING_STEEL: ("target_size",),
    FLYING_LEAD: ("armour", "quality", "crew", "passengers"),
}


def from_json(ruleset: str, data: Mapping[str, Any]) -> DesignSpec:
    """Read the form that the API and the starter designs use. Types are taken as checked."""
    if ruleset == FLYING_LEAD:
        weapons = [(weapon["name"], weapon["ap"]) for weapon in data.get("weapons", ())]
        systems = flying_lead_systems(weapons, data.get("special_rules", ()))
    else:
        systems = tuple(_area(system) for system in data["systems"])
    fields = {key: data[key] for key in (*_ABOUT, *_FIGURES[ruleset]) if key in data}
    return DesignSpec(ruleset=ruleset, systems=systems, **fields)


def _area(data: Mapping[str, Any]) -> SystemSpec:
    low, high = data["hit_range"]
    return SystemSpec(
        name=data["name"],
        functions=functions_from_json(data["functions"]),
        low=low,
        high=high,
        pf=data["pf"],
        damage_number=data["damage_number"],
        target_size=data.get("target_size"),
        occupants=data.get("occupants") or "",
        seats=data.get("seats") or 0,
    )


def functions_from_json(data: Sequence[Mapping[str, Any]]) -> tuple[Function, ...]:
    return tuple(Function(f["name"], f.get("critical", False), f.get("needed_to")) for f in data)


def to_json(design: DesignSpec) -> dict[str, Any]:
    data = {key: getattr(design, key) for key in (*_ABOUT, *_FIGURES[design.ruleset])}
    if design.ruleset == FLYING_LEAD:
        data["weapons"] = [{"name": s.name, "ap": s.ap} for s in design.of_kind(Kind.WEAPON)]
        data["special_rules"] = [s.name for s in design.of_kind(Kind.RULE)]
    else:
        data["systems"] = [
            {
                "name": s.name,
                "hit_range": [s.low, s.high],
                "pf": s.pf,
                "damage_number": s.damage_number,
                "target_size": s.target_size,
                "occupants": s.occupants or None,
                "seats": s.seats,
                "functions": [function._asdict() for function in s.functions],
            }
            for s in design.systems
        ]
    return data
