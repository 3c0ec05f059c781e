"""An armoured wedge that floats on two grav emitters."""

from vehicles.diagram.art import Ink, Piece, Place, Plate, box, row
from vehicles.diagram.plates import fittings as fit


def _emitter(x: int) -> Piece:
    return Piece(
        Place.LIFT,
        (x + 56, 186),
        (Ink.DARK, f"M{x + 8} 170h96l10 12-14 14H{x + 12}l-14-14z"),
        bold=(
            (Ink.GLASS, box(x + 18, 192, 76, 7)),
            (Ink.WASH, f"M{x + 14} 206q42 9 84 0m-94 8q52 12 104 0"),
        ),
        fine=((Ink.METAL, row(range(x + 16, x + 96, 12), 177, "h8v10h-8z")),),
    )


PLATE = Plate(
    top=36,
    pieces=(
        fit.antenna(352, 98, 58),
        fit.cannon(96, 81, 104, Place.TURRET),
        fit.turret(246, 98),
        Piece(
            Place.RUNNING_GEAR,
            (246, 204),
            (Ink.METAL, "M230 172h6v28h22v-28h6v28h14v6h-60l-8-10h5l6 4h9z"),
            optional=True,
        ),
        Piece(
            Place.TAIL,
            (452, 136),
            (Ink.SHADE, "M372 100l44-44h26l-16 50zM430 116h18l18-6v50l-18-6h-18z"),
            fine=(
                (Ink.SEAM, "M430 56l-22 46M448 116v38m0-26h18m-18 14h18"),
                (Ink.WASH, "M470 122h7m-7 13h9m-9 13h7"),
            ),
        ),
        Piece(
            Place.HULL,
            (44, 152),
            (Ink.BODY, "M8 154q40-30 96-46q30-10 66-10h240l28 14v48l-26 16H70z"),
            bold=((Ink.SHADE, "M25 160h413l-26 16H70z"),),
            fine=(
                (
                    Ink.LIGHT,
                    "M8 154q40-30 96-46q30-10 66-10h240l12 6H170q-36 0-65 10q-52 14-91 42z",
                ),
                (Ink.RIVETS, "M36 156h398"),
                (Ink.SEAM, row(range(200, 300, 8), 164, "l-4 8")),
            ),
        ),
        Piece(
            Place.CAB,
            (112, 140),
            (Ink.CUT, "M58 151v-12q50-28 102-29v41z"),
            bold=((Ink.GLASS, "M58 139q34-19 68-25l-6 16z"),),
            fine=((Ink.METAL, "M84 151v-9l16-3 4 12z"), *fit.seats((130,), 151)),
        ),
        Piece(
            Place.CABIN,
            (304, 122),
            (Ink.CUT, box(168, 110, 178, 41, 4)),
            fine=fit.seats(range(177, 320, 28), 151),
        ),
        fit.engine(354, 110, 74, 41),
        _emitter(82),
        _emitter(296),
        fit.fuel(222, 161, 50, 14)._replace(optional=True),
        fit.machine_gun(326, 98),
        fit.missiles(384, 98),
        fit.sensor(72, 123),
        fit.smoke_launchers(260, 98),
        fit.winch(58, 178),
        fit.pod(194, 176, 24, 15),
        fit.pod(412, 172, 26, 16),
        fit.pod(272, 176, 22, 15),
    ),
)
