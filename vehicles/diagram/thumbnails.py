"""Small diagrams for a roster: each design is defined once, and each vehicle refers to it."""

from collections.abc import Iterable
from functools import lru_cache

from django.utils.safestring import SafeString

from vehicles.diagram.art import GROUND, WIDTH, Place, paint
from vehicles.diagram.placement import Layout, layout
from vehicles.diagram.states import ALL_WHOLE, MARKS, States, SystemState, hatching
from vehicles.rules.design import DesignSpec

_TOP = 20
_OPEN = (
    f'<svg class="diagram-thumb" viewBox="0 {_TOP} {WIDTH} {GROUND + 10 - _TOP}" '
    'aria-hidden="true">'
)
# The stylesheet refers to these by id.
_SHARED = "".join(
    hatching(state, f"vd-hatch-{state}", scale=2)
    + f'<marker id="vd-mark-{state}" class="vd-{state}" viewBox="-16 -16 32 32" '
    'markerUnits="userSpaceOnUse" markerWidth="60" markerHeight="60">'
    f'<circle class="vd-seal" r="14"/><path class="vd-mark" d="{mark}"/></marker>'
    for state, mark in MARKS.items()
)


def sprites(designs: Iterable[DesignSpec]) -> SafeString:
    """What `thumbnail` refers to. Put it on the page once, outside anything hidden."""
    by_id = {design.id: design for design in designs}
    content = "".join(_sprite(design, design_id) for design_id, design in by_id.items())
    return SafeString(
        '<svg class="diagram-sprites" width="0" height="0" aria-hidden="true">'
        f"<defs>{_SHARED}{content}</defs></svg>"
    )


def thumbnail(design: DesignSpec, states: States = ALL_WHOLE) -> SafeString:
    faults = "".join(
        f'<use href="#vd{design.id}-{index}" class="vd-{state}"/>'
        for index, system in enumerate(design.systems)
        if (state := SystemState(states.get(system.name, SystemState.WHOLE))) in MARKS
    )
    return SafeString(f'{_OPEN}<use href="#vd{design.id}"/>{faults}</svg>')


@lru_cache(maxsize=512)
def _sprite(design: DesignSpec, design_id: int) -> str:
    """Takes the id as well, because designs that differ only in id are equal."""
    plan = layout(design)
    vehicle = "".join(paint((piece.outline, *piece.bold)) for piece, _ in plan.drawn)
    areas = "".join(
        f'<path id="vd{design_id}-{index}" d="{_area(plan, index)}"/>'
        for index in range(len(design.systems))
    )
    return f'<g id="vd{design_id}">{vehicle}</g>{areas}'


def _area(plan: Layout, index: int) -> str:
    """A system's outline, starting at its anchor: the mark is drawn on a path's first point."""
    hull = next(piece for piece, _ in plan.drawn if piece.place is Place.HULL)
    x, y = plan.homes.get(index, hull).anchor
    outlines = "".join(piece.outline[1] for piece, owner in plan.drawn if owner == index)
    return f"M{x} {min(y, GROUND - 20)}h0{outlines}"
