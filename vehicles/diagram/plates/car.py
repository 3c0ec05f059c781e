"""A four-door utility car."""

from vehicles.diagram.art import Ink, Piece, Place, Plate, box, row, trim
from vehicles.diagram.plates import fittings as fit

PLATE = Plate(
    top=32,
    pieces=(
        fit.antenna(140, 118, 78),
        trim(
            (Ink.DARK, box(40, 150, 380, 44) + box(424, 106, 24, 64, 8)),
            (Ink.METAL, box(20, 172, 30, 14, 3) + box(412, 174, 28, 12, 3)),
            fine=((Ink.TREAD, "M442 112v54"),),
        ),
        Piece(
            Place.HULL,
            (156, 166),
            (
                Ink.BODY,
                "M32 178v-44q0-11 11-12l108-7 28-42q3-5 9-5h220q8 0 9 8l9 42v60"
                "l-20 8-16-26h-60l-16 26H152l-16-26H76l-16 26z",
            ),
            fine=(
                (Ink.LIGHT, "M34 127q3-5 9-5l108-7-4 6zM178 75q3-7 10-7h220q7 0 9 7z"),
                (Ink.GLASS, "M32 134h-4q-4 8 0 16h4z"),
                (Ink.METAL, box(418, 132, 7, 16, 2)),
                (Ink.SEAM, "M151 115v52"),
                (Ink.RIVETS, "M164 181h140"),
            ),
        ),
        fit.engine(46, 128, 96, 27),
        Piece(
            Place.CAB,
            (184, 160),
            (Ink.CUT, "M160 175v-55l27-39h59v94z"),
            bold=((Ink.GLASS, "M160 120l27-39h59v39z"),),
            fine=(
                (Ink.SEAM, "M188 110l14-20m-5 21l7-10"),
                (Ink.METAL, "M160 124h18v12l-18 10z"),
                fit.steering(177, 142),
                *fit.armchair(202, 175),
            ),
        ),
        Piece(
            Place.CABIN,
            (342, 132),
            (Ink.CUT, "M254 81h152l8 39v27h-92l-16 28h-52z"),
            bold=((Ink.GLASS, "M254 81h152l8 39H254z"), (Ink.BODY, box(326, 81, 9, 39))),
            fine=(
                (Ink.SEAM, "M272 110l14-20m-5 21l7-10M352 110l14-20m-5 21l7-10"),
                (Ink.METAL, box(362, 128, 26, 19) + box(390, 134, 18, 13)),
                *fit.armchair(270, 175),
            ),
        ),
        trim((Ink.SHADE, row((54, 308), 186, "l19-30h66l19 30h-7l-16-24h-58l-16 24z"))),
        fit.wheels((106,), 32),
        fit.wheels((360,), 32),
        fit.fuel(202, 186, 76, 16),
        fit.winch(22, 162),
        fit.shielded_gun(300, 68),
        fit.machine_gun(208, 68),
        fit.missiles(388, 68),
        fit.sensor(70, 121),
        fit.smoke_launchers(104, 118),
        fit.pod(327, 52, 27, 16),
        fit.pod(164, 186, 32, 16),
        fit.pod(448, 122, 22, 34),
    ),
)
