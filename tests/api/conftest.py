import pytest

from campaign.api.access import Throttle
from tests.api.caller import Caller


@pytest.fixture(autouse=True)
def _no_calls_counted():
    Throttle.cache.clear()


@pytest.fixture
def api(game):
    """The GM of `game`, calling with a token."""
    return Caller(game)
