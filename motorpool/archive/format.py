"""The archive's format: every field, and the values that it can hold.

Fields are named as the models' columns are. A field added here needs a default, so that earlier
archives still open, and a new `VERSION`, so that earlier sites say why they cannot open this one.
"""

import datetime
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Raw, Struct, UnsetType

from campaign import limits

FORMAT = "motorpool-campaign"
VERSION = 1

NO_LONGER = 0  # in place of an event's subject that an undo deleted

Id = Annotated[int, Meta(ge=1)]
Subject = Annotated[int, Meta(ge=NO_LONGER)]
# These leave room to go on counting in the narrowest column that holds them.
Count = Annotated[int, Meta(ge=0, le=10**9)]
Small = Annotated[int, Meta(ge=0, le=10_000)]
Figure = Annotated[int, Meta(ge=-10_000, le=10_000)]
Measure = Annotated[float, Meta(ge=0, le=10**6)]

Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME, pattern=r"\S")]
Text = Annotated[str, Meta(max_length=limits.NAME)]
Key = Annotated[str, Meta(max_length=20)]
Remark = Annotated[str, Meta(max_length=300)]
Notes = Annotated[str, Meta(max_length=limits.NOTES)]

Date = datetime.date
Moment = Annotated[datetime.datetime, Meta(tz=True)]

Level = Literal["MIN", "MAJ", "REP", "NO_REP"]
Part = Literal["spares", "critical", "replacement"]
Parts = dict[Part, Annotated[int, Meta(ge=1, le=10**6)]]
Role = Literal["", "driver", "crew", "passenger"]


class Values(Struct, forbid_unknown_fields=True, gc=False):
    pass


class Row(Values):
    id: Id


class Shot(Values):
    firer: Id | None = None
    weapon: Text = ""
    projectile: Text | UnsetType = UNSET
    pen: Measure | UnsetType | None = UNSET
    penetration: Key | UnsetType = UNSET
    aim: Text | UnsetType = UNSET
    rounds: Small | UnsetType | None = UNSET
    automatic: bool | UnsetType = UNSET
    ap: Figure | UnsetType | None = UNSET
    precision: Figure | UnsetType | None = UNSET


class Campaign(Values):
    name: Name
    ruleset: Literal["living_steel", "flying_lead"]
    date: Date
    seed: Annotated[str, Meta(min_length=1, max_length=64)]
    tables: Raw
    facility: Key
    use_parts: bool
    auto_order: bool
    rolls_at_table: bool
    players_run_workshop: bool
    armour_rolls: bool
    strict_morale: bool
    pace: Annotated[float, Meta(ge=0.001, le=limits.PACE)]
    clock_days: Annotated[int, Meta(ge=1, le=limits.DAYS)]
    clock_until: Date | None
    clock_note: Annotated[str, Meta(max_length=200)]
    stop_when_needed: bool
    next_session: Date | None
    version: Count
    jobs_opened: Count
    people_added: Annotated[int, Meta(ge=0, le=limits.PEOPLE)]
    last_shot: Shot | None


class Side(Row):
    name: Name
    opposition: bool


class Design(Row):
    name: Name
    shape: Key
    source: Text
    page: Key
    stand_in: bool
    removed: bool
    target_size: Figure | None
    armour: Small
    quality: Small
    crew: Small
    passengers: Small


class System(Row):
    design_id: Id
    position: Small
    name: Name
    kind: Literal["area", "hull", "mobility", "weapon", "rule"]
    functions: Annotated[
        list[tuple[Name, bool, Literal["move", "fire"] | None]],
        Meta(min_length=1, max_length=limits.FUNCTIONS),
    ]
    low: Small
    high: Small
    pf: Measure
    damage_number: Figure
    target_size: Figure | None
    occupants: Role
    seats: Small
    ap: Figure | None
    removed: bool


class Weapon(Row):
    name: Name
    projectile: Annotated[str, Meta(max_length=40)]
    pen: Measure | None
    ap: Figure | None


class OnRoster(Row):
    name: Name
    side_id: Id
    notes: Notes
    gm_notes: Notes
    hidden: bool
    removed: bool


class BattleState(Values):
    shock: Literal["", "stunned", "panicked"]
    stalled: Annotated[int, Meta(ge=0, le=3)]
    jammed: Annotated[int, Meta(ge=0, le=3)]
    burning: bool


class Vehicle(OnRoster):
    design_id: Id
    fate: Literal["", "wreck", "gone"]
    away: bool
    facility: Key
    quality_drop: Small
    state: BattleState | None
    state_on: Date | None


class Person(OnRoster):
    number: Count
    unnamed: bool
    vehicle_id: Id | None
    system_id: Id | None
    role: Role
    aboard: bool
    out_on: Date | None
    dead: bool
    back_on: Date | None
    repair_skill: Annotated[int, Meta(ge=0, le=6)] | None
    hours: Annotated[int, Meta(ge=1, le=24)]
    hours_used: Annotated[int, Meta(ge=0, le=24)]


class Loss(Row):
    vehicle_id: Id
    system_id: Id
    function: Name
    level: Level
    rigged: bool
    source: Count
    notes: Remark


class Job(Row):
    number: Count
    side_id: Id
    vehicle_id: Id
    system_id: Id
    system_name: Name
    kind: Literal["repair", "rig", "strip"]
    level: Literal[Level, ""]
    function: Text
    sources: list[Count]
    state: Literal["open", "done", "cancelled"]
    closed_on: Date | None
    priority: Annotated[int, Meta(ge=-(10**9), le=10**9)]
    moves: bool
    held: bool
    pinned_id: Id | None
    hours: Annotated[int, Meta(ge=1, le=10**6)]
    hours_left: Count
    begun: bool
    technician_id: Id | None
    last_skill: Annotated[int, Meta(ge=0, le=6)]
    rolls: Count
    reserved: Parts
    spent: Parts
    ruined_on: Date | None
    blocked: Literal["", "no_technician", "pinned_unfit", "parts_missing"]


class Lot(Row):
    side_id: Id
    part: Part
    system_id: Id | None
    quantity: Count


class Order(Lot):
    arrives: Date


class GameSession(Row):
    number: Count
    date: Date
    opened_at: Moment
    closed_at: Moment | None
    opened_in: Count
    closed_in: Count | None
    notes: Notes
    gm_notes: Notes


class Battle(Row):
    name: Name
    date: Date
    ended: bool


class Combatant(Row):
    battle_id: Id
    vehicle_id: Id
    side_id: Id
    throwaway: bool
    ending: Literal["", "kept", "abandoned", "captured", "dismissed"]
    status: Literal["", "gone", "wreck", "immobile", "cannot_fire", "no_driver", "damaged", "ready"]


class Question(Row):
    vehicle_id: Id
    kind: Literal["harm", "arc", "get_off", "nearby"]
    source: Count
    battle_id: Id | None
    detail: Remark
    person_id: Id | None
    system_id: Id | None
    role: Role
    answer: Annotated[str, Meta(max_length=10)]
    back_on: Date | None


class Event(Values, omit_defaults=True):
    date: Date
    kind: Text
    data: Raw
    gm_only: bool = False
    vehicle_id: Subject | None = None
    other_vehicle_id: Subject | None = None
    person_id: Subject | None = None
    design_id: Subject | None = None
    battle_id: Subject | None = None
    side_id: Subject | None = None


class Entry(Values):
    number: Count
    at: Moment
    actor_name: Annotated[str, Meta(max_length=150)]
    hidden: bool
    undone: bool
    undoable: bool
    events: Annotated[list[Event], Meta(min_length=1)]


class Archive(Values):
    format: str
    version: int
    campaign: Campaign
    sides: Annotated[list[Side], Meta(min_length=1, max_length=limits.SIDES)]
    designs: list[Design]
    systems: list[System]
    weapons: list[Weapon]
    vehicles: list[Vehicle]
    people: Annotated[list[Person], Meta(max_length=limits.PEOPLE)]
    losses: list[Loss]
    jobs: list[Job]
    stock: list[Lot]
    orders: list[Order]
    game_sessions: list[GameSession]
    battles: list[Battle]
    combatants: list[Combatant]
    questions: list[Question]
    log: Annotated[list[Entry], Meta(min_length=1)]
