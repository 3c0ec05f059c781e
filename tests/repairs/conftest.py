import pytest

from campaign.dice import Roll


@pytest.fixture
def rolls(monkeypatch):
    """The site's Success Rolls all pass, but for each job's first ones if the test lists them."""
    first = []

    def roll(job):
        return Roll("roll", first[job.rolls] if job.rolls < len(first) else 3, typed=False)

    monkeypatch.setattr("repairs.actions.in_play.real_dice", lambda seed: roll)
    return first
