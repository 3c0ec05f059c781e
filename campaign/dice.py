"""Named rolls, each typed in from the table or made by the site."""

import random
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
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

    def fault(self, value: int) -> str:
        """Why these dice cannot have shown this value, if they cannot."""
        if self.low <= value <= self.high:
            return ""
        return f"{self.label}: {self.notation} shows {self.low} to {self.high}, not {value}."

    def throw(self, rng: random.Random) -> int:
        # Only random() is promised to give the same numbers in every version of Python.
        return self.low + sum(int(rng.random() * self.sides) for _ in range(self.count))


class Roll(NamedTuple):
    name: str
    value: int
    typed: bool


class RollNeeded(Refusal):
    """The rules reached a roll that the table has yet to make, after those in `so_far`."""

    def __init__(self, die: Die, so_far: Sequence[tuple[Die, Roll]] = (), fault: str = "") -> None:
        super().__init__(fault or f"{die.label}: roll {die.notation}.", die.name)
        self.die, self.so_far, self.fault = die, so_far, fault


class Dice:
    """Answers with the rolls it was given, in order by name; then rolls, or asks the table.

    A given roll of None is one that the site is to make.
    """

    def __init__(
        self,
        given: Iterable[tuple[str, int | None, bool]] = (),
        *,
        ask: bool = False,
        rng: random.Random | None = None,
    ) -> None:
        self._given: defaultdict[str, deque[tuple[int | None, bool]]] = defaultdict(deque)
        for name, value, typed in given:
            self._given[name].append((value, typed))
        self._ask = ask
        self._rng = rng or random.SystemRandom()
        self.made: list[tuple[Die, Roll]] = []

    def roll(self, die: Die) -> Roll:
        waiting = self._given[die.name]
        if self._ask and not waiting:
            raise RollNeeded(die, self.made)
        value, typed = waiting.popleft() if waiting else (None, False)
        if value is None:
            value, typed = die.throw(self._rng), False
        elif fault := die.fault(value):
            raise RollNeeded(die, self.made, fault)
        self.made.append((die, roll := Roll(die.name, value, typed)))
        return roll
