"""A system's state, and the hatching and mark that show it without colour."""

from collections.abc import Mapping
from enum import StrEnum
from types import MappingProxyType


class SystemState(StrEnum):
    WHOLE = "whole"
    DAMAGED = "damaged"
    DISABLED = "disabled"
    UNDER_REPAIR = "under_repair"

    @property
    def label(self) -> str:
        return self.replace("_", " ")


States = Mapping[str, SystemState]  # by system name; those left out are whole
ALL_WHOLE: States = MappingProxyType({})

# On a tile of 8 by 8: stripes, a mesh, dots.
_HATCHING = {
    SystemState.DAMAGED: "M4 0v8",
    SystemState.DISABLED: "M4 0v8M0 4h8",
    SystemState.UNDER_REPAIR: "M4 3.3a.7 .7 0 1 1-.1 0z",
}
# Centred on the origin: a warning triangle, a cross, a spanner.
MARKS = {
    SystemState.DAMAGED: "M0-8.5l9 16H-9zM-1.2-3v5.5h2.4V-3zm0 7v2.2h2.4V4z",
    SystemState.DISABLED: "M-8-5l3-3 5 5 5-5 3 3-5 5 5 5-3 3-5-5-5 5-3-3 5-5z",
    SystemState.UNDER_REPAIR: "M-8 5l6-6q-2-9 7-7L2-5l.5 2.5L5-2l3-3q2 9-7 7l-6 6z",
}


def hatching(state: SystemState, pattern_id: str, scale: int = 1) -> str:
    return (
        f'<pattern id="{pattern_id}" class="vd-{state}" width="8" height="8" '
        f'patternUnits="userSpaceOnUse" patternTransform="rotate(45) scale({scale})">'
        '<path class="vd-tint" d="M0 0h8v8H0z"/>'
        f'<path class="vd-hatch" d="{_HATCHING[state]}"/></pattern>'
    )
