"""Living Steel's Tables 9C and 9D, and what Flying Lead's damage comes to after a battle."""

from campaign.tables import OwnTables, Source, Table, band
from repairs.rules.tables import Level

TOTAL_SYSTEM_OUT = 6

PROJECTILES = Table(
    "projectiles",
    "Table 9C: Projectile Bonus",
    Source.BOOK,
    [
        {"key": "small_arms", "name": "Small arms", "bonus": 0},
        {"key": "lase", "name": "Lase fire", "bonus": -2},
        {"key": "he", "name": "High explosive", "bonus": 10},
        {"key": "heat", "name": "HEAT", "bonus": 8},
    ],
)

# `chance` is in sixths: 0 is Superficial, and 6 is Total System Out.
LOSSES = Table(
    "losses",
    "Table 9D: loss of function",
    Source.BOOK,
    [
        {"low": None, "high": 4, "chance": 0},
        {"low": 5, "high": 8, "chance": 1},
        {"low": 9, "high": 11, "chance": 2},
        {"low": 12, "high": 13, "chance": 3},
        {"low": 14, "high": 15, "chance": 4},
        {"low": 16, "high": 17, "chance": 5},
        {"low": 18, "high": None, "chance": TOTAL_SYSTEM_OUT},
    ],
)

LASTING = Table(
    "lasting",
    "Flying Lead: damage levels",
    Source.STAND_IN,
    [
        {"system": "rule", "name": "Special rule lost", "level": "MAJ"},
        {"system": "mobility", "name": "Immobilised", "level": "MAJ"},
        {"system": "weapon", "name": "Weapon knocked out", "level": "REP"},
        {"system": "hull", "name": "Knocked Out", "level": "REP"},
    ],
)


def loss_chance(tables: OwnTables, damage_sum: int) -> int:
    return int(band(LOSSES.rows(tables), damage_sum)["chance"])


def lasting_level(tables: OwnTables, kind: str) -> Level:
    """The damage level for the loss of a Flying Lead system of this kind."""
    return next(Level(row["level"]) for row in LASTING.rows(tables) if row["system"] == kind)
