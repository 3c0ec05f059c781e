"""The large diagram, with a numbered callout for each system."""

from secrets import token_hex

from django.utils.html import escape
from django.utils.safestring import SafeString

from vehicles.diagram.art import GROUND, WIDTH, Ink, Piece, Point, box, paint, row
from vehicles.diagram.callouts import CLEARANCE, Callout, callouts
from vehicles.diagram.placement import layout
from vehicles.diagram.states import ALL_WHOLE, MARKS, States, SystemState, hatching
from vehicles.rules.design import DesignSpec

_MARGIN = CLEARANCE + 16
_CRATES_PER_ROW = 7
_CRATE_WIDTH, _CRATE_HEIGHT, _CRATE_GAP = 62, 42, 6
_EARTH = f"M4 {GROUND + 1}H{WIDTH - 4}" + row(range(14, WIDTH, 12), GROUND + 1, "l-6 6")


def draw(design: DesignSpec, states: States = ALL_WHOLE) -> SafeString:
    """Systems are numbered from 1 in the design's order."""
    plan = layout(design)
    pen = _Pen(design, states)
    pointers = sorted(callouts(plan).items())
    rows = -(-len(plan.stowed) // _CRATES_PER_ROW)
    top = plan.top - _MARGIN
    bottom = GROUND + _MARGIN + rows * (_CRATE_HEIGHT + _CRATE_GAP)
    content = [
        pen.patterns(),
        f'<path class="vd-earth" d="{_EARTH}"/>',
        *(pen.piece(piece, index) for piece, index in plan.drawn),
        *(pen.callout(index, callout, plan.homes[index].anchor) for index, callout in pointers),
        *(pen.crate(index, _crate_at(n, len(plan.stowed))) for n, index in enumerate(plan.stowed)),
    ]
    return SafeString(
        f'<svg class="diagram" viewBox="0 {top} {WIDTH} {bottom - top}" role="img" '
        f'aria-label="{pen.summary()}">{"".join(content)}</svg>'
    )


def _crate_at(position: int, count: int) -> Point:
    """Systems with no room on the vehicle are laid out under it, in centred rows."""
    line, place = divmod(position, _CRATES_PER_ROW)
    in_line = min(_CRATES_PER_ROW, count - line * _CRATES_PER_ROW)
    pitch = _CRATE_WIDTH + _CRATE_GAP
    x = (WIDTH - in_line * pitch + _CRATE_GAP) // 2 + place * pitch
    return x, GROUND + _MARGIN + 4 + line * (_CRATE_HEIGHT + _CRATE_GAP)


class _Pen:
    """Writes the SVG for one vehicle's systems, each in its state."""

    def __init__(self, design: DesignSpec, states: States) -> None:
        self.design = design
        self.states = [SystemState(states.get(s.name, SystemState.WHOLE)) for s in design.systems]
        # Random, since a page may hold twin vehicles, or diagrams from several requests.
        self.prefix = f"vd{token_hex(4)}"

    def summary(self) -> str:
        faults = [self._caption(i) for i, state in enumerate(self.states) if state in MARKS]
        return f"Diagram of {escape(self.design.name)}. {'; '.join(faults) or 'All systems whole'}."

    def patterns(self) -> str:
        return "".join(hatching(s, f"{self.prefix}-{s}") for s in MARKS if s in self.states)

    def piece(self, piece: Piece, index: int | None) -> str:
        art = paint((piece.outline, *piece.bold, *piece.fine))
        if index is None:
            return art
        return self._system(index, art + self._hatch(index, piece.outline[1]))

    def callout(self, index: int, callout: Callout, anchor: Point) -> str:
        return self._system(
            index,
            f'<path class="vd-halo" d="{callout.leader}"/>'
            f'<path class="vd-leader" d="{callout.leader}"/>'
            f'<circle class="vd-pin" cx="{anchor[0]}" cy="{anchor[1]}" r="3"/>'
            + self._number(index, callout.at),
        )

    def crate(self, index: int, corner: Point) -> str:
        x, y = corner
        outline = box(x, y, _CRATE_WIDTH, _CRATE_HEIGHT, 4)
        straps = row((x + 7, x + _CRATE_WIDTH - 11), y, f"h4v{_CRATE_HEIGHT}h-4z")
        art = paint(((Ink.LIGHT, outline), (Ink.SHADE, straps))) + self._hatch(index, outline)
        middle = (x + _CRATE_WIDTH // 2, y + _CRATE_HEIGHT // 2)
        return self._system(index, art + self._number(index, middle))

    def _caption(self, index: int) -> str:
        return f"{index + 1}. {escape(self.design.systems[index].name)}: {self.states[index].label}"

    def _system(self, index: int, art: str) -> str:
        return f'<g class="vd-{self.states[index]}"><title>{self._caption(index)}</title>{art}</g>'

    def _hatch(self, index: int, outline: str) -> str:
        state = self.states[index]
        if state is SystemState.WHOLE:
            return ""
        return f'<path class="vd-fault" fill="url(#{self.prefix}-{state})" d="{outline}"/>'

    def _number(self, index: int, middle: Point) -> str:
        x, y = middle
        mark = MARKS.get(self.states[index])
        width, text_x = (50, x - 10) if mark else (28, x)
        svg = (
            f'<rect class="vd-tag" x="{x - width // 2}" y="{y - 14}" width="{width}" height="28" '
            f'rx="14"/><text class="vd-number" x="{text_x}" y="{y + 7}">{index + 1}</text>'
        )
        if mark:
            svg += f'<path class="vd-mark" transform="translate({x + 10} {y})" d="{mark}"/>'
        return svg
