"""A six-wheeled truck with a canvas top."""

from vehicles.diagram.art import Ink, Piece, Place, Plate, box, row, trim
from vehicles.diagram.plates import fittings as fit

PLATE = Plate(
    top=26,
    pieces=(
        fit.antenna(138, 116, 84),
        trim(
            (Ink.DARK, "M20 172h432v13H20z"),
            fine=(
                (Ink.DARK, "M430 184h5v28h-5z"),
                (Ink.METAL, box(217, 48, 5, 124)),
            ),
        ),
        Piece(
            Place.HULL,
            (129, 150),
            (Ink.BODY, "M32 174v-44q0-10 10-11l92-6 15-43q2-5 8-5h51q8 0 8 8v107h-76l-8-6z"),
            fine=(
                (Ink.LIGHT, "M34 124q2-4 8-5l92-6-2 6zM148 72q2-7 9-7h51q7 0 8 7z"),
                (Ink.SHADE, box(28, 128, 7, 38, 2)),
                (Ink.GLASS, "M28 136q-9 7 0 14z"),
                (Ink.SEAM, "M134 113v50"),
            ),
        ),
        fit.engine(43, 126, 80, 32),
        Piece(
            Place.CAB,
            (154, 160),
            (Ink.CUT, "M142 172v-55l14-40h52v95z"),
            bold=((Ink.GLASS, "M142 117l14-40h52v40z"),),
            fine=(
                (Ink.SEAM, "M184 77v40M160 104l12-18m-7 20l6-9"),
                (Ink.METAL, "M142 122h12v12l-12 6z"),
                fit.steering(152, 140),
                *fit.armchair(167, 172),
            ),
        ),
        Piece(
            Place.CABIN,
            (330, 100),
            (Ink.LIGHT, "M224 172V68q0-12 12-12h212q12 0 12 12v104z"),
            bold=(
                (Ink.BODY, box(224, 134, 236, 38)),
                (Ink.CUT, "M246 134l4-22-5-16 9-20 46-4 40 5 52-5 40 5 7 22-4 14 4 21z"),
            ),
            fine=(
                (Ink.SEAM, "M271 56v18m47-18v18m48-18v18m47-18v18M224 146h236M224 159h236"),
                *fit.seats(range(260, 420, 29), 134),
                (Ink.SHADE, row(range(224, 460, 46), 134, "h6v38h-6z")),
                (Ink.RIVETS, "M230 64h224"),
            ),
        ),
        trim(
            (Ink.SHADE, "M38 182l14-20h74l16 18h74v7h-78l-16-18H56l-10 13z"),
            fine=((Ink.METAL, box(14, 170, 16, 16, 3)),),
        ),
        fit.wheels((89,), 29),
        fit.wheels((330, 394), 29),
        fit.fuel(228, 178, 60, 26),
        fit.door(458, 132, 42),
        fit.winch(20, 160),
        fit.shielded_gun(186, 65),
        fit.machine_gun(290, 56),
        fit.missiles(400, 56),
        fit.sensor(66, 118),
        fit.smoke_launchers(100, 115),
        fit.pod(160, 187, 42, 18),
        fit.pod(282, 142, 34, 22),
        fit.pod(374, 142, 34, 22),
        fit.pod(316, 40, 38, 16),
    ),
)
