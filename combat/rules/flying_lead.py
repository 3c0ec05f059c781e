"""An anti-tank hit and its aftermath, by Flying Lead. docs/rules.md lists our rulings."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from campaign.dice import Dice, Die, Roll
from vehicles.rules.status import BattleState, Shock

DAMAGE = Die("damage", "Damage")
ARMOUR = Die("armour", "Armour")
MORALE = Die("morale", "Morale Check")
PRECISION = (0, 3)
REPAIR_ACTIONS = 3


class Outcome(StrEnum):
    NONE = "none"
    STUNNED = "stunned"
    PANICKED = "panicked"
    BAIL_TEST = "bail_test"
    KNOCKED_OUT = "knocked_out"
    BREW_UP = "brew_up"

    @property
    def label(self) -> str:
        return "No effect" if self is Outcome.NONE else self.replace("_", " ").title()


class Effect(StrEnum):
    """What comes with a Bail Test, for a die of 1 to 6."""

    NO_MOVE = "no_move"
    NO_FIRE = "no_fire"
    RULE_LOST = "rule_lost"
    IMMOBILISED = "immobilised"
    CREW_KILLED = "crew_killed"
    WEAPON_LOST = "weapon_lost"


@dataclass(frozen=True, slots=True)
class Target:
    armour: int
    quality: int = 4
    crew: Sequence[str] = ()  # those aboard
    weapons: Sequence[str] = ()  # those still working
    rules: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Options:
    armour_rolls: bool = False
    strict_morale: bool = False


@dataclass(frozen=True, slots=True)
class Check:
    rolls: tuple[Roll, ...]
    quality: int
    needed: int

    @property
    def passed(self) -> bool:
        return sum(roll.value >= self.quality for roll in self.rolls) >= self.needed


@dataclass(slots=True)
class Hit:
    damage: Roll
    armour_roll: Roll | None
    total: int
    lethal: bool
    outcome: Outcome
    effect: Effect | None
    check: Check | None = None
    pick: Roll | None = None
    picked: int | None = None  # the place, from 0, of the crew member, weapon or rule


def is_lethal(at_value: int, armour: int) -> bool:
    return at_value > 2 * armour


def outcome(total: int, armour: int, die: int, *, lethal: bool) -> Outcome:
    if total <= armour:
        return Outcome.NONE
    if total >= 3 * armour:
        return Outcome.BREW_UP if die == 6 else Outcome.KNOCKED_OUT
    if total >= 2 * armour or lethal:
        return Outcome.BAIL_TEST
    return Outcome.STUNNED if die % 2 else Outcome.PANICKED


def strike(at_value: int, armour: int, options: Options, dice: Dice) -> Hit:
    """The damage roll alone."""
    damage = dice.roll(DAMAGE)
    armour_roll = dice.roll(ARMOUR) if options.armour_rolls else None
    total, lethal = at_value + damage.value, is_lethal(at_value, armour)
    against = armour + (armour_roll.value if armour_roll else 0)
    result = outcome(total, against, damage.value, lethal=lethal)
    effect = list(Effect)[damage.value - 1] if result is Outcome.BAIL_TEST else None
    return Hit(damage, armour_roll, total, lethal, result, effect)


def resolve(at_value: int, target: Target, options: Options, dice: Dice) -> Hit:
    hit = strike(at_value, target.armour, options, dice)
    if target.crew and hit.outcome in (Outcome.BAIL_TEST, Outcome.KNOCKED_OUT):
        hit.check = morale_check(target.quality, options, dice)
    hit.picked, hit.pick = _pick(candidates(hit, target) or (), dice)
    return hit


def candidates(hit: Hit, target: Target) -> Sequence[str] | None:
    """What the hit's effect picks from, if it picks at all."""
    picks: dict[Effect | None, Sequence[str]] = {
        Effect.RULE_LOST: target.rules,
        Effect.CREW_KILLED: target.crew,
        Effect.WEAPON_LOST: target.weapons,
    }
    return picks.get(hit.effect)


def morale_check(quality: int, options: Options, dice: Dice) -> Check:
    labels = (f"Morale Check, die {n} of 3 (needs {quality}+)" for n in (1, 2, 3))
    rolls = tuple(dice.roll(Die(MORALE.name, label)) for label in labels)
    return Check(rolls, quality, needed=3 if options.strict_morale else 2)


def _pick(names: Sequence[str], dice: Dice) -> tuple[int | None, Roll | None]:
    if len(names) < 2:
        return (0 if names else None), None
    faces = ", ".join(f"{face} {name}" for face, name in enumerate(names, 1))
    roll = dice.roll(Die("pick", f"Which ({faces})", sides=len(names)))
    return roll.value - 1, roll


def state_after(hit: Hit, state: BattleState, *, crew: int) -> BattleState:
    """`crew` is how many were aboard when it was hit."""
    match hit.outcome:
        case Outcome.BREW_UP:
            return BattleState(burning=True)
        case Outcome.KNOCKED_OUT:
            return BattleState()
        case Outcome.PANICKED if crew:
            return state._replace(shock=Shock.PANICKED)
        case Outcome.STUNNED if crew and state.shock != Shock.PANICKED:
            return state._replace(shock=Shock.STUNNED)
    if (hit.check and not hit.check.passed) or (hit.effect is Effect.CREW_KILLED and crew == 1):
        state = state._replace(shock=Shock.NONE)  # the crew are gone, and their shock with them
    if hit.effect is Effect.NO_MOVE:
        return state._replace(stalled=REPAIR_ACTIONS)
    if hit.effect is Effect.NO_FIRE:
        return state._replace(jammed=REPAIR_ACTIONS)
    return state


@dataclass(slots=True)
class Activation:
    state: BattleState
    actions_left: int
    check: Check | None = None
    recovered: bool = False
    runs_on: bool = False  # Stunned and moving, with one Action: straight on, or stop
    repaired: int = 0  # Actions spent on it


def activate(
    state: BattleState,
    quality: int,
    options: Options,
    dice: Dice,
    *,
    actions: int,
    moving: bool,
    repair: str = "",
) -> Activation:
    """The crew's turn. What Actions remain go on `repair`: "stalled", "jammed" or nothing."""
    turn = Activation(state, actions)
    if state.shock == Shock.PANICKED:
        turn.check = morale_check(quality, options, dice)
        if not turn.check.passed:
            turn.actions_left = 0
            return turn
        turn.state = state._replace(shock=Shock.STUNNED)
    if turn.state.shock == Shock.STUNNED:
        if not actions or (moving and actions == 1):
            turn.runs_on, turn.actions_left = bool(actions), 0
            return turn
        turn.state, turn.recovered = turn.state._replace(shock=Shock.NONE), True
        turn.actions_left -= 1
    if repair:
        needed = getattr(turn.state, repair)
        turn.repaired = min(needed, turn.actions_left)
        turn.state = turn.state._replace(**{repair: needed - turn.repaired})
        turn.actions_left -= turn.repaired
    return turn
