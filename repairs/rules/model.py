"""What the scheduler works on, and what it reports."""

import datetime
from dataclasses import dataclass, fields
from enum import StrEnum
from operator import attrgetter
from typing import NamedTuple

from campaign.dice import Die, Roll
from repairs.rules.parts import PartKey, Parts

SUCCESS_ROLL = Die("roll", "Success Roll", count=3)
ORDER_DAYS = 7
RUINOUS_MISS = 5


class JobKind(StrEnum):
    REPAIR = "repair"
    RIG = "rig"
    STRIP = "strip"


class Wait(StrEnum):
    """Why a job is not moving."""

    NONE = ""
    HELD = "held"
    AWAY = "away"
    ROLL = "roll"
    NO_TECHNICIAN = "no_technician"
    PINNED_UNFIT = "pinned_unfit"
    PARTS_MISSING = "parts_missing"
    PARTS_COMING = "parts_coming"
    QUEUED = "queued"


# The waits that only the GM can end, and did not ask for.
BLOCKS = {Wait.NO_TECHNICIAN, Wait.PINNED_UNFIT, Wait.PARTS_MISSING}


@dataclass(slots=True, eq=False)
class Worker:
    """A technician, or (with no skill) anyone wounded."""

    id: int
    number: int
    skill: int | None
    hours: int
    hours_used: int = 0
    back_on: datetime.date | None = None


@dataclass(slots=True, eq=False)
class Work:
    """An open job."""

    id: int
    number: int
    kind: str
    vehicle: int
    system: int
    hours: int
    hours_left: int
    odds: int | None  # the base odds with the facility; None if there is no roll
    needs: Parts = ()
    reserved: Parts = ()
    held: bool = False
    away: bool = False
    pinned: int | None = None
    technician: int | None = None
    last_skill: int = 0
    begun: bool = False
    rolls: int = 0
    ruined_on: datetime.date | None = None
    blocked: str = ""

    # Kept by the scheduler.
    rank: int = 0
    open: bool = True
    workable: bool = True
    lacking: Parts = ()  # what neither stock nor orders will give it

    @property
    def ready(self) -> bool:
        return self.workable and bool(self.reserved or not self.needs)

    @property
    def hours_again(self) -> int:
        """After a failure: half its hours, rounded up."""
        return (self.hours + 1) // 2

    def copy(self) -> "Work":
        return Work(*_work_values(self))  # dataclasses.replace() would dominate a forecast


_work_values = attrgetter(*(field.name for field in fields(Work)))


class Delivery(NamedTuple):
    date: datetime.date
    part: PartKey
    quantity: int
    id: int | None = None


class Ordered(NamedTuple):
    date: datetime.date
    delivery: Delivery


class Recovered(NamedTuple):
    date: datetime.date
    worker: Worker


class Shift(NamedTuple):
    date: datetime.date
    job: Work
    technician: int
    hours: int


class Rolled(NamedTuple):
    date: datetime.date
    job: Work
    technician: int | None
    roll: Roll
    skill: int
    target: int
    ruined: Parts

    @property
    def failed(self) -> bool:
        return self.roll.value > self.target


class Finished(NamedTuple):
    date: datetime.date
    job: Work
    spent: Parts


class Dropped(NamedTuple):
    """A jury-rig that the real repair overtook."""

    date: datetime.date
    job: Work


class RollWanted(NamedTuple):
    date: datetime.date
    job: Work


class Blocked(NamedTuple):
    date: datetime.date
    job: Work
    wait: Wait


OfAJob = Rolled | Finished | Dropped | RollWanted | Blocked
Happening = Delivery | Ordered | Recovered | OfAJob
