"""Pieces that several plates share. Boxes go by their top left corner, the rest by their foot."""

from vehicles.diagram.art import GROUND, Ink, Layer, Piece, Place, box, column, disc, discs, row


def seats(xs: tuple[int, ...] | range, floor: int) -> tuple[Layer, ...]:
    return (
        (Ink.SEAM, row(xs, floor, "l3-7m10 0l3 7")),
        (Ink.SHADE, row(xs, floor - 6, "q-3-3 0-6h14l4-19q3-4 6 0l-4 22q-1 3-4 3z")),
    )


def armchair(x: int, floor: int) -> tuple[Layer, ...]:
    return (
        (Ink.METAL, box(x + 2, floor - 8, 24, 8)),
        (Ink.SHADE, f"M{x} {floor - 8}q-6-5 0-10h22l7-34q5-5 9 1l-6 38q-1 5-6 5z"),
        (Ink.SHADE, box(x + 31, floor - 66, 9, 13, 3)),
    )


def steering(x: int, y: int) -> Layer:
    return Ink.ROD, f"M{x} {y}l11-12m-4-7l8 14"


def wheels(xs: tuple[int, ...], radius: int) -> Piece:
    y = GROUND - radius
    return Piece(
        Place.RUNNING_GEAR,
        (xs[0], y + radius * 3 // 4),
        (Ink.DARK, discs(xs, y, radius)),
        bold=((Ink.BODY, discs(xs, y, radius * 11 // 20)),),
        fine=(
            (Ink.TREAD, discs(xs, y, radius - 3)),
            (Ink.SHADE, discs(xs, y, radius * 2 // 5)),
            (Ink.RIVETS, discs(xs, y, radius * 3 // 10)),
            (Ink.METAL, discs(xs, y, radius // 7)),
        ),
    )


def engine(x: int, y: int, width: int, height: int) -> Piece:
    left, right, bottom = x + 17, x + width - 5, y + height - 4
    heads = range(left + 3, right - 9, 11)
    block, pulley = y + height * 2 // 5, height // 6
    return Piece(
        Place.ENGINE,
        (x + width * 3 // 5, y + height // 3),
        (Ink.CUT, box(x, y, width, height, 4)),
        fine=(
            (Ink.METAL, box(x + 5, y + 4, 8, height - 8)),
            (Ink.SEAM, column(x + 5, range(y + 8, bottom, 4), "h8")),
            (Ink.SHADE, row(heads, y + 5, f"h8v{block - y - 5}h-8z")),
            (Ink.METAL, box(left, block, right - left, bottom - block, 2)),
            (Ink.SEAM, row(heads, y + 8, "h8") + f"M{left} {block + 4}H{right}"),
            (Ink.SHADE, disc(right - pulley - 3, bottom - pulley - 1, pulley)),
        ),
    )


def fuel(x: int, y: int, width: int, height: int) -> Piece:
    return Piece(
        Place.FUEL,
        (x + width // 2, y + height // 2),
        (Ink.METAL, box(x, y, width, height, 6)),
        fine=((Ink.SHADE, row((x + 9, x + width - 13), y, f"h4v{height}h-4z")),),
    )


def magazine(x: int, y: int, width: int) -> Piece:
    shells = range(x + 5, x + width - 8, 9)
    return Piece(
        Place.MAGAZINE,
        (x + width // 2, y + 18),
        (Ink.CUT, box(x, y, width, 28, 3)),
        fine=(
            (Ink.METAL, row(shells, y + 24, "v-12q0-5 3-8q3 3 3 8v12z")),
            (Ink.SEAM, row(shells, y + 13, "h6")),
        ),
        optional=True,
    )


def cannon(muzzle: int, y: int, length: int, mount: Place | None = None) -> Piece:
    thin = length // 2 - 14
    thick = length - thin - 14
    return Piece(
        Place.GUN,
        (muzzle + 14 + thin // 2, y),
        (
            Ink.SHADE,
            f"M{muzzle} {y - 6}h14v3h{thin}v-2h{thick}v10h-{thick}v-2h-{thin}v3h-14z",
        ),
        fine=((Ink.SEAM, f"M{muzzle + 5} {y - 3}v6m4 0v-6M{muzzle + 20 + thin} {y - 5}v10"),),
        optional=True,
        mount=mount,
    )


def shielded_gun(x: int, y: int) -> Piece:
    return Piece(
        Place.GUN,
        (x + 6, y - 20),
        (
            Ink.SHADE,
            f"M{x - 12} {y}l7-7v-7h-17v-4h-46v2h-9v-9h9v2h46v-3h46l4 4v8h-22v7l7 7z",
        ),
        bold=((Ink.BODY, f"M{x - 26} {y - 6}v-17l7-10h5l-6 11v16z"),),
        fine=((Ink.SEAM, f"M{x + 12} {y - 26}v12m5-12v12"),),
        optional=True,
    )


def machine_gun(x: int, y: int) -> Piece:
    return Piece(
        Place.LIGHT_GUN,
        (x + 2, y - 15),
        (
            Ink.DARK,
            f"M{x - 6} {y}l4-4v-7h-8v-2h-16v-1h-16v-3h16v-1h16v-2h24v3h5v8h-4v-2h-13v7l4 4z",
        ),
        fine=((Ink.BODY, box(x - 8, y - 15, 9, 8)),),
        optional=True,
    )


def missiles(x: int, y: int) -> Piece:
    return Piece(
        Place.MISSILES,
        (x + 4, y - 18),
        (Ink.SHADE, f"M{x - 7} {y}l2-8h-17v-20h48v20h-19l2 8z"),
        bold=((Ink.METAL, column(x - 22, (y - 26, y - 17), "q-7 0-11 4q4 3 11 3z")),),
        fine=((Ink.SEAM, f"M{x - 22} {y - 18}h48m-42-10v20m36 0v-20"),),
        optional=True,
    )


def smoke_launchers(x: int, y: int) -> Piece:
    return Piece(
        Place.SMOKE,
        (x + 10, y - 6),
        (Ink.METAL, row((x, x + 8, x + 16), y - 4, "l-6-11 5-3 8 14z") + box(x - 2, y - 4, 27, 4)),
        optional=True,
    )


def antenna(x: int, y: int, height: int) -> Piece:
    whip = height - 14
    return Piece(
        Place.ANTENNA,
        (x, y - 5),
        (Ink.SHADE, f"M{x - 7} {y}v-8l5-2v-4h1l7-{whip}-4 {whip}v4l5 2v8z"),
        fine=((Ink.DARK, disc(x + 6, y - height, 2)),),
        optional=True,
    )


def sensor(x: int, y: int) -> Piece:
    return Piece(
        Place.SENSOR,
        (x + 3, y - 12),
        (Ink.SHADE, f"M{x - 5} {y}v-5h-8v-15h20q5 0 5 5v10h-7v5z"),
        fine=((Ink.GLASS, box(x - 13, y - 17, 7, 9)),),
        optional=True,
    )


def winch(x: int, y: int) -> Piece:
    return Piece(
        Place.WINCH,
        (x, y),
        (Ink.METAL, disc(x, y, 12)),
        fine=(
            (Ink.SEAM, disc(x, y, 8)),
            (Ink.SHADE, disc(x, y, 4)),
            (Ink.ROD, f"M{x - 11} {y + 4}v14a4 4 0 1 1-4 5"),
        ),
        optional=True,
    )


def pod(x: int, y: int, width: int, height: int) -> Piece:
    """A locker, for a system that fits nowhere else."""
    return Piece(
        Place.POD,
        (x + width // 2, y + height * 2 // 3),
        (Ink.LIGHT, box(x, y, width, height, 2)),
        fine=(
            (Ink.SEAM, f"M{x} {y + 5}h{width}"),
            (Ink.DARK, row((x + 5, x + width - 7), y + 4, "h2v4h-2z")),
        ),
        optional=True,
    )


def door(x: int, y: int, height: int) -> Piece:
    return Piece(
        Place.DOOR,
        (x + 5, y + height // 2),
        (Ink.SHADE, box(x, y, 10, height, 2)),
        fine=((Ink.SEAM, column(x, range(y + 8, y + height - 3, 8), "h10")),),
        optional=True,
    )


def turret(x: int, y: int) -> Piece:
    return Piece(
        Place.TURRET,
        (x - 2, y - 14),
        (Ink.BODY, f"M{x - 38} {y}v-4l-8-5v-12l22-11h54l14 10v14l-6 4v4z"),
        bold=((Ink.SHADE, box(x - 52, y - 26, 14, 18, 3)),),
        fine=(
            (Ink.LIGHT, f"M{x - 30} {y - 29}l6-3h54l10 7h-70z"),
            (Ink.SHADE, box(x - 2, y - 37, 26, 5, 2) + box(x - 38, y - 4, 76, 4)),
            (Ink.GLASS, box(x - 26, y - 20, 14, 5)),
            (Ink.RIVETS, f"M{x - 28} {y - 9}h68"),
        ),
        optional=True,
    )
