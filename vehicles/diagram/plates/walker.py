"""A two-legged walker."""

from vehicles.diagram.art import Ink, Piece, Place, Plate, disc, trim
from vehicles.diagram.plates import fittings as fit


def _leg(ink: Ink, path: str, knee: tuple[int, int], ankle: tuple[int, int], piston: str) -> Piece:
    return Piece(
        Place.RUNNING_GEAR,
        (ankle[0] - 16, 224),
        (ink, path),
        bold=((Ink.METAL, disc(*knee, 12) + disc(*ankle, 8)),),
        fine=(
            (Ink.ROD, piston),
            (Ink.SHADE, disc(*knee, 6) + disc(*ankle, 3)),
            (Ink.SEAM, f"M{ankle[0] - 26} 221v9m42-9v9"),
        ),
    )


PLATE = Plate(
    top=24,
    pieces=(
        fit.antenna(336, 62, 36),
        _leg(
            Ink.SHADE,
            "M254 124l24-14 70 46v18l-14 40 22 8v8h-86l8-9 32-8 12-42z",
            (336, 165),
            (320, 213),
            "M346 178l-4 24-14 10",
        ),
        Piece(
            Place.TAIL,
            (360, 100),
            (Ink.METAL, "M340 74h22q8 0 8 8v26l6 18h-30l4-18h-10z"),
            fine=((Ink.SEAM, "M350 108h20m-22 8h25"),),
            optional=True,
        ),
        Piece(
            Place.HULL,
            (236, 66),
            (Ink.BODY, "M140 100l16-30 40-18h132l20 16v40l-26 18H170z"),
            bold=((Ink.SHADE, "M152 110h193l-23 16H170z"),),
            fine=((Ink.LIGHT, "M183 58l13-6h132l8 6z"), (Ink.RIVETS, "M156 106h186")),
        ),
        Piece(
            Place.CAB,
            (186, 94),
            (Ink.CUT, "M150 101l12-26 36-14h30v40z"),
            bold=((Ink.GLASS, "M154 92l8-17 34-13-6 22z"),),
            fine=((Ink.SEAM, "M176 70l-4 18"), *fit.seats((199,), 101)),
        ),
        fit.engine(264, 63, 74, 38),
        _leg(
            Ink.BODY,
            "M222 128l28-16 42 50-2 18-56 34 22 8v8h-92l10-10 34-10 54-42z",
            (277, 170),
            (220, 213),
            "M278 184l-16 18-32 12",
        ),
        trim(
            (Ink.METAL, disc(240, 122, 19)),
            fine=(
                (Ink.SHADE, disc(240, 122, 13)),
                (Ink.RIVETS, disc(240, 122, 9)),
                (Ink.METAL, disc(240, 122, 4)),
            ),
        ),
        fit.cannon(62, 134, 108)._replace(
            outline=(
                Ink.SHADE,
                "M62 128h14v3h42v-2h32l6-7h22v-8h22v8l8 6v14l-8 6h-44l-6-9h-32v-2H76v3H62z",
            ),
            bold=((Ink.METAL, disc(188, 134, 7)),),
        ),
        Piece(
            Place.LIGHT_GUN,
            (126, 104),
            (Ink.DARK, "M104 103h20v-2h18l8 7h-26v-2h-20z"),
            optional=True,
        ),
        fit.missiles(268, 52),
        fit.sensor(212, 52),
        fit.fuel(286, 112, 42, 18)._replace(optional=True),
        fit.smoke_launchers(304, 52),
        fit.pod(233, 76, 26, 22),
        fit.pod(344, 56, 26, 17),
    ),
)
