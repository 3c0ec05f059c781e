"""A helicopter on skids."""

from vehicles.diagram.art import Ink, Piece, Place, Plate, box, disc, row, trim
from vehicles.diagram.plates import fittings as fit

PLATE = Plate(
    top=34,
    pieces=(
        fit.antenna(312, 120, 44),
        Piece(
            Place.LIFT,
            (96, 50),
            (
                Ink.DARK,
                "M10 47l150 1 14 2v-6h12v-5h12v5h12v6l14-2 150-1v7l-150 1-14-1v4h-13"
                "v22h-10V58h-13v-4l-14 1-150-1z",
            ),
            fine=(
                (Ink.METAL, box(178, 66, 28, 5, 2) + row((18, 358), 47, "h8v7h-8z")),
                (Ink.WASH, "M30 40q60-6 120-3M234 37q60-3 120 3"),
            ),
        ),
        Piece(
            Place.TAIL,
            (372, 130),
            (Ink.BODY, "M280 114l134 6 30-58h22l-10 62q8 28-14 44h-14l-14-26-134 24z"),
            bold=((Ink.GAP, disc(435, 134, 16)),),
            fine=(
                (Ink.ROD, "M431 121l8 26m5-23l-18 20m22-7l-26-6"),
                (Ink.METAL, disc(435, 134, 5)),
                (Ink.SHADE, "M350 134q20-7 50-1q-26 6-50 1zM439 72l5-10h22l-2 10z"),
                (Ink.SEAM, "M320 116v42m28-41v36"),
                (Ink.RIVETS, "M296 122l116 3"),
            ),
        ),
        Piece(
            Place.RUNNING_GEAR,
            (180, 218),
            (Ink.METAL, "M124 188h7l-8 27h104l-8-27h7l8 27h30v6H84q-12 0-18-12l5-3q5 9 13 9h32z"),
        ),
        Piece(
            Place.GUN,
            (44, 198),
            (Ink.SHADE, "M66 180h30v14q0 10-12 10H68v-3H26v2h-9v-9h9v2h40z"),
            optional=True,
        ),
        trim(
            (Ink.BODY, "M134 104q6-28 30-30h84q18 0 30 14l16 28z"),
            (Ink.DARK, "M274 84l24 3v14l-16-2z"),
        ),
        Piece(
            Place.HULL,
            (296, 138),
            (
                Ink.BODY,
                "M22 166q0-14 26-24q22-38 62-40h150q24 10 40 13v44q-24 6-38 22"
                "q-10 11-30 11H72q-50 0-50-26z",
            ),
            bold=((Ink.SHADE, "M25 177h241q-12 15-34 15H72q-38 0-47-15z"),),
            fine=((Ink.SEAM, "M44 144q-5 16 0 33"), (Ink.RIVETS, "M294 120v38M60 184h184")),
        ),
        fit.engine(162, 78, 90, 27),
        Piece(
            Place.CAB,
            (84, 162),
            (Ink.CUT, "M54 172v-28q20-33 56-35h22v63z"),
            bold=((Ink.GLASS, "M54 144q20-33 56-35h22v29z"),),
            fine=(
                (Ink.SEAM, "M98 110l-8 31M72 136l10-13"),
                (Ink.METAL, "M54 148h16l4 8-20 10z"),
                (Ink.ROD, "M92 171l-3-17"),
                *fit.seats((103,), 172),
            ),
        ),
        Piece(
            Place.CABIN,
            (214, 144),
            (Ink.CUT, box(140, 111, 104, 61, 5)),
            bold=((Ink.GLASS, row((147, 179, 211), 117, "h26v17h-26z")),),
            fine=fit.seats((150, 181, 212), 172),
        ),
        fit.fuel(250, 142, 38, 22),
        Piece(
            Place.MISSILES,
            (156, 196),
            (Ink.SHADE, "M164 180h24v8h20l6-4v22l-6-4h-58q-12-2-16-7q4-5 16-7h14z"),
            fine=((Ink.SEAM, "M150 188v14m48-14v14"),),
            optional=True,
        ),
        Piece(
            Place.LIGHT_GUN,
            (244, 200),
            (Ink.DARK, "M246 188h6v7h12v9h-26v-3h-22v-3h22v-3h8z"),
            optional=True,
        ),
        Piece(
            Place.SENSOR,
            (24, 150),
            (Ink.SHADE, disc(24, 150, 11)),
            fine=((Ink.GLASS, disc(20, 150, 5)),),
            optional=True,
        ),
        fit.smoke_launchers(352, 118),
        fit.winch(124, 92),
        fit.pod(308, 128, 34, 18),
        fit.pod(276, 168, 30, 16),
        fit.pod(252, 112, 30, 15),
    ),
)
