"""An eight-wheeled armoured carrier."""

from vehicles.diagram.art import Ink, Piece, Place, Plate, row
from vehicles.diagram.plates import fittings as fit

PLATE = Plate(
    top=40,
    pieces=(
        fit.antenna(428, 102, 58),
        fit.cannon(92, 85, 112, Place.TURRET),
        fit.turret(250, 102),
        Piece(
            Place.TAIL,
            (452, 188),
            (Ink.METAL, "M424 184h24v-10q9-4 8 4l-3 10 3 10q1 8-8 4v-10h-24z"),
            optional=True,
        ),
        Piece(
            Place.HULL,
            (56, 152),
            (Ink.BODY, "M16 152l78-38 48-12h294l20 16v48l-26 28H66z"),
            bold=((Ink.SHADE, "M30 164h426l-26 30H66z"),),
            fine=(
                (Ink.LIGHT, "M94 114l48-12h294l9 7H144L98 120 22 157l-6-5z"),
                (Ink.RIVETS, "M38 159h414"),
                (Ink.SHADE, "M112 109l-1-6 30-7 3 6z" + row((318, 372), 102, "v-4h38v4z")),
                (Ink.GLASS, "M42 139l-2-7 11-5 3 6z"),
                (Ink.DARK, row((68, 268), 194, "q4-26 34-26h68q30 0 34 26z")),
            ),
        ),
        Piece(
            Place.CAB,
            (118, 142),
            (Ink.CUT, "M76 154v-16l26-13 44-11h16v40z"),
            bold=((Ink.GLASS, "M92 130l10-5 26-7v10l-30 7z"),),
            fine=(fit.steering(100, 153), *fit.seats((132,), 154)),
        ),
        fit.engine(170, 114, 84, 40),
        Piece(
            Place.CABIN,
            (350, 126),
            (Ink.CUT, "M262 114h170l14 10v30H262z"),
            fine=fit.seats(range(272, 420, 29), 154),
        ),
        fit.wheels((102, 170), 29),
        fit.wheels((302, 370), 29),
        fit.fuel(210, 170, 52, 19),
        fit.door(454, 118, 48),
        fit.winch(30, 170),
        fit.machine_gun(338, 98),
        fit.missiles(392, 98),
        fit.sensor(82, 121),
        fit.smoke_launchers(264, 102),
        fit.pod(404, 168, 24, 18),
        fit.pod(160, 92, 34, 14),
    ),
)
