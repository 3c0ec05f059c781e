"""What a vehicle can still do, given its losses."""

from collections.abc import Set
from enum import StrEnum
from typing import NamedTuple

from vehicles.rules.design import DesignSpec, Kind, SystemSpec

Lost = Set[tuple[str, str]]  # (system, function), by name


class Status(StrEnum):
    """In order of precedence: a vehicle has the first that fits."""

    GONE = "gone"
    WRECK = "wreck"
    IMMOBILE = "immobile"
    CANNOT_FIRE = "cannot_fire"
    NO_DRIVER = "no_driver"
    DAMAGED = "damaged"
    READY = "ready"

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()


class Shock(StrEnum):
    NONE = ""
    STUNNED = "stunned"
    PANICKED = "panicked"


class BattleState(NamedTuple):
    """What lasts only until the battle ends or the date moves."""

    shock: str = Shock.NONE
    stalled: int = 0  # Actions of repair still needed before it can move
    jammed: int = 0  # and before it can fire
    burning: bool = False


CALM = BattleState()


def disabled(system: SystemSpec, lost: Lost) -> bool:
    """Losing a critical function takes the whole system out of use."""
    return any(f.critical and (system.name, f.name) in lost for f in system.functions)


def serves(system: SystemSpec, purpose: str) -> bool:
    return any(function.needed_to == purpose for function in system.functions)


def stopping(system: SystemSpec, lost: Lost, purpose: str) -> list[str]:
    """The lost functions that keep this system from doing its part to "move" or "fire"."""
    vital = system.kind == Kind.HULL or serves(system, purpose)
    return [
        function.name
        for function in system.functions
        if (system.name, function.name) in lost
        and (function.needed_to == purpose or (function.critical and vital))
    ]


def immobile(design: DesignSpec, lost: Lost) -> bool:
    return any(stopping(system, lost, "move") for system in design.systems)


def weapons(design: DesignSpec) -> list[SystemSpec]:
    return [system for system in design.systems if serves(system, "fire")]


def disarmed(design: DesignSpec, lost: Lost) -> bool:
    armed = weapons(design)
    return bool(armed) and all(stopping(weapon, lost, "fire") for weapon in armed)


def knocked_out(design: DesignSpec, lost: Lost) -> bool:
    return any(disabled(hull, lost) for hull in design.of_kind(Kind.HULL))


def status(
    design: DesignSpec,
    lost: Lost,
    *,
    rigged: Lost = frozenset(),
    fate: str = "",
    driven: bool = True,
    state: BattleState = CALM,
) -> Status:
    """The one place where status is decided. `rigged` losses work for now."""
    out = lost - rigged
    if fate:
        return Status(fate)
    if out and knocked_out(design, out):
        return Status.WRECK
    if state.stalled or (out and immobile(design, out)):
        return Status.IMMOBILE
    if (state.jammed and weapons(design)) or (out and disarmed(design, out)):
        return Status.CANNOT_FIRE
    if not driven:
        return Status.NO_DRIVER
    return Status.DAMAGED if lost else Status.READY
