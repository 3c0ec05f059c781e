import pytest
from django.test import Client

from campaign.models import Campaign, Ruleset
from repairs.models import Job
from tests.game import new_user
from vehicles.models import Design, Vehicle

pytestmark = pytest.mark.django_db


@pytest.fixture
def gm():
    client = Client()
    client.force_login(new_user("gm"))
    return client


@pytest.mark.parametrize("ruleset", Ruleset.values)
def test_a_sample_has_damage_and_repairs_under_way(gm, ruleset):
    page = gm.post("/campaigns/sample/", {"ruleset": ruleset}, follow=True)
    assert b"In need of repair" in page.content
    assert Vehicle.objects.filter(removed=False).count() == 6
    assert Job.objects.filter(state="open", begun=True).count() >= 1
    for path in ("vehicles/", "people/", "workshop/", "log/", "battles/", "vehicles/print/"):
        assert gm.get(Campaign.objects.get().url + path).status_code == 200


def test_a_sample_does_not_depend_on_the_library(gm):
    Design.library().update(removed=True)
    gm.post("/campaigns/sample/", {"ruleset": "living_steel"})
    assert Vehicle.objects.filter(name="Old Faithful").exists()


def test_a_sample_asked_for_twice_by_one_click_is_made_once(gm):
    for _ in range(2):
        gm.post("/campaigns/sample/", {"ruleset": "flying_lead", "key": "one click"})
    assert Campaign.objects.count() == 1
