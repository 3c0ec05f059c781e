"""Where the numbers go: in a row above the vehicle and a row below it."""

from statistics import fmean
from typing import NamedTuple

from vehicles.diagram.art import GROUND, WIDTH, Point
from vehicles.diagram.placement import Layout

PITCH = 53  # room for a number and a mark
PER_ROW = WIDTH // PITCH
CLEARANCE = 30  # from the artwork to the middle of a row


class Callout(NamedTuple):
    at: Point
    leader: str  # path data, from the piece to the number


def callouts(layout: Layout) -> dict[int, Callout]:
    """By system index. Each goes to the nearer row that has room."""
    anchors = sorted(((p.anchor, i) for i, p in layout.homes.items()), key=lambda pair: pair[0][1])
    high = sum(y < (layout.top + GROUND) / 2 + 10 for (_, y), _ in anchors)
    split = min(max(high, len(anchors) - PER_ROW), PER_ROW)
    above = _row(anchors[:split], layout.top - CLEARANCE, bend=layout.top - 2)
    return above | _row(anchors[split:], GROUND + CLEARANCE, bend=GROUND + 2)


def _row(anchors: list[tuple[Point, int]], level: int, bend: int) -> dict[int, Callout]:
    # Leaders run straight until clear of the artwork and keep their order, so none cross.
    anchors = sorted(anchors)
    spread = _spread([x for (x, _), _ in anchors])
    edge = level + (12 if bend > level else -12)
    return {
        index: Callout((at, level), f"M{x} {y}V{bend}L{at} {edge}")
        for ((x, y), index), at in zip(anchors, spread, strict=True)
    }


def _spread(wanted: list[int]) -> list[int]:
    """Positions a pitch apart or more, with each crowd centred on where its members want to be."""
    crowds: list[list[int]] = []
    for rank, x in enumerate(wanted):
        crowds.append([x - rank * PITCH])
        while len(crowds) > 1 and fmean(crowds[-2]) > fmean(crowds[-1]):
            crowds[-2:] = [crowds[-2] + crowds[-1]]
    first, last = PITCH // 2 + 1, WIDTH - PITCH // 2 - 1 - (len(wanted) - 1) * PITCH
    starts = [min(max(round(fmean(crowd)), first), last) for crowd in crowds for _ in crowd]
    return [start + rank * PITCH for rank, start in enumerate(starts)]
