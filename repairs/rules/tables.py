"""Table 9E and the repair figures. Only the four damage levels are the book's."""

from enum import StrEnum

from campaign.tables import OwnTables, Source, Table, band


class Level(StrEnum):
    """Damage levels, mildest first."""

    MIN = "MIN"
    MAJ = "MAJ"
    REP = "REP"
    NO_REP = "NO_REP"

    @property
    def label(self) -> str:
        return "No REP" if self is Level.NO_REP else self.value

    @property
    def severity(self) -> int:
        return list(Level).index(self)


class Part(StrEnum):
    SPARES = "spares"
    CRITICAL = "critical"
    REPLACEMENT = "replacement"


LEVELS = Table(
    "levels",
    "Table 9E: damage levels",
    Source.STAND_IN,
    [
        {"low": None, "high": 11, "level": "MIN"},
        {"low": 12, "high": 16, "level": "MAJ"},
        {"low": 17, "high": 21, "level": "REP"},
        {"low": 22, "high": None, "level": "NO_REP"},
    ],
)

JOBS = Table(
    "jobs",
    "Repair hours, parts and odds",
    Source.STAND_IN,
    [
        {"job": "MIN", "hours": 4, "spares": 0, "critical": 0, "replacement": 0, "odds": 13},
        {"job": "MAJ", "hours": 16, "spares": 1, "critical": 0, "replacement": 0, "odds": 10},
        {"job": "REP", "hours": 40, "spares": 2, "critical": 1, "replacement": 0, "odds": 9},
        {"job": "NO_REP", "hours": 56, "spares": 0, "critical": 0, "replacement": 1, "odds": 10},
        {"job": "rig", "hours": 8, "spares": 0, "critical": 0, "replacement": 0, "odds": 8},
        {"job": "strip", "hours": 8, "spares": 0, "critical": 0, "replacement": 0, "odds": None},
    ],
)

FACILITIES = Table(
    "facilities",
    "Facilities",
    Source.STAND_IN,
    [
        {"key": "field", "name": "Field", "modifier": -2},
        {"key": "workshop", "name": "Workshop", "modifier": 0},
        {"key": "depot", "name": "Depot", "modifier": 2},
    ],
)


def damage_level(tables: OwnTables, total: int) -> Level:
    """Table 9E, entered with d6 + Damage Sum."""
    return Level(band(LEVELS.rows(tables), total)["level"])


def job_hours(tables: OwnTables, job: str) -> int:
    """The hours for a damage level, a "rig" or a "strip"."""
    return next(int(row["hours"]) for row in JOBS.rows(tables) if row["job"] == job)
