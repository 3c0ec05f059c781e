"""Gives each system of a design its piece of the plate."""

from functools import lru_cache
from typing import NamedTuple

from vehicles.diagram.art import WEAPONS, Piece, Place, Plate
from vehicles.diagram.clues import CLUES, at_rear
from vehicles.diagram.plates import PLATES
from vehicles.diagram.shapes import guess_shape
from vehicles.rules.design import DesignSpec, Shape, SystemSpec
from vehicles.rules.status import serves

Owners = dict[Piece, int]  # a system's index in the design

MOST_ON_VEHICLE = 16  # any more, and the callouts crowd


class Layout(NamedTuple):
    shape: Shape
    top: int
    drawn: tuple[tuple[Piece, int | None], ...]  # back to front, each with its system's index
    homes: dict[int, Piece]  # the piece that each system's callout points at
    stowed: tuple[int, ...]  # systems with no room on the vehicle


@lru_cache(maxsize=512)
def layout(design: DesignSpec) -> Layout:
    shape = Shape(design.shape) if design.shape else guess_shape(design)
    plate = PLATES[shape]
    owners = _claims(design.systems, plate)
    homes = {index: piece for piece, index in owners.items()}
    owners |= _twins(plate, owners) | _main_gun(design.systems, plate, owners)
    mounts = {piece.mount for piece in owners}
    drawn = tuple(
        (piece, owners.get(piece))
        for piece in plate.pieces
        if piece in owners or not piece.optional or piece.place in mounts
    )
    stowed = tuple(index for index in range(len(design.systems)) if index not in homes)
    return Layout(shape, plate.top, drawn, homes, stowed)


def _claims(systems: tuple[SystemSpec, ...], plate: Plate) -> Owners:
    owners: Owners = {}
    # Passengers get the cabin before cargo does.
    waiting = dict(sorted(enumerate(systems), key=lambda pair: not pair[1].seats))
    for clue in CLUES:
        for index, system in list(waiting.items()):
            if len(owners) == MOST_ON_VEHICLE:
                return owners
            pieces = plate.pieces[::-1] if at_rear(system) else plate.pieces
            fitting = (piece for place in clue(system) for piece in pieces if piece.place is place)
            if free := next((piece for piece in fitting if piece not in owners), None):
                owners[free] = index
                del waiting[index]
    return owners


def _twins(plate: Plate, owners: Owners) -> Owners:
    """A lone "Suspension" has the rear wheels as well as the front."""
    by_place = {piece.place: index for piece, index in owners.items()}
    return {
        piece: by_place[piece.place]
        for piece in plate.pieces
        if piece.place in by_place and piece not in owners and not piece.optional
    }


def _main_gun(systems: tuple[SystemSpec, ...], plate: Plate, owners: Owners) -> Owners:
    """A turret that fires has the gun too; so does any system that is all the armament."""
    gun = next(piece for piece in plate.pieces if piece.place is Place.GUN)
    firing = {piece.place: i for piece, i in owners.items() if serves(systems[i], "fire")}
    if gun in owners or not firing:
        return {}
    if Place.TURRET in firing:
        return {gun: firing[Place.TURRET]}
    return {} if firing.keys() & WEAPONS else {gun: min(firing.values())}
