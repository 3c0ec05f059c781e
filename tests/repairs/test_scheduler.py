"""Properties of the scheduler, over workshops of every kind."""

import copy
from collections import Counter, defaultdict

from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.dice import Roll
from repairs.rules import forecast, model
from repairs.rules.model import Delivery, Work, Worker
from repairs.rules.parts import SPARES, part_key, parts_for
from repairs.rules.scheduler import Shop
from repairs.rules.tables import JOBS, Part
from tests.game import START, day
from tests.repairs.reference import Reference

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
randoms = st.randoms(use_true_random=True)

DAYS = 45
SYSTEMS = (1, 2)
PARTS = [SPARES, *(part_key(part, s) for part in ("critical", "replacement") for s in SYSTEMS)]


def a_job(rng, number, workers, plain):
    row = rng.choice(JOBS.default_rows)
    if not plain and rng.random() < 0.2:  # a GM's own table
        row = row | {"hours": rng.randint(1, 9), **{part: rng.randint(0, 2) for part in Part}}
    system = rng.choice(SYSTEMS)
    job = Work(
        id=number,
        number=number,
        kind=row["job"] if row["job"] in ("rig", "strip") else "repair",
        vehicle=rng.randint(1, 3),
        system=system,
        hours=row["hours"],
        hours_left=row["hours"],
        odds=row["odds"],
        needs=parts_for(system, [(part, row[part]) for part in Part]),
    )
    if not plain:
        job.held, job.away = rng.random() < 0.1, rng.random() < 0.1
        job.odds = job.odds and job.odds + rng.choice([-2, 0, 2])
        if rng.random() < 0.25:
            job.pinned = rng.randint(1, len(workers) + 1)  # the last is dead
        if rng.random() < 0.2:
            job.begun, job.hours_left = True, rng.choice([0, 1, job.hours])
            job.technician = job.pinned or rng.randint(1, len(workers) + 1)
    return job


def a_shop(rng, *, plain=False):
    """`plain`: the default settings, a technician, and nothing held back by the GM."""
    workers = [
        Worker(
            id=number,
            number=number,
            skill=rng.choice([0, 1, 2, 4] + [None] * (not plain)),
            hours=rng.choice([3, 8, 8, 12]),
            hours_used=rng.choice([0, 0, 2, 12]),
            back_on=rng.choice([None, None, day(rng.randint(1, 20))]),
        )
        for number in range(1, rng.randint(plain, 4) + 1)
    ]
    return Shop(
        START,
        [a_job(rng, number, workers, plain) for number in range(1, rng.randint(1, 12) + 1)],
        workers,
        {part: rng.randint(0, 3) for part in rng.sample(PARTS, rng.randint(0, 4))},
        [
            Delivery(day(rng.randint(1, 20)), rng.choice(PARTS), rng.randint(1, 2), pk)
            for pk in range(rng.randint(0, 3))
        ],
        auto_order=plain or rng.random() < 0.6,
        shifts=[],
    )


def some_dice(rng):
    real = forecast.real_dice(str(rng.random()))
    return real if rng.random() < 0.8 else lambda job: None


def run(shop, last, dice):
    while (date := shop.next_news) and date <= last:
        shop.run_day(date, dice)
    return shop


def reloaded(shop, today):
    """As the next request would find it, with nothing remembered between days."""
    jobs = [job for job in shop.jobs if job.open]
    kept = (shop.workers, shop.stock, shop.orders, shop.auto_order, shop.happened, shop.shifts)
    return Shop(today, jobs, *kept)


def told(news):
    match news:
        case model.Delivery():
            return news.date, "arrived", news.part, news.quantity
        case model.Ordered():
            return news.date, "ordered", news.delivery.part, news.delivery.quantity
        case model.Recovered():
            return news.date, "recovered", news.worker.id
        case model.Rolled():
            return news.date, "rolled", news.job.id, news.roll.value, news.failed
        case model.Blocked():
            return news.date, "blocked", news.job.id, news.wait
        case model.RollWanted():
            return news.date, "roll wanted", news.job.id
    return news.date, type(news).__name__.lower(), news.job.id


def state(shop):
    progress = ("id", "hours_left", "technician", "begun", "rolls", "last_skill", "blocked")
    return {
        "jobs": [
            (*(getattr(job, name) for name in progress), dict(job.reserved))
            for job in shop.jobs
            if job.open
        ],
        "workers": [(w.id, w.hours_used, w.back_on) for w in shop.workers],
        "stock": {part: quantity for part, quantity in shop.stock.items() if quantity},
        "orders": shop.orders,
    }


def history(shop):
    shifts = [(s.date, s.job.id, s.technician, s.hours) for s in shop.shifts]
    return [told(news) for news in shop.happened], shifts


@seeded
@given(randoms)
def test_the_shortcuts_agree_with_doing_every_step_every_day(rng):
    shop, dice = a_shop(rng), some_dice(rng)
    reference = Reference(copy.deepcopy(shop), dice)
    for number in range(1, DAYS):
        run(shop, day(number), dice)
        reference.run_day()
        assert state(shop) == state(reference)
    assert history(shop) == (reference.news, reference.shifts)


@seeded
@given(randoms, st.sets(st.integers(1, DAYS)) | st.just(range(1, DAYS)))
def test_time_slices_evenly(rng, stops):
    sliced, dice = a_shop(rng), some_dice(rng)
    whole = run(copy.deepcopy(sliced), day(DAYS), dice)
    for stop in sorted({*stops, DAYS}):
        sliced = reloaded(run(sliced, day(stop), dice), day(stop))
    assert (state(sliced), history(sliced)) == (state(whole), history(whole))


@seeded
@given(randoms)
def test_stock_is_conserved_and_never_promised_twice(rng):
    shop, dice = a_shop(rng), some_dice(rng)
    expected = Counter(shop.stock)
    for order in shop.orders:
        expected[order.part] += order.quantity
    for number in range(1, DAYS):
        run(shop, day(number), dice)
        free = Counter(shop.stock)
        for job in shop.jobs:
            free.subtract(dict(job.reserved))
        assert min(free.values(), default=0) >= 0

    for news in shop.happened:
        match news:
            case model.Ordered():
                expected[news.delivery.part] += news.delivery.quantity
            case model.Rolled():
                expected.subtract(dict(news.ruined))
            case model.Finished():
                expected.subtract(dict(news.spent))
                expected["replacement", news.job.system] += news.job.kind == "strip"
                assert sum(dict(news.spent).values()) == sum(dict(news.job.needs).values())
    for order in shop.orders:
        expected[order.part] -= order.quantity
    assert Counter(shop.stock) == expected


@seeded
@given(randoms)
def test_hours_are_conserved_and_nobody_works_more_than_they_have(rng):
    shop = a_shop(rng)
    jobs, owed = list(shop.jobs), {job.id: job.hours_left for job in shop.jobs}
    workers = {worker.id: copy.copy(worker) for worker in shop.workers}
    run(shop, day(DAYS), some_dice(rng))

    worked = defaultdict(int)
    for shift in shop.shifts:
        owed[shift.job.id] -= shift.hours
        worked[workers[shift.technician], shift.date] += shift.hours
    for news in shop.happened:
        if isinstance(news, model.Rolled) and news.failed:
            owed[news.job.id] += news.job.hours_again
    assert owed == {job.id: job.hours_left for job in jobs}
    for (worker, date), hours in worked.items():
        assert hours <= worker.hours - worker.hours_used * (date == day(1))
        assert date >= (worker.back_on or START)


@seeded
@given(randoms)
def test_with_default_settings_and_a_technician_every_job_ends(rng):
    shop = run(a_shop(rng, plain=True), day(3660), forecast.real_dice(str(rng.random())))
    assert not any(job.open for job in shop.jobs)
    assert shop.next_news is None


@seeded
@given(randoms)
def test_the_best_case_is_what_happens_when_every_roll_passes(rng):
    shop = a_shop(rng)
    untouched = copy.deepcopy(state(shop))
    promised = forecast.finishes(forecast.if_every_roll_passes(shop, DAYS))
    assert state(shop) == untouched

    reference = Reference(shop, lambda job: Roll("roll", 3, typed=False))
    for _ in range(DAYS):
        reference.run_day()
    assert promised == {pk: date for date, what, pk, *_ in reference.news if what == "finished"}
