"""What artwork is made of. Vehicles face left and stand on the ground line."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

WIDTH = 480
GROUND = 230


class Ink(StrEnum):
    """How a path is painted: each is a class in the stylesheet."""

    BODY = auto()
    LIGHT = auto()
    SHADE = auto()
    DARK = auto()
    METAL = auto()
    GLASS = auto()
    CUT = auto()  # the inside, where the skin is cut away
    GAP = auto()  # seen through, as between spokes
    # The rest are lines.
    SEAM = auto()
    ROD = auto()
    RIVETS = auto()
    TREAD = auto()
    WASH = auto()  # moving air, or a field


class Place(Enum):
    """What a piece of the drawing can stand for."""

    HULL = auto()
    CAB = auto()
    CABIN = auto()
    ENGINE = auto()
    FUEL = auto()
    RUNNING_GEAR = auto()
    LIFT = auto()
    TAIL = auto()
    DOOR = auto()
    TURRET = auto()
    GUN = auto()
    LIGHT_GUN = auto()
    COAXIAL_GUN = auto()
    MISSILES = auto()
    MAGAZINE = auto()
    SMOKE = auto()
    ANTENNA = auto()
    SENSOR = auto()
    WINCH = auto()
    POD = auto()


WEAPONS = (Place.GUN, Place.LIGHT_GUN, Place.MISSILES, Place.COAXIAL_GUN)

Point = tuple[int, int]
Layer = tuple[Ink, str]  # with SVG path data


class Piece(NamedTuple):
    place: Place | None  # None: trim, which no system takes
    anchor: Point  # where its callout points
    outline: Layer  # the area that is hatched
    bold: tuple[Layer, ...] = ()
    fine: tuple[Layer, ...] = ()  # left out of thumbnails
    optional: bool = False  # drawn only if a system takes it
    mount: Place | None = None  # an optional piece that must be drawn with this one


class Plate(NamedTuple):
    top: int
    pieces: tuple[Piece, ...]  # from back to front


def trim(outline: Layer, *bold: Layer, fine: tuple[Layer, ...] = ()) -> Piece:
    return Piece(None, (0, 0), outline, bold, fine)


def box(x: int, y: int, width: int, height: int, radius: int = 0) -> str:
    if not radius:
        return f"M{x} {y}h{width}v{height}h-{width}z"
    r, across, down = radius, width - 2 * radius, height - 2 * radius
    return (
        f"M{x + r} {y}h{across}q{r} 0 {r} {r}v{down}q0 {r}-{r} {r}"
        f"h-{across}q-{r} 0-{r}-{r}v-{down}q0-{r} {r}-{r}z"
    )


def disc(x: int, y: int, radius: int) -> str:
    return f"M{x} {y - radius}a{radius} {radius} 0 1 1-.1 0z"


def discs(xs: tuple[int, ...] | range, y: int, radius: int) -> str:
    return "".join(disc(x, y, radius) for x in xs)


def row(xs: tuple[int, ...] | range, y: int, relative_path: str) -> str:
    return "".join(f"M{x} {y}{relative_path}" for x in xs)


def column(x: int, ys: tuple[int, ...] | range, relative_path: str) -> str:
    return "".join(f"M{x} {y}{relative_path}" for y in ys)


def paint(layers: tuple[Layer, ...]) -> str:
    return "".join(f'<path class="vd-{ink}" d="{path}"/>' for ink, path in layers)
