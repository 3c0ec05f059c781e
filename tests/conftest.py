import pytest

from tests.game import Game

from tests.browser import chromium, new_page, page  # noqa: F401  isort: skip


@pytest.fixture
def game(db):
    """A Living Steel campaign, from its GM's seat."""
    return Game()


@pytest.fixture
def lead(db):
    """A Flying Lead campaign, likewise."""
    return Game("flying_lead")
