"""How each game's designs are laid out in a sheet."""

import re
from collections.abc import Iterable

from campaign import limits
from vehicles.rules import checks, notation
from vehicles.rules.design import FLYING_LEAD, LIVING_STEEL, Function, Role, Shape
from vehicles.rules.notation import Unreadable
from vehicles.spreadsheets import cells
from vehicles.spreadsheets.layout import Column, Layout
from vehicles.spreadsheets.sheets import Cell

# A bare number could be part of the name, so an AP needs brackets, a sign or the letters.
_WEAPON = re.compile(
    r"(.+?) ?\((?:AP:? ?)?([^()]+)\)|(.+?):? (?:AP:? ?(\W? ?\d+)|([^\w\s] ?\d+|0))", re.IGNORECASE
)

read_role = cells.choice(
    {word: role.value for role in Role for word in (role.value, f"{role}s")},
    "driver, crew or passenger",
)


def _read_functions(cell: Cell) -> tuple[Function, ...]:
    found = notation.read_functions(cells.text(cell))
    return tuple(function._replace(name=" ".join(function.name.split())) for function in found)


def _read_names(cell: Cell) -> tuple[str, ...]:
    """A list is written as functions are, without their marks."""
    found = _read_functions(cell)
    if marked := [name for name, critical, needed_to in found if critical or needed_to]:
        raise Unreadable(f"{marked[0]} has a mark that only a function takes. Put it in quotes.")
    if len(found) > limits.SYSTEMS:
        raise Unreadable(f"A design can have at most {limits.SYSTEMS} systems.")
    return tuple(function.name for function in found)


def _write_names(names: Iterable[str]) -> str:
    return notation.write_functions(map(Function, names))


def _read_weapon(words: str) -> tuple[str, int]:
    if not (found := _WEAPON.fullmatch(words)):
        raise Unreadable(f"“{words[:40]}” needs its AP, like Cannon (AP +4).")
    name, ap = filter(None, found.groups())
    return name, notation.read_whole(ap)


def _write_weapons(weapons: Iterable[tuple[str, int]]) -> str:
    return _write_names(f"{name} (AP {notation.write_signed(ap)})" for name, ap in weapons)


def _write_range(span: tuple[int, int]) -> str:
    # With a hyphen, a spreadsheet that opens the file would take 01-14 for a date.
    return "–".join(f"{roll:02}" for roll in span)


_ABOUT = (
    Column(
        "shape",
        "Shape",
        f"The outline to draw: {', '.join(Shape)}.",
        cells.choice({shape.value: shape.value for shape in Shape}, f"one of {', '.join(Shape)}"),
        "",
    ),
    Column("source", "Source", "The book that it is from.", empty="", also=("Book",)),
    Column("page", "Page", "Its page there.", empty=""),
    Column(
        "stand_in", "Stand-in", "Yes if the figures are not the book's.", cells.yes_or_no, False
    ),
)

SYSTEM_COLUMNS = (
    Column("system", "System", "Like Power train.", also=("Area", "Location", "Hit location")),
    Column(
        "hit_range",
        "Hit range",
        "Like 00-14. A design's ranges cover 00-99.",
        cells.hit_range,
        also=("Range", "Roll", "Hit roll"),
        write=_write_range,
    ),
    Column("pf", "PF", "Like 2, or 0.5.", cells.number, also=("Protection factor",)),
    Column(
        "damage_number",
        "Damage Number",
        "Like -2 or +1.",
        cells.whole(*checks.DAMAGE_NUMBER),
        also=("DN", "Damage no"),
    ),
    Column(
        "alm",
        "ALM",
        "The system's Target Size ALM.",
        cells.whole(*checks.ALM),
        None,
        ("Target Size ALM", "Target size", "System ALM"),
    ),
    Column("occupants", "Occupants", "Driver, crew or passenger.", read_role, ""),
    Column("seats", "Seats", "How many sit there.", cells.whole(0, limits.SEATS), 0),
    Column(
        "functions",
        "Functions",
        "Like Motor* (move), Cooling. * is critical; (move) or (fire) is needed for that.",
        _read_functions,
        write=notation.write_functions,
    ),
)

LAYOUTS = {
    LIVING_STEEL: Layout(
        LIVING_STEEL,
        "Living Steel designs",
        "design",
        "A row for each system. The design's own columns need filling in only once.",
        (
            Column("name", "Design", "Empty: the same as the row above.", also=("Name", "Vehicle")),
            *SYSTEM_COLUMNS,
            Column(
                "target_size",
                "Vehicle ALM",
                "The whole vehicle's Target Size ALM.",
                cells.whole(*checks.ALM),
                None,
                ("Design ALM",),
            ),
            *_ABOUT,
        ),
        grouped=True,
    ),
    FLYING_LEAD: Layout(
        FLYING_LEAD,
        "Flying Lead designs",
        "design",
        "A row for each design.",
        (
            Column("name", "Design", "Its name.", also=("Name", "Vehicle")),
            Column("armour", "Armour", "0 to 6.", cells.whole(*checks.ARMOUR), also=("Armor",)),
            Column(
                "quality", "Quality", "2+ to 6+.", cells.quality, also=("Q",), write="{}+".format
            ),
            Column("crew", "Crew", "The driver included.", cells.whole(0, limits.CREW)),
            Column("passengers", "Passengers", "Seats for them.", cells.whole(0, limits.SEATS), 0),
            Column(
                "weapons",
                "Weapons",
                "Like Cannon (AP +4), Machine gun (AP -1).",
                lambda cell: tuple(map(_read_weapon, _read_names(cell))),
                (),
                ("Weapon",),
                _write_weapons,
            ),
            Column(
                "special_rules",
                "Special rules",
                "Like Amphibious, Radio.",
                _read_names,
                (),
                ("Rules", "Special"),
                _write_names,
            ),
            *_ABOUT,
        ),
    ),
}
