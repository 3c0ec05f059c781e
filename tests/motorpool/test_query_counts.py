"""A page asks the database a fixed number of times, however large the campaign."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks.pages import browser
from benchmarks.routes import Rows, routes, short
from benchmarks.world import Size, World
from repairs.tasks import make_forecast

pytestmark = pytest.mark.django_db

LARGER = Size("larger", vehicles=50, people=100, technicians=6, jobs=40, entries=20, in_battle=20)

# Just after a write, and once the forecast is stored.
MOST = {
    "C/": (17, 15),
    "C/vehicles/": (12, 10),
    "C/vehicles/#/": (13, 11),
    "C/battles/#/": (10, 10),
    "C/workshop/": (15, 15),
    "C/log/": (7, 7),
}
ANY_OTHER = 20


def counts(world, member):
    client, rows, found = browser(member), Rows(world.gm), {}
    for route in routes():
        if "C/" in short(route) and (address := rows.address(route)):
            with CaptureQueriesContext(connection) as queries:
                answer = client.get(address, rows.query(route))
            if answer.status_code == 200:
                found[short(route)] = len(queries)
    return found


@pytest.mark.parametrize("who", ["gm", "player"])
def test_no_page_or_call_asks_once_for_each_row(who):
    world = World(LARGER, seed=1)
    stale = counts(world, getattr(world, who))
    make_forecast(world.id)
    stored = counts(world, getattr(world, who))
    assert len(stale) > 30
    for route, asked in stale.items():
        most = MOST.get(route, (ANY_OTHER, ANY_OTHER))
        assert asked <= most[0] and stored[route] <= most[1], (route, asked, stored[route])


def test_a_poll_with_no_news_asks_once_more_than_a_view_that_does_nothing(
    game, django_assert_num_queries
):
    seen = {"X-Seen": game.campaign.stamp}
    with django_assert_num_queries(3):
        assert game.client.get(game.base, headers=seen).status_code == 204
    game.vehicle()
    assert game.client.get(game.base, headers=seen).status_code == 200
