"""A case for every page, form, action, API call and admin list."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from json import dumps
from secrets import token_hex
from typing import Any
from urllib.parse import urlencode

from django.contrib import admin
from django.db import transaction
from django.test import Client
from django.urls import reverse

from benchmarks.routes import Rows, routes, short
from benchmarks.timing import Case
from benchmarks.world import World
from campaign import events
from campaign.log.undo import undo
from campaign.models import Entry, Member
from motorpool.campaign_urls import ALL_ACTIONS
from repairs.tasks import make_forecast

# In Y, at usual size. Any other page or call: 15. None: it has a case of its own in work.py.
TARGETS = {
    "GET C/": 8,
    "GET C/vehicles/#/": 8,
    "GET C/log/": 10,
    "GET C/battles/#/": 20,
    "GET C/workshop/": 25,
    "POST C/vehicles/#/hits/": 9,
    "POST api/v1/C/vehicles/#/hits/": 9,
}
# What has to happen before an action can.
FIRST = {
    "clock/start/": ["sessions/#/close/"],
    "clock/resume/": ["sessions/#/close/", "clock/stop/"],
    "clock/stop/": ["sessions/#/close/"],
    "sessions/new/": ["sessions/#/close/"],
    "jobs/#/hours/": ["edit/"],
    "jobs/#/roll/": ["edit/", "jobs/#/level/", "jobs/#/hours/"],
    "jobs/#/reopen/": ["jobs/#/cancel/"],
    "vehicles/#/in/": ["vehicles/#/out/"],
    "vehicles/#/fill-seats/": ["people/#/remove/"],
    "vehicles/#/seats/": ["people/#/remove/"],
    "sides/#/webhook/test/": ["sides/#/webhook/"],
}
FLYING_LEADS_ONLY = ("vehicles/#/activate/", "vehicles/#/state/")
ELSEWHERE = re.compile(r"^admin/|^nothing/|archive/download|api/v1/C/archive|export")
PLAYERS_PAGES = ("", "C/", "C/vehicles/", "C/vehicles/#/", "C/workshop/", "C/log/", "C/battles/#/")
WITH_DATES = ("C/", "C/vehicles/", "C/vehicles/#/")


def browser(member: Member) -> Client:
    client = Client()
    client.force_login(member.user)
    return client


@contextmanager
def rolled_back() -> Iterator[None]:
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Pages:
    def __init__(self, world: World) -> None:
        self.world, self.gm, self.player = world, browser(world.gm), browser(world.player)
        base = world.campaign.url
        self.rows = Rows(world.gm)
        self.gm.post(f"{base}vehicles/{world.vehicles[-1].pk}/hits/", self.rows.shot)
        self.addresses = {
            short(route): address
            for route in routes()
            if (address := self.rows.address(route)) and not ELSEWHERE.search(short(route))
        }

    def cases(self) -> Iterator[Case]:
        for route, address in self.addresses.items():
            get = partial(self.gm.get, address, self.rows.query(route), headers=self._how(route))
            if get().status_code == 200:
                yield self._case(f"GET {route}", get, self._after_a_write)
        for route in PLAYERS_PAGES:
            get = partial(self.player.get, self.addresses[route])
            yield self._case(f"GET {route}", get, self._after_a_write, " as a player")
        for route in WITH_DATES:
            get = partial(self.gm.get, self.addresses[route])
            yield self._case(f"GET {route}", get, self._once_forecast, " once forecast")
        for query in ({"vehicle": self.rows.by_step["vehicles"].pk}, {"topic": "casualties"}):
            get = partial(self.gm.get, self.addresses["C/log/"], query)
            yield self._case("GET C/log/", get, self._after_a_write, f" by {next(iter(query))}")
        yield self._poll()
        yield from self._actions()
        yield from self._admin_lists()

    def _how(self, route: str) -> dict[str, str]:
        """Forms open in a dialog."""
        in_dialog = route.removeprefix("C/") in map(short, ALL_ACTIONS)
        return {"HX-Request": "true"} if in_dialog else {}

    def _case(self, name: str, run: Any, around: Any, how: str = "") -> Case:
        return Case(name + how, self.world.size.name, run, TARGETS.get(name, 15), around)

    def _poll(self) -> Case:
        seen: dict[str, str] = {}

        @contextmanager
        def up_to_date() -> Iterator[None]:
            seen["X-Seen"] = self.world.campaign.stamp
            yield

        poll = partial(self.player.get, self.addresses["C/vehicles/#/"], headers=seen)
        return Case("A poll with no news", self.world.size.name, poll, 1.5, up_to_date)

    def _actions(self) -> Iterator[Case]:
        for action in map(short, ALL_ACTIONS):
            route, body = f"C/{action}", self.rows.body(action)
            if action in FLYING_LEADS_ONLY and not self.rows.campaign.flying_lead:
                continue
            # A hit is committed, to count the disk. The others must leave the campaign as it was.
            around: Any = partial(self._set_up, action)
            if action == "vehicles/#/hits/":
                around, body = self._then_undone, body | self._destroying()
            client = self.player if action == "leave/" else self.gm
            yield self._case(f"POST {route}", partial(self._post, client, action, body), around)
            call = "api/v1/" + re.sub(r"\b(new|edit)/$", "", route)
            method = "PATCH" if route.endswith("/edit/") else "POST"
            send = getattr(client, method.lower())
            json = partial(send, self.addresses[call], body, content_type="application/json")
            yield self._case(f"{method} {call}", json, around)

    @contextmanager
    def _set_up(self, action: str) -> Iterator[None]:
        with rolled_back():
            for earlier in FIRST.get(action, ()):
                self._post(self.gm, earlier, self.rows.body(earlier))
            yield

    def _destroying(self) -> dict[str, Any]:
        """So that the hit is recorded with a loss and a job."""
        if self.rows.campaign.flying_lead:
            return {"ap": 2 * self.rows.by_step["designs"].armour - 4, "dice": {"damage": 4}}
        return {"aim": self.rows.whole.name, "dice": {"damage": 12}}

    def _post(self, client: Client, action: str, body: dict[str, Any]) -> Any:
        address, headers = self.addresses[f"C/{action}"], {"HX-Request": "true"}
        typed = {k: dumps(v) if isinstance(v, dict) else v for k, v in body.items()}
        form = urlencode(typed | {"key": token_hex(8)}, doseq=True)
        return client.post(address, form, "application/x-www-form-urlencoded", headers=headers)

    def _admin_lists(self) -> Iterator[Case]:
        for model in admin.site._registry:
            name = f"{model._meta.app_label}_{model._meta.model_name}"
            get = partial(self.gm.get, reverse(f"admin:{name}_changelist"))
            yield self._case(
                f"Admin list of {model._meta.verbose_name_plural}", get, self._after_a_write
            )

    @contextmanager
    def _after_a_write(self) -> Iterator[None]:
        """So that no stored forecast flatters the page."""
        with self.world.changing() as change:
            change.log(events.SETTINGS_EDITED, what="The campaign", fields=["nothing"])
        yield

    @contextmanager
    def _once_forecast(self) -> Iterator[None]:
        make_forecast(self.world.id)
        yield

    @contextmanager
    def _then_undone(self) -> Iterator[None]:
        version = self.world.campaign.version
        yield
        for entry in Entry.objects.filter(campaign=self.world.id, number__gt=version):
            with self.world.changing() as change:
                undo(change, entry)
