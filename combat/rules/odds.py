"""A shot's exact chances, counted from the same rules and tables that settle a hit."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import pairwise, product
from math import comb
from operator import mul

from campaign.dice import Dice, Die
from campaign.tables import OwnTables
from combat.rules import flying_lead, living_steel
from combat.rules.flying_lead import Effect, Options, Outcome
from combat.rules.living_steel import FUNCTION, LOCATION, REPAIR, Shot, Target
from combat.rules.tables import TOTAL_SYSTEM_OUT, loss_chance
from repairs.rules.tables import Level, damage_level
from vehicles.rules.design import SystemSpec
from vehicles.rules.status import Lost, immobile, stopping


@cache
def ways(die: Die) -> Mapping[int, int]:
    """How many ways the dice can show each total."""
    faces = range(die.first_face, die.first_face + die.sides)
    return Counter(map(sum, product(faces, repeat=die.count)))


def strikes(at_value: int, armour: int, options: Options) -> list[flying_lead.Hit]:
    """Every way that a Flying Lead hit can fall. Each is as likely as the next."""
    dice = [flying_lead.DAMAGE, flying_lead.ARMOUR][: 1 + options.armour_rolls]
    throws = product(*([(die.name, face, False) for face in ways(die)] for die in dice))
    return [flying_lead.strike(at_value, armour, options, Dice(throw)) for throw in throws]


def outcomes(hits: Sequence[flying_lead.Hit]) -> dict[Outcome, Fraction]:
    return {o: Fraction(sum(hit.outcome is o for hit in hits), len(hits)) for o in Outcome}


def effects(hits: Sequence[flying_lead.Hit]) -> dict[Effect, Fraction]:
    return {e: Fraction(sum(hit.effect is e for hit in hits), len(hits)) for e in Effect}


@cache
def morale_holds(quality: int, options: Options) -> Fraction:
    die = flying_lead.MORALE
    throws = list(product([(die.name, face, False) for face in ways(die)], repeat=3))
    checks = (flying_lead.morale_check(quality, options, Dice(throw)) for throw in throws)
    return Fraction(sum(check.passed for check in checks), len(throws))


# Living Steel's chances are counted in whole numbers of ways, and divided once at the end.
_SIXTHS = FUNCTION.sides
_DAMAGE_WAYS = sum(ways(living_steel.DAMAGE).values())


@dataclass(frozen=True, slots=True)
class Exposed:
    """A system that a round can get into."""

    system: SystemSpec
    share: int  # of the hit locations
    sums: Mapping[int, int]  # ways to roll each Damage Sum
    chances: Mapping[int, int]  # and so each result of Table 9D
    working: int  # functions not yet destroyed

    def spares(self, functions: int) -> int:
        """Ways for a round that goes in to leave so many chosen functions whole."""
        return sum(n * (_SIXTHS - chance) ** functions for chance, n in self.chances.items())

    def destroys(self, functions: int) -> Fraction:
        """The chance that one round destroys any of so many chosen functions."""
        every = _DAMAGE_WAYS * _SIXTHS**functions
        return Fraction(self.share * (every - self.spares(functions)), LOCATION.sides * every)

    @property
    def entered(self) -> Fraction:
        return Fraction(self.share, LOCATION.sides)


class LivingSteelOdds:
    """Each chance is for the whole shot, all its rounds, against the damage already done."""

    def __init__(
        self, shot: Shot, target: Target, tables: OwnTables, rigged: Lost = frozenset()
    ) -> None:
        self.shot, self.target, self.tables, self.rigged = shot, target, tables, rigged
        self.already_immobile = immobile(target.design, target.lost - rigged)
        self._loss_chance = cache(lambda total: loss_chance(tables, total))
        self._severity = cache(lambda total: damage_level(tables, total).severity)
        reached = [shot.aim] if shot.aim else target.design.systems
        self.exposed = {s.name: self._expose(s) for s in reached if shot.goes_into(s)}

    def _expose(self, system: SystemSpec) -> Exposed:
        rolls = ways(living_steel.DAMAGE).items()
        sums = {living_steel.damage_sum(roll, system, self.shot): n for roll, n in rolls}
        chances: Counter[int] = Counter()
        for total, n in sums.items():
            chances[self._loss_chance(total)] += n
        share = LOCATION.sides if self.shot.aim else system.high - system.low + 1
        working = sum((system.name, f.name) not in self.target.lost for f in system.functions)
        return Exposed(system, share, sums, chances, working)

    def _in_any_round(self, chances: Iterable[Fraction], rounds: int = 0) -> Fraction:
        """`chances` are for one round, each in a different system."""
        return 1 - (1 - sum(chances, Fraction())) ** (rounds or self.shot.rounds)

    def penetration(self) -> Fraction:
        return self._in_any_round(exposed.entered for exposed in self.exposed.values())

    def occupant_hit(self) -> Fraction:
        """For automatic fire, that an area with anyone in it is penetrated."""

        def finds_someone(system: SystemSpec) -> Fraction:
            aboard = self.target.aboard.get(system.name, 0)
            if self.shot.automatic or aboard >= system.seats:
                return Fraction(aboard > 0)
            return Fraction(aboard, system.seats)

        return self._in_any_round(
            e.entered * finds_someone(e.system) for e in self.exposed.values()
        )

    def function_losses(self, system: SystemSpec) -> dict[str, Fraction]:
        """A function already lost is not at risk. A jury-rig fails if any round goes in."""
        if not (exposed := self.exposed.get(system.name)):
            return {function.name: Fraction() for function in system.functions}
        destroyed = self._in_any_round([exposed.destroys(1)])

        def chance(key: tuple[str, str]) -> Fraction:
            if key in self.rigged:
                return self._in_any_round([exposed.entered])
            return Fraction() if key in self.target.lost else destroyed

        return {f.name: chance((system.name, f.name)) for f in system.functions}

    def system_losses(self, system: SystemSpec) -> list[Fraction]:
        """The chances that the system loses no more functions, one more, two more, and so on."""
        working = sum((system.name, f.name) not in self.target.lost for f in system.functions)
        if not (exposed := self.exposed.get(system.name)):
            return [Fraction(lost == 0) for lost in range(working + 1)]
        every = _DAMAGE_WAYS * _SIXTHS**working
        elsewhere = (LOCATION.sides - exposed.share) * every
        # That n chosen functions outlast every round, whatever becomes of the others.
        outlast = [
            (elsewhere + exposed.share * exposed.spares(n) * _SIXTHS ** (working - n))
            ** self.shot.rounds
            for n in range(working + 1)
        ]
        total, chances = outlast[0], []
        for lost in range(working + 1):
            chances.append(Fraction(comb(working, lost) * outlast[-1], total))
            # Each difference asks that one more chosen function does not outlast them.
            outlast = [fewer - more for fewer, more in pairwise(outlast)]
        return chances

    def immobile_within(self, rounds: Iterable[int]) -> list[Fraction]:
        """That its losses stop it, after each of these numbers of rounds."""
        if self.already_immobile:
            return [Fraction(1) for _ in rounds]
        one_round = sum(map(self._stops, self.exposed.values()), Fraction())
        return [self._in_any_round([one_round], n) for n in rounds]

    def _stops(self, exposed: Exposed) -> Fraction:
        system = exposed.system
        if stopping(system, self.rigged, "move"):
            return exposed.entered
        everything = {(system.name, function.name) for function in system.functions}
        return exposed.destroys(len(stopping(system, everything, "move")))

    def worst_level(self) -> dict[Level | None, Fraction]:
        """The worst damage level that the shot rolls. None: it rolls none."""
        levels = [None, *Level]
        at_most = [self._no_worse_than(level.severity if level else -1) for level in levels[:-1]]
        steps = pairwise([Fraction(), *at_most, Fraction(1)])
        return {level: high - low for level, (low, high) in zip(levels, steps, strict=True)}

    def _no_worse_than(self, severity: int) -> Fraction:
        """Systems take damage independently, once it is known how many rounds each one gets."""
        rounds, exposed = self.shot.rounds, self.exposed.values()
        most = max((e.working for e in exposed), default=0)
        every = _DAMAGE_WAYS * REPAIR.sides * _SIXTHS**most
        steady = (LOCATION.sides - sum(e.share for e in exposed)) * every
        changing = []
        for system in exposed:
            steps = self._mild_steps(system, severity, most)
            if any(steps[-1][:-1]):
                changing.append(_walks(steps, rounds))
            else:  # no mild round changes it, so each of its rounds is like the last
                steady += steps[-1][-1]
        mild = [steady**n for n in range(rounds + 1)]
        for walks in changing:
            mild = _interleaved(mild, walks)
        return Fraction(mild[-1], (LOCATION.sides * every) ** rounds)

    def _mild_steps(self, exposed: Exposed, severity: int, most: int) -> list[list[int]]:
        """`[before][after]`, in working functions: ways for a round to roll no worse level."""
        mild: Counter[int] = Counter()
        for total, n in exposed.sums.items():
            faces = sum(self._severity(total + face) <= severity for face in ways(REPAIR))
            mild[self._loss_chance(total)] += n * faces

        def step(before: int, after: int) -> int:
            found = 0
            for chance, n in exposed.chances.items():
                rolled = after < before or chance == TOTAL_SYSTEM_OUT
                falls = chance ** (before - after) * (_SIXTHS - chance) ** after
                found += falls * (mild[chance] if rolled else n * REPAIR.sides)
            return int(exposed.share * comb(before, after) * _SIXTHS ** (most - before) * found)

        return [[step(b, a) for a in range(b + 1)] for b in range(exposed.working + 1)]


def _walks(steps: Sequence[Sequence[int]], rounds: int) -> list[int]:
    """The ways to take 0, 1, 2... steps, starting from the last row."""
    onward, walks = [1] * len(steps), [1]
    for _ in range(rounds):
        onward = [sum(map(mul, row, onward)) for row in steps]
        walks.append(onward[-1])
    return walks


def _interleaved(here: Sequence[int], there: Sequence[int]) -> list[int]:
    """The ways for 0, 1, 2... rounds to fall in two places, from the ways for each place."""
    return [
        sum(comb(n, k) * here[k] * there[n - k] for k in range(n + 1)) for n in range(len(here))
    ]
