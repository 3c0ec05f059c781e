import datetime

import pytest
from django.utils import timezone

from campaign.models import Campaign
from motorpool import tasks
from motorpool.actions import deletion
from motorpool.archive.dump import dump
from motorpool.models import Webhook
from repairs.tasks import make_forecast
from tests.game import new_user
from tests.motorpool import rich
from tests.motorpool.restored import every_row
from tests.motorpool.sweeping import sweep

pytestmark = pytest.mark.django_db


def delete(game, days_ago=0):
    game.do("delete/", name=game.campaign.name)
    then = timezone.now() - datetime.timedelta(days_ago)
    Campaign.objects.filter(pk=game.id).update(deleted_at=then)


def test_deleting_asks_for_the_name(game):
    assert "type “Operation Seven Swords”" in game.refused("delete/", name="Operation")["name"]
    assert 'value="Operation' not in game.page("delete/", name="Operation Seven Swords")
    assert game.do("delete/", name=" operation seven  swords").url == "/"


def test_only_the_owner_deletes(game):
    seats = [game.join("co", "gm"), game.join("player"), game.outsider()]
    assert [s.post("delete/", name=game.campaign.name).status_code for s in seats] == [
        403,
        403,
        404,
    ]
    assert game.campaign.deleted_at is None


def test_deleted_campaign_is_closed_to_everyone_and_its_clock_stops(game):
    player = game.join()
    game.do("clock/start/", pace=1, days=7)
    delete(game)
    assert not game.campaign.clock_running
    for seat in (game, player):
        assert seat.get("").status_code == seat.get("archive/download/").status_code == 404
    assert "Seven Swords" not in player.client.get("/").text


def test_owner_brings_it_back_from_the_home_page(game):
    player = game.join()
    game.vehicle()
    delete(game, days_ago=29)
    sweep()
    assert f"{game.base}bring-back/" in game.client.get("/").text
    for _ in range(2):
        assert game.post("bring-back/").url == game.base
    assert "Bessie" in player.page("vehicles/")
    assert game.words()[-2:] == [
        f"Operation Seven Swords is {w}." for w in ("deleted", "brought back")
    ]
    assert "Deleted campaigns" not in game.client.get("/").text


def test_nobody_else_brings_it_back(game):
    seats = [game.join("co", "gm"), game.join("player"), game.outsider()]
    delete(game)
    assert {seat.post("bring-back/").status_code for seat in seats} == {404}
    assert game.get("bring-back/").status_code == 405


def test_after_thirty_days_it_cannot_come_back(game):
    delete(game, days_ago=30)
    assert game.post("bring-back/").status_code == 404
    assert "bring-back" not in game.client.get("/").text


@pytest.mark.parametrize("build", [rich.living_steel, rich.flying_lead])
def test_sweep_purges_every_row_of_it_and_no_other(game, build, monkeypatch):
    monkeypatch.setattr(deletion, "BATCH", 50)
    game.damage(game.vehicle())
    new_user("player")
    sweep()
    before = every_row(), dump(game.id)

    doomed = build()
    vehicle = doomed.vehicle("Given")
    doomed.edit(f"vehicles/{vehicle.pk}/edit/", player=doomed.join("player").member)
    Webhook.objects.create(campaign_id=doomed.id, side=doomed.party, address="unused", told=0)
    make_forecast(doomed.id)
    delete(doomed, days_ago=30)
    for _ in range((every_row() - before[0]).total() // deletion.BATCH + 1):
        sweep()
    assert (every_row(), dump(game.id)) == before


def test_late_or_repeated_purge_does_no_harm(game):
    before = every_row()
    for campaign_id in (game.id, game.id + 1):
        tasks.purge_campaign(campaign_id)
    assert every_row() == before
    assert game.get("").status_code == 200
