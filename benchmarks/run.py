import logging
import re
import statistics
from collections.abc import Iterator, Sequence

from django.core.management import call_command
from django.test import Client

from benchmarks import serve, work
from benchmarks.pages import Pages
from benchmarks.timing import Case, Result, measure
from benchmarks.world import BUSY, FLEET, LEAD, TENFOLD, USUAL, World
from campaign.models import User

GROWTH = 12  # times the time and memory, for ten times the data
AT_TEN_TIMES = {
    "Archive": 1_500,
    "Restore": 4_000,
    "Import vehicles": 1_500,
    "Import people": 1_500,
}
FLYING_LEADS_OWN = re.compile(r"hits/|activate|state/|odds|battles/#/$|vehicles/$|vehicles/#/$")
A_FLEETS_PAGES = re.compile(r"GET C/(vehicles/(#/)?|workshop/)?( once forecast)?$|hits/$")


def run(seed: int, parts: Sequence[str], only: str) -> None:
    logging.disable(logging.WARNING)
    call_command("migrate", verbosity=0)
    yardstick = Client()
    yardstick.force_login(User.objects.create_user("yardstick"))
    results = [
        measure(case, yardstick) for case in _cases(seed, parts) if re.search(only, case.name)
    ]
    notes = list(_growth(results))
    if "odds" in parts:
        theirs, ours = (measure(case, yardstick) for case in work.odds())
        ours.target = theirs.y / 10
        results += [theirs, ours]
    y_ms = statistics.median(result.ms / result.y for result in results)
    _print(results)
    print(f"\nSeed {seed}. Y is {y_ms:.2f} ms.", *notes, sep="\n", flush=True)
    if "serve" in parts:
        print(*serve.under_load(seed, y_ms), sep="\n")


def _cases(seed: int, parts: Sequence[str]) -> Iterator[Case]:
    for part, size in (("usual", USUAL), ("tenfold", TENFOLD)):
        if part in parts:
            world = World(size, seed)
            yield from work.keeping(world)
            yield from work.importing(world, 10 * size.vehicles, seed)
            yield from work.starting(world)
            yield from work.clock(world)
            yield work.forecast(world, None)
            yield from Pages(world).cases()
    if "lead" in parts:
        yield from (c for c in Pages(World(LEAD, seed)).cases() if FLYING_LEADS_OWN.search(c.name))
    if "busy" in parts:
        world = World(BUSY, seed)
        yield work.forecast(world, 150)
        yield from (case for case in Pages(world).cases() if "workshop" in case.name)
    if "fleet" in parts:
        world = World(FLEET, seed)
        yield work.a_year(world)
        yield work.forecast(world, None)
        for case in Pages(world).cases():
            if A_FLEETS_PAGES.search(case.name):
                case.target = None
                yield case
    if "sweep" in parts:
        yield from work.sweep()


def _growth(results: list[Result]) -> Iterator[str]:
    """Hold each case at ten times the size to twelve times its usual figures."""
    usual = {result.name: result for result in results if result.size == USUAL.name}
    pairs = [(usual.get(big.name), big) for big in results if big.size == TENFOLD.name]
    for small, big in pairs:
        big.target = AT_TEN_TIMES.get(big.name) or (round(small.y * GROWTH) if small else None)
    for what, figure in (("time", "y"), ("memory", "peak_mb")):
        grown = [(getattr(big, figure) / getattr(s, figure), big.name) for s, big in pairs if s]
        if grown:
            yield "On ten times the data, {0} grows most for {2}: {1:.1f} times.".format(
                what, *max(grown)
            )


def _print(results: list[Result]) -> None:
    print(
        f"{'':52}{'size':20}{'ms':>8}{'Y':>8}{'target':>8}{'gap':>6}{'queries':>8}{'KB':>7}{'MB':>7}"
    )
    for r in sorted(results, key=lambda result: -result.gap):
        against = f"{r.target:8.5g}{r.gap:6.2f}" if r.target else " " * 14
        print(
            f"{r.name:52}{r.size:20}{r.ms:8.1f}{r.y:8.1f}{against}"
            f"{r.queries:8}{r.kb:7.0f}{r.peak_mb:7.1f}  {r.note}".rstrip()
        )
    aimed = [result for result in results if result.target]
    print(f"\n{sum(result.gap <= 1 for result in aimed)} of {len(aimed)} cases meet their targets.")
