"""A case for each task, import, export and archive."""

import datetime
import json
import random
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

import icepool
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from benchmarks.pages import browser, rolled_back
from benchmarks.timing import Case
from benchmarks.world import World
from campaign.models import Campaign
from combat.rules.living_steel import Shot, Target
from combat.rules.odds import LivingSteelOdds
from combat.rules.tables import loss_chance
from motorpool import tasks
from motorpool.actions import deletion
from motorpool.news import digest
from repairs.rules.tables import LEVELS
from repairs.tasks import make_forecast, run_clock
from vehicles.library import starter_designs
from vehicles.models import Design
from vehicles.queries.designs import spec
from vehicles.rules.design import LIVING_STEEL, SystemSpec, to_json

NEW_CAMPAIGN = {"name": "New", "ruleset": LIVING_STEEL, "date": "2349-03-01", "starter": True}


def keeping(world: World) -> Iterator[Case]:
    """Targets are a tenth of those for ten times the size."""
    gm, size, api = browser(world.gm), world.size.name, f"/api/v1/campaigns/{world.id}/"
    yield Case("Archive", size, partial(gm.get, f"{api}archive/"), 150)
    document = gm.get(f"{api}archive/").getvalue()
    restore = partial(gm.post, "/api/v1/campaigns/restore/", document, "application/json")
    yield Case("Restore", size, restore, 400, rolled_back)
    for extension in ("csv", "xlsx"):
        query = {"kind": "people", "type": extension}
        export = partial(gm.get, f"{api}spreadsheets/export/", query)
        yield Case(f"Export people as {extension}", size, export)


def importing(world: World, rows: int, seed: int) -> Iterator[Case]:
    gm, rng = browser(world.gm), random.Random(seed)
    designs = [design.name for design in Design.listed_for(world.gm)]
    files = {
        "vehicles": ["Name,Design", *(f"New {n},{rng.choice(designs)}" for n in range(rows))],
        "people": ["Name,Repair skill", *(f"New {n},{rng.randint(0, 6)}" for n in range(rows))],
    }

    def send(kind: str) -> object:
        file = SimpleUploadedFile(f"{kind}.csv", "\n".join(files[kind]).encode())
        return gm.post(f"/api/v1/campaigns/{world.id}/spreadsheets/import/", {"file": file})

    for kind in files:
        yield Case(f"Import {kind}", world.size.name, partial(send, kind), 150, rolled_back)


def clock(world: World) -> Iterator[Case]:
    campaign, size = Campaign.objects.filter(pk=world.id), world.size.name

    @contextmanager
    def a_week_due() -> Iterator[None]:
        with rolled_back():
            due = timezone.now() - datetime.timedelta(7)
            campaign.update(clock_due=due, clock_until=world.campaign.in_days(7))
            yield

    yield Case("Task: catch up a week", size, partial(run_clock, world.id), None, a_week_due)
    news = partial(digest.news, world.side, world.campaign.version - 20, world.campaign.version)
    today = world.campaign
    yield Case("Task: word a digest", size, lambda: digest.message(today, world.side, news()), None)

    @contextmanager
    def deleted() -> Iterator[None]:
        with rolled_back():
            campaign.update(deleted_at=timezone.now() - datetime.timedelta(31))
            yield

    yield Case("Task: purge a campaign", size, partial(deletion.purge, world.id), None, deleted)


def forecast(world: World, target: float | None) -> Case:
    @contextmanager
    def wanted() -> Iterator[None]:
        Campaign.objects.filter(pk=world.id).update(forecast_due=True)
        yield

    return Case(
        "Task: likely dates", world.size.name, partial(make_forecast, world.id), target, wanted
    )


def a_year(world: World) -> Case:
    body = {"days": 365, "from_date": str(world.campaign.date)}
    address = f"/api/v1/campaigns/{world.id}/advance/"
    advance = partial(browser(world.gm).post, address, body, "application/json")
    return Case("Advance a year", world.size.name, advance, 1_000, rolled_back)


def sweep() -> Iterator[Case]:
    with rolled_back():
        Campaign.objects.update(forecast_due=False)
        date, later = datetime.date(2349, 3, 1), timezone.now() + datetime.timedelta(1)
        Campaign.objects.bulk_create(
            Campaign(
                name="Idle", ruleset=LIVING_STEEL, date=date, clock_due=later if n % 2 else None
            )
            for n in range(10_000)
        )
        for due, task in tasks.DUE:
            yield Case(f"Sweep for {task.name.rpartition('.')[2]}", "10,000 campaigns", due, 1)


def odds() -> tuple[Case, Case]:
    """Each system's losses after 20 rounds: by icepool, and by us."""
    design = max(starter_designs(LIVING_STEEL), key=lambda design: len(design.systems))

    def ours() -> object:
        found = LivingSteelOdds(Shot(0, penetrates=True, rounds=20), Target(design), {})
        return [found.system_losses(system) for system in design.systems]

    def theirs() -> object:
        return [_by_icepool(system) for system in design.systems]

    name = "Odds of losses after 20 rounds"
    return Case(f"{name}, by icepool", "", theirs, None), Case(name, "", ours, None)


def _by_icepool(system: SystemSpec) -> object:
    sixths: Any = (3 @ icepool.d6 + system.damage_number).map(partial(loss_chance, {}), star=False)
    share = system.high - system.low + 1
    chance: Any = icepool.Die([sixths, 0], times=[share, 100 - share])

    @cache
    def one_round(lost: int) -> object:
        return lost + chance.map(lambda n: (len(system.functions) - lost) @ (icepool.d6 <= n))

    return icepool.Die([0]).map(one_round, star=False, repeat=20)


def starting(world: World) -> Iterator[Case]:
    """The writes that are not actions within a campaign."""
    gm, size, api = browser(world.gm), world.size.name, f"/api/v1/campaigns/{world.id}/"
    design = Design.listed_for(world.gm)[0]
    figures = to_json(spec(design.pk))
    calls = {
        "New campaign": ("POST", "/api/v1/campaigns/", NEW_CAMPAIGN),
        "Sample campaign": ("POST", "/api/v1/campaigns/sample/", {"ruleset": LIVING_STEEL}),
        "New design": ("POST", f"{api}designs/", figures),
        "Edit a design": ("PATCH", f"{api}designs/{design.pk}/", figures | {"target_size": 1}),
        "Edit a table": ("PUT", f"{api}tables/levels/", {"rows": LEVELS.default_rows}),
    }
    for name, (method, address, body) in calls.items():
        send = partial(gm.generic, method, address, json.dumps(body), "application/json")
        yield Case(name, size, send, 15, rolled_back)
