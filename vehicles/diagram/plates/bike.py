"""A motorcycle."""

from vehicles.diagram.art import Ink, Piece, Place, Plate, box, column, disc, trim
from vehicles.diagram.plates import fittings as fit


def _spoked_wheel(x: int) -> Piece:
    spokes = f"M{x - 36} 178h72m-36-36v72m-18-67l36 62m0-62l-36 62m-13-49l62 36m0-36l-62 36"
    return Piece(
        Place.RUNNING_GEAR,
        (x, 222),
        (Ink.DARK, disc(x, 178, 52)),
        bold=((Ink.GAP, disc(x, 178, 37)),),
        fine=(
            (Ink.TREAD, disc(x, 178, 49)),
            (Ink.SEAM, spokes + disc(x, 178, 33)),
            (Ink.METAL, disc(x, 178, 13)),
            (Ink.RIVETS, disc(x, 178, 9)),
        ),
    )


PLATE = Plate(
    top=34,
    pieces=(
        fit.antenna(424, 108, 68),
        _spoked_wheel(112),
        _spoked_wheel(362),
        Piece(
            Place.HULL,
            (302, 128),
            (
                Ink.SHADE,
                "M162 88l136 18h128l10 14q-70-14-112 10l-26 36 66 7v10l-76-4-10 17h-80l-34-92z",
            ),
            bold=(
                (Ink.BODY, "M66 134q40-36 90-6l-5 7q-42-24-80 5z"),
                (Ink.METAL, "M107 177l49-108 10 4-49 108z"),
            ),
            fine=(
                (Ink.DARK, "M134 112l12-27 13 6-12 27z"),
                (Ink.BODY, "M150 76h-16v24h10q12-8 6-24z"),
                (Ink.GLASS, "M134 76q-12 12 0 24z"),
                (Ink.ROD, "M340 174l-18-50"),
                (Ink.SEAM, column(323, range(136, 166, 6), "l12-2")),
            ),
        ),
        Piece(
            Place.ENGINE,
            (222, 168),
            (Ink.CUT, "M188 122h102l-4 36-12 32h-70l-18-50z"),
            bold=(
                (
                    Ink.METAL,
                    "M202 158l-6-30 28-5 6 29h6l8-28 27 8-7 26q10 4 8 16t-14 12h-46q-14-12-10-28z",
                ),
            ),
            fine=(
                (
                    Ink.SEAM,
                    "M195 134l32-6m-31 11l32-6m-31 11l32-6m-31 11l32-6M241 129l30 9"
                    "m-32-4l30 9m-31-4l30 9",
                ),
                (Ink.SHADE, disc(250, 170, 11) + disc(216, 171, 7)),
                (Ink.RIVETS, disc(250, 170, 7)),
            ),
        ),
        trim(
            (
                Ink.METAL,
                "M196 138q-14 6-8 30q6 32 30 32h82l14 3 84-12-2-14-84 11-12 5h-82"
                "q-18 0-23-26q-4-18 4-23z",
            )
        ),
        Piece(
            Place.FUEL,
            (214, 102),
            (Ink.BODY, "M170 96q10-18 44-16q30 2 50 22v16h-78q-14-6-16-22z"),
            fine=(
                (Ink.LIGHT, "M174 92q12-14 40-12q22 2 38 12z"),
                (Ink.METAL, box(196, 75, 14, 5, 2)),
                (Ink.SHADE, box(222, 99, 28, 13, 5)),
            ),
        ),
        Piece(
            Place.CAB,
            (290, 100),
            (Ink.DARK, "M256 96q26 6 50-4q14-6 20 0v18h-62zM156 72l6-18q2-5 8-5h30v8h-28l-6 18z"),
            bold=((Ink.GLASS, "M142 74q0-22 14-36l5 2-7 32z"),),
            fine=((Ink.TREAD, "M184 53h14"),),
        ),
        Piece(Place.CABIN, (346, 98), (Ink.DARK, box(328, 90, 46, 17, 6)), optional=True),
        fit.shielded_gun(396, 106),
        fit.machine_gun(108, 116),
        fit.sensor(178, 49),
        fit.pod(350, 118, 62, 40),
        fit.pod(292, 136, 24, 24),
    ),
)
