"""How one design's systems, functions and seats correspond to another's."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from campaign.words import listed
from vehicles.rules.design import DesignSpec, Kind, Seating, SystemSpec

_ABOUT = {
    "target_size": "its Target Size ALM",
    "armour": "its armour",
    "quality": "its Quality",
    "crew": "its crew",
    "passengers": "its passengers",
    "shape": "its picture",
    "source": "its source",
    "page": "its page",
    "stand_in": "its stand-in mark",
}


class Place(NamedTuple):
    """A function of a design, by name."""

    system: str
    function: str

    def __str__(self) -> str:
        return self.system if self.system == self.function else self.key

    @property
    def key(self) -> str:
        return f"{self.system}: {self.function}"


# For each lost function that the new design lacks: where it goes, or None to drop it.
Placements = Mapping[tuple[str, str], tuple[str, str] | None]


def places(design: DesignSpec) -> list[Place]:
    return [Place(s.name, function.name) for s in design.systems for function in s.functions]


def with_ids(old: DesignSpec, systems: Sequence[SystemSpec]) -> list[SystemSpec]:
    """Each system with the id of the old one that it is: by id, or else by name. 0 if new."""
    unclaimed = {(system.kind, system.id): system for system in old.systems}
    by_id = [unclaimed.pop((system.kind, system.id), None) for system in systems]
    by_name = {(s.kind, s.name.casefold()): s for s in unclaimed.values()}
    found = (
        was or by_name.pop((system.kind, system.name.casefold()), None)
        for system, was in zip(systems, by_id, strict=True)
    )
    return [s._replace(id=was.id if was else 0) for s, was in zip(systems, found, strict=True)]


def successors(old: DesignSpec, new: DesignSpec) -> dict[int, SystemSpec]:
    """The new design's system for each of the old one's that has one, by the old one's id."""
    pairs = zip(with_ids(old, new.systems), new.systems, strict=True)
    return {matched.id: system for matched, system in pairs if matched.id}


def same_places(old: DesignSpec, new: DesignSpec) -> dict[Place, Place]:
    """Where each old function is in the new design, if it is there by the same name."""
    found, next_of = {}, successors(old, new)
    for was in (system for system in old.systems if system.id in next_of):
        now = next_of[was.id]
        names = {function.name.casefold(): function.name for function in now.functions}
        for function in was.functions:
            # A Flying Lead system is its one function, whatever it is now called.
            name = names.get(function.name.casefold()) if now.kind == Kind.AREA else now.name
            if name:
                found[Place(was.name, function.name)] = Place(now.name, name)
    return found


def reseat(
    seating: Sequence[Seating], groups: Iterable[Mapping[int, tuple[int, str]]]
) -> dict[int, Seating]:
    """Seats for people who want a (system id, role), a group at a time. Some may get none."""
    preferences: list[Callable[[Seating, int, str], bool]] = [
        lambda seat, system, role: seat.system.id == system and seat.role == role,
        lambda seat, system, role: seat.role == role,
        lambda seat, system, role: seat.system.id == system and seat.system.kind == Kind.AREA,
    ]
    given: dict[int, Seating] = {}
    taken: Counter[int] = Counter()
    for group in groups:
        for suits in preferences:
            for person, wish in group.items():
                for place, seat in enumerate(seating):
                    if person not in given and taken[place] < seat.seats and suits(seat, *wish):
                        given[person] = seat
                        taken[place] += 1
    return given


def differences(old: DesignSpec, new: DesignSpec) -> list[str]:
    """What would change, in words. Empty if nothing would."""
    next_of = successors(old, new)
    systems = {
        "changes": [
            was.name
            for was in old.systems
            if was.id in next_of and next_of[was.id]._replace(id=was.id) != was
        ],
        "gains": [system.name for system in new.systems if system not in next_of.values()],
        "loses": [system.name for system in old.systems if system.id not in next_of],
    }
    systems["changes"] += [
        words for name, words in _ABOUT.items() if getattr(old, name) != getattr(new, name)
    ]
    return [f"It {verb} {listed(names)}." for verb, names in systems.items() if names]
