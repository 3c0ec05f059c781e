"""Nonsense in any field of any form, or in any address, is refused and never a server error."""

import pytest

from benchmarks.pages import browser, rolled_back
from benchmarks.routes import CAMPAIGN, Rows, routes
from benchmarks.world import World
from motorpool.campaign_urls import ALL_ACTIONS
from tests.motorpool.test_every_route import SMALL

pytestmark = pytest.mark.django_db

HUGE = "9" * 30
NONSENSE = [HUGE, "-1", "nan", "a\0b", "²", "9999-12-31", "[[1]]"]
QUERIES = ("page", "side", "q", "status", "who", "vehicle", "before", "topic", "days", "pen")


@pytest.fixture(params=["living_steel", "flying_lead"])
def world(request):
    return World(SMALL._replace(ruleset=request.param), seed=1)


def test_no_field_of_any_action_can_cause_a_server_error(world):
    gm, rows = browser(world.gm), Rows(world.gm)
    for action, form in ALL_ACTIONS.items():
        address, sound = rows.address(CAMPAIGN + action), rows.body(action)
        for nonsense in NONSENSE if form.base_fields else ():
            assert gm.get(address, dict.fromkeys(form.base_fields, nonsense)).status_code == 200
            for name in form.base_fields:
                with rolled_back():
                    answer = gm.post(address, sound | {name: nonsense})
                assert answer.status_code in (200, 302), (action, name, nonsense)


def test_nor_can_any_query_or_id(world):
    gm, rows = browser(world.gm), Rows(world.gm)
    for route in routes():
        if route.startswith("admin/") or not (address := rows.address(route)):
            continue
        for nonsense in NONSENSE:
            assert gm.get(address, dict.fromkeys(QUERIES, nonsense)).status_code < 500, route
        for converter in ("<int:pk>", "<int:campaign_id>"):
            if converter in route:
                address = rows.address(route.replace(converter, HUGE))
                assert {gm.get(address).status_code, gm.post(address).status_code} <= {404, 405}
