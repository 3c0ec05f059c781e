"""Named rolls, each typed in from the table or made by the site."""

import random
from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from campaign.errors import Refusal


@dataclass(frozen=True, slots=True)
class Die:
    """A roll that the rules call for. `name` is its key in the API, `label` how a GM says it."""

    name: str
    label: str
    count: int = 1
    sides: int = 6
    first_face: int = 1

    @property
    def low(self) -> int:
        return self.count * self.first_face

    @property
    def high(self) -> int:
        return self.count * (self.first_face + self.sides - 1)

    @property
    def notation(self) -> str:
        if self.first_face == 0:
            return f"00-{self.high}"
        return f"{self.count if self.count > 1 else ''}d{self.sides}"

    def check(self, value: int) -> int:
        if not self.low <= value <= self.high:
            raise ImpossibleRoll(self, value)
        return value

    def throw(self, rng: random.Random) -> int:
        # Only random() is promised to give the same numbers in every version of Python.
        return self.low + sum(int(rng.random() * self.sides) for _ in range(self.count))


class Roll(NamedTuple):
    name: str
    value: int
    typed: bool


class ImpossibleRoll(Refusal):
    def __init__(self, die: Die, value: int) -> None:
        super().__init__(
            f"{die.label}: {die.notation} shows {die.low} to {die.high}, not {value}.", die.name
        )


class RollNeeded(Exception):
    """The rules reached a roll that the table has yet to make."""

    def __init__(self, die: Die) -> None:
        super().__init__(die.label)
        self.die = die


class Dice:
    """Answers with the rolls it was given, in order by name; then rolls, or asks the table."""

    def __init__(
        self, given: Iterable[Roll] = (), *, ask: bool = False, rng: random.Random | None = None
    ) -> None:
        self._given: defaultdict[str, deque[Roll]] = defaultdict(deque)
        for roll in given:
            self._given[roll.name].append(roll)
        self._ask = ask
        self._rng = rng or random.SystemRandom()
        self.rolls: list[Roll] = []

    def roll(self, die: Die) -> Roll:
        if waiting := self._given[die.name]:
            roll = waiting.popleft()
            die.check(roll.value)
        elif self._ask:
            raise RollNeeded(die)
        else:
            roll = Roll(die.name, die.throw(self._rng), typed=False)
        self.rolls.append(roll)
        return roll
