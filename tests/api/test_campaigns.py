"""Joining, keeping and setting up a campaign."""

import json
from urllib.parse import urlsplit

from campaign.api import parsing
from campaign.models import Campaign
from combat.actions.tables import set_library_table
from tests.api.busy import keep_busy
from tests.api.caller import Caller

# Never contacted: only the sweep delivers, and none runs here.
WEBHOOK = "https://discord.com/api/webhooks/1234567890/" + "secret" * 8


def test_an_invitation_makes_a_member_once(game, api):
    code = api.create("invitations/", role="player")["code"]
    newcomer = Caller(game.outsider())
    newcomer.get(expect=404)

    joined = newcomer.post(f"/invitations/{code}/accept/")
    assert (joined["id"], joined["role"]) == (game.id, "player")
    assert newcomer.post(f"/invitations/{code}/accept/") == joined
    newcomer.refused("/invitations/unknown/accept/", 404)
    newcomer.get("invitations/", 403)
    newcomer.post("leave/")
    newcomer.get(expect=404)


def test_a_read_only_token_cannot_read_its_way_to_writing(game, api):
    pk = api.create("invitations/", role="gm")["id"]
    reader = Caller(game, read_only=True)
    reader.get("invitations/", 403)
    reader.get(f"invitations/{pk}/", 403)


def test_a_secret_link_works_until_it_is_revoked(game, api, client):
    made = api.create("links/", vehicle=game.vehicle())
    path = urlsplit(made["link"]).path
    assert b"Bessie" in client.get(path).content
    assert api.list("links/") == [made]
    api.post(f"links/{made['id']}/revoke/")
    assert client.get(path).status_code == 404


def test_an_archive_restores_as_a_new_campaign_whatever_its_size(game, api, monkeypatch):
    keep_busy(game)
    archive = api.get("archive/")
    monkeypatch.setattr(parsing, "BODY", 10)

    by_session = game.client.post("/api/v1/campaigns/restore/", archive, "application/json")
    first, again = (api.send("POST", "/campaigns/restore/", archive, key="k") for _ in range(2))

    assert (by_session.status_code, first.status_code, again.json()) == (201, 201, first.json())
    assert Campaign.objects.count() == 3
    assert api.get(f"/campaigns/{first.json()['id']}/archive/")["vehicles"] == archive["vehicles"]
    assert list(api.refused("/campaigns/restore/", name="No archive")) == ["archive"]
    Caller(game.join()).get("archive/", 403)


def test_a_deleted_campaign_is_gone_until_it_is_brought_back(game, api):
    assert list(api.refused("delete/")) == ["name"]
    api.post("delete/", name=game.campaign.name)
    assert api.list("/campaigns/") == []
    [deleted] = api.list("/campaigns/deleted/")

    back = f"/campaigns/deleted/{deleted['id']}/bring-back/"
    Caller(game.outsider()).refused(back, 404)
    assert api.post(back) == api.get()


def test_a_sample_comes_with_damage(api):
    sample = api.create("/campaigns/sample/", ruleset="flying_lead")
    assert sample == api.get(f"/campaigns/{sample['id']}/")
    assert api.list(f"/campaigns/{sample['id']}/jobs/")


def test_a_webhooks_address_is_never_told(game, api):
    answer = api.send("POST", f"sides/{game.party.pk}/webhook/", {"address": WEBHOOK}, key="k")
    [webhook] = api.list("webhooks/")
    assert (webhook["side"], webhook["waiting"]) == (game.party.pk, True)
    assert "secret" not in json.dumps([webhook, answer.json(), game.last_entry.answer])


def test_a_table_takes_the_gms_own_rows_and_can_be_reset(game, api):
    [table] = [one for one in api.list("tables/") if "9E" in one["title"]]
    path, hits = f"tables/{table['key']}/", f"vehicles/{game.vehicle().pk}/hits/"
    assert table["source"] == "stand-in"

    gap = api.send("PUT", path, {"rows": table["rows"][::2]})
    assert (gap.status_code, list(gap.json())) == (400, ["rows"])
    own = api.send("PUT", path, {"rows": [{"low": None, "high": None, "level": "MIN"}]})
    assert own.json()["source"] == "own"
    hit = api.create(hits, projectile="he", pen=30, dice={"damage": 18})
    assert hit["result"]["damage_level"] == "MIN"
    assert api.post(f"{path}reset/") == table


def test_a_designs_losses_follow_an_edit_or_must_be_placed(game, api):
    path, vehicle = f"designs/{game.design.pk}/", game.damage(game.vehicle()).vehicle_id
    systems = api.patch(path, page="12")["systems"]
    systems[0]["name"] = "Cab"
    api.patch(path, systems=systems)
    lost = {"system": "Cab", "function": "Steering"}
    assert api.get(f"vehicles/{vehicle}/")["functions_lost"] == [lost]

    systems[0]["functions"][1]["name"] = "Tiller"
    assert "Cab: Steering" in api.patch(path, 400, systems=systems)["placements"][0]
    to = {"system": "Cab", "function": "Tiller"}
    assert api.patch(path, systems=systems, placements=[lost | {"to": to}])["page"] == "12"
    assert api.get(f"vehicles/{vehicle}/")["functions_lost"] == [to]


def test_designs_and_tables_are_copied_from_the_library(game, api):
    [car] = api.list("library/designs/", name="Ground Car")
    api.post("designs/from-library/", designs=[car["id"]])
    assert len(api.list("designs/", name="Ground Car")) == 2

    table = next(one for one in api.list("tables/") if "9E" in one["title"])
    path, rows = (
        f"tables/{table['key']}/from-library/",
        [{"low": None, "high": None, "level": "MIN"}],
    )
    assert "no figures" in api.refused(path)["detail"]
    set_library_table("living_steel", table["key"], rows)
    assert api.post(path)["rows"] == rows
