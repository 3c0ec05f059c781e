"""A hit on a vehicle, by section 7.10 of Living Steel. docs/rules.md lists our rulings."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from campaign.dice import Dice, Die, Roll
from campaign.tables import OwnTables
from combat.rules.tables import TOTAL_SYSTEM_OUT, loss_chance
from repairs.rules.tables import Level, damage_level
from vehicles.rules.design import DesignSpec, SystemSpec
from vehicles.rules.status import Lost

LOCATION = Die("location", "Hit location", sides=100, first_face=0)
DAMAGE = Die("damage", "Damage", count=3)
FUNCTION = Die("functions", "Function")
REPAIR = Die("repair", "Damage level (Table 9E)")


@dataclass(frozen=True, slots=True)
class Shot:
    bonus: int  # the Projectile Bonus
    pen: float = 0
    penetrates: bool | None = None  # the GM's word, in place of a PEN
    aim: SystemSpec | None = None
    rounds: int = 1
    automatic: bool = False

    def goes_into(self, system: SystemSpec) -> bool:
        return self.pen > system.pf if self.penetrates is None else self.penetrates


@dataclass(frozen=True, slots=True)
class Target:
    design: DesignSpec
    lost: Lost = frozenset()
    aboard: Mapping[str, int] = field(default_factory=dict)  # how many, by system


@dataclass(slots=True)
class Round:
    """What one round did, with every roll that it took."""

    system: SystemSpec
    location: Roll | None
    penetrated: bool = False
    seat: Roll | None = None
    occupant: int | None = None  # from 1, among those aboard there
    damage: Roll | None = None
    damage_sum: int | None = None
    loss_chance: int | None = None
    function_rolls: dict[str, Roll] = field(default_factory=dict)
    functions_lost: list[str] = field(default_factory=list)
    repair: Roll | None = None
    level: Level | None = None


def resolve(shot: Shot, target: Target, tables: OwnTables, dice: Dice) -> Iterator[Round]:
    lost = set(target.lost)
    for _ in range(shot.rounds):
        hit = _locate(shot, target.design, dice)
        hit.penetrated = shot.goes_into(hit.system)
        if hit.penetrated:
            if not shot.automatic:
                _find_occupant(hit, target.aboard.get(hit.system.name, 0), dice)
            _damage(hit, shot, lost, tables, dice)
            lost.update((hit.system.name, function) for function in hit.functions_lost)
        yield hit


def damage_sum(roll: int, system: SystemSpec, shot: Shot) -> int:
    return roll + system.damage_number + shot.bonus


def _locate(shot: Shot, design: DesignSpec, dice: Dice) -> Round:
    if shot.aim:
        return Round(shot.aim, None)
    roll = dice.roll(LOCATION)
    return Round(next(s for s in design.systems if s.low <= roll.value <= s.high), roll)


def _find_occupant(hit: Round, aboard: int, dice: Dice) -> None:
    if aboard and hit.system.seats <= 1:
        hit.occupant = 1
    elif aboard:
        hit.seat = dice.roll(Die("seat", f"Seat in {hit.system.name}", sides=hit.system.seats))
        hit.occupant = hit.seat.value if hit.seat.value <= aboard else None


def _damage(hit: Round, shot: Shot, lost: Lost, tables: OwnTables, dice: Dice) -> None:
    system = hit.system
    hit.damage = dice.roll(Die(DAMAGE.name, f"Damage to {system.name}", DAMAGE.count))
    hit.damage_sum = damage_sum(hit.damage.value, system, shot)
    chance = hit.loss_chance = loss_chance(tables, hit.damage_sum)

    working = [f.name for f in system.functions if (system.name, f.name) not in lost]
    if chance == TOTAL_SYSTEM_OUT:
        hit.functions_lost = working
    elif chance:
        for name in working:
            die = Die(FUNCTION.name, f"{name} (lost on {chance} or less)")
            hit.function_rolls[name] = dice.roll(die)
        hit.functions_lost = [n for n, roll in hit.function_rolls.items() if roll.value <= chance]

    if hit.functions_lost or chance == TOTAL_SYSTEM_OUT:
        hit.repair = dice.roll(REPAIR)
        hit.level = damage_level(tables, hit.repair.value + hit.damage_sum)
