"""A tracked tank with a long gun."""

from vehicles.diagram.art import Ink, Piece, Place, Plate, box, discs, row, trim
from vehicles.diagram.plates import fittings as fit

_ROAD_WHEELS = range(140, 400, 42)

PLATE = Plate(
    top=34,
    pieces=(
        fit.antenna(372, 76, 40),
        Piece(
            Place.COAXIAL_GUN,
            (156, 116),
            (Ink.DARK, "M128 115h20v-2h40v7h-40v-2h-20z"),
            optional=True,
        ),
        fit.cannon(8, 100, 176),
        Piece(
            Place.TURRET,
            (262, 92),
            (Ink.BODY, "M200 130v-6l-20-8V92l36-18h140l42 8v28l-40 12h-14v8z"),
            bold=(
                (Ink.SHADE, box(170, 88, 20, 24, 4) + "M268 74v-8q22-9 44 0v8z"),
                (Ink.CUT, "M232 84h88v36h-88z"),
            ),
            fine=(
                (Ink.LIGHT, "M204 80l12-6h140l31 6z"),
                (Ink.METAL, "M232 94h22v-3h14v18h-14v-3h-22z"),
                *fit.seats((286,), 120),
                (Ink.GLASS, row((273, 286, 299), 67, "h8v4h-8z")),
                (Ink.SHADE, box(200, 124, 144, 6)),
                (Ink.SEAM, "M398 86h16v20h-16m0-10h16m-8-10v20"),
            ),
        ),
        Piece(
            Place.HULL,
            (222, 150),
            (Ink.BODY, "M54 166l58-28 40-8h190l8-6h102l12 12v40H60z"),
            fine=(
                (Ink.LIGHT, "M54 166l58-28 40-8h190l8-6h102l5 5H352l-8 6H153l-39 8-56 27z"),
                (Ink.SEAM, row(range(362, 446, 7), 124, "v5")),
                (Ink.SHADE, "M122 136v-5l26-5 2 4z"),
                (Ink.GLASS, "M76 155l-3-6 10-5 3 6z"),
                (Ink.RIVETS, "M200 163h150"),
            ),
        ),
        Piece(
            Place.CAB,
            (140, 156),
            (Ink.CUT, "M92 166v-6l24-12 38-9h38v27z"),
            fine=(
                (Ink.SHADE, "M142 164q-3-3 0-6h18l16-15q5-1 5 4l-17 17z"),
                (Ink.ROD, "M122 165l6-13m-3-2l7 3"),
            ),
        ),
        fit.engine(358, 133, 94, 33),
        Piece(
            Place.RUNNING_GEAR,
            (108, 219),
            (Ink.DARK, "M82 172h356a21 21 0 0 1 9 40l-42 18H122l-49-18a21 21 0 0 1 9-40z"),
            bold=((Ink.METAL, discs((83, 437), 193, 14)),),
            fine=(
                (Ink.TREAD, "M82 175h356a18 18 0 0 1 8 34l-42 18H123l-49-18a18 18 0 0 1 8-34z"),
                (Ink.RIVETS, discs((83, 437), 193, 10)),
                (Ink.SHADE, discs((83, 437), 193, 5)),
            ),
        ),
        Piece(
            Place.RUNNING_GEAR,
            (266, 205),
            (Ink.BODY, discs(_ROAD_WHEELS, 205, 18)),
            fine=(
                (Ink.SHADE, discs(_ROAD_WHEELS, 205, 13)),
                (Ink.RIVETS, discs(_ROAD_WHEELS, 205, 9)),
                (Ink.METAL, discs(_ROAD_WHEELS, 205, 4)),
            ),
        ),
        trim(
            (Ink.SHADE, "M48 178l10-10h406l6 10h-48l-6 5H112l-6-5z"),
            fine=((Ink.SEAM, row(range(161, 400, 42), 168, "v15")),),
        ),
        fit.fuel(292, 139, 56, 20)._replace(optional=True),
        fit.magazine(328, 85, 53),
        fit.machine_gun(326, 74),
        fit.missiles(446, 124),
        fit.sensor(236, 74),
        fit.smoke_launchers(202, 114),
        fit.winch(46, 164),
        fit.pod(240, 140, 42, 19),
        fit.pod(384, 65, 28, 17),
        fit.pod(458, 138, 18, 26),
    ),
)
