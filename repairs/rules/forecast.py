"""Running a copy of the workshop forward, with dice that give no real roll away."""

import datetime
import math
import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import product
from typing import NamedTuple

from campaign import limits
from campaign.dice import Roll
from repairs.rules.model import SUCCESS_ROLL, Finished, Shift, Work
from repairs.rules.scheduler import Roller, Shop

LIKELY = 0.8  # four times in five
RUNS = 40
FEWEST_RUNS = 5
WORK_CAP = 20_000  # jobs simulated, over all runs
LIKELY_HORIZON = 730  # days

Finishes = Mapping[int, datetime.date]  # by job id
_PASS = Roll(SUCCESS_ROLL.name, -1000, typed=False)  # passes even where no real roll could
_THROWS = sorted(
    Roll(SUCCESS_ROLL.name, sum(dice), typed=False) for dice in product(range(1, 7), repeat=3)
)


class Goal(NamedTuple):
    """Met when each need is: a need lists the jobs, any one of which will do."""

    needs: Sequence[Sequence[int]]

    def date(self, finishes: Finishes) -> datetime.date | None:
        dates = []
        for jobs in self.needs:
            if not (met := [finishes[job] for job in jobs if job in finishes]):
                return None
            dates.append(min(met))
        return max(dates, default=None)


def real_dice(seed: str) -> Roller:
    """A job's nth roll is always the same, however time is sliced."""

    def roll(job: Work) -> Roll:
        rng = random.Random(f"{seed}:{job.number}:{job.rolls}")
        return Roll(SUCCESS_ROLL.name, SUCCESS_ROLL.throw(rng), typed=False)

    return roll


@cache
def chance(target: int) -> float:
    """Of 3d6 coming out at or under the target."""
    return sum(throw.value <= target for throw in _THROWS) / len(_THROWS)


def if_every_roll_passes(
    shop: Shop, days: int = limits.DAYS, shifts: list[Shift] | None = None
) -> Shop:
    return _run(shop, lambda job: _PASS, days, shifts)


def finishes(shop: Shop) -> dict[int, datetime.date]:
    return {news.job.id: news.date for news in shop.happened if type(news) is Finished}


def trials(shop: Shop) -> Iterator[Finishes]:
    """Seeded by job and roll, so that a date holds steady as days pass and other jobs change."""
    runs = max(FEWEST_RUNS, min(RUNS, WORK_CAP // (len(shop.jobs) or 1)))
    throws = cache(partial(_spread_throws, runs))
    for run in range(runs):
        yield finishes(_run(shop, partial(_trial_roll, throws, run), LIKELY_HORIZON, None))


def likely(goal: Goal, runs: Iterable[Finishes]) -> datetime.date | None:
    """The date by which the goal is met in four runs out of five."""
    dates = sorted(goal.date(run) or datetime.date.max for run in runs)
    date = dates[math.ceil(LIKELY * len(dates)) - 1]
    return None if date == datetime.date.max else date


def _trial_roll(throws: Callable[[int, int], list[Roll]], run: int, job: Work) -> Roll:
    return throws(job.number, job.rolls)[run]


def _spread_throws(runs: int, number: int, rolls: int) -> list[Roll]:
    """One roll's value in each run: spread evenly over 3d6, so that few runs give true odds."""
    rng = random.Random(f"forecast:{number}:{rolls}")
    offset = rng.random()
    throws = [_THROWS[int((run + offset) * len(_THROWS) / runs)] for run in range(runs)]
    rng.shuffle(throws)
    return throws


def _run(shop: Shop, roller: Roller, days: int, shifts: list[Shift] | None) -> Shop:
    future = Shop(
        shop.today,
        [job.copy() for job in shop.jobs if job.open],
        [replace(worker) for worker in shop.workers],
        dict(shop.stock),
        list(shop.orders),
        shop.auto_order,
        shifts=shifts,
    )
    last = shop.today + datetime.timedelta(days)
    while (date := future.next_news) and date <= last:
        future.run_day(date, roller)
    return future
