import re

import pytest
from django.utils import timezone

from campaign.models import Campaign, Entry, Event
from vehicles.models import SecretLink


def share(game, **what):
    return SecretLink.objects.get(pk=game.do("links/new/", **what).url.split("/")[-2])


def test_a_vehicles_link_shows_it_to_a_stranger_and_leads_nowhere_else(game, client):
    truck, other = game.vehicle(), game.vehicle("Mabel")
    game.person("Ada", vehicle=truck)
    game.damage(truck)
    game.settings(players_run_workshop=True)
    link = share(game, vehicle=truck)

    page = client.get(link.link).text
    assert all(words in page for words in ("Bessie", "Steering lost", "Ada"))
    assert "Mabel" not in page
    assert "/campaigns/" not in page
    assert client.get(f"{link.path}{other.pk}/").status_code == 404
    assert client.post(link.path).status_code == 405


def test_a_rosters_link_shows_what_a_player_of_that_side_sees(game, lead, client):
    truck = game.vehicle("MARK")
    game.do(f"log/{game.last_entry.pk}/hide/", hidden=True)
    unseen = [game.vehicle("MARK", hidden=True), game.vehicle("MARK", side=game.opposition)]
    game.person("MARK", vehicle=truck, hidden=True)
    game.edit(f"vehicles/{truck.pk}/edit/", name="Bessie")
    game.do(f"log/{game.last_entry.pk}/hide/", hidden=True)
    game.edit(f"vehicles/{truck.pk}/edit/", gm_notes="MARK", notes="Pulls to the left")
    link = share(game, side=game.party)

    roster = client.get(link.path, {"side": game.opposition.pk}).text
    [path] = re.findall(rf'href="({link.path}\d+/)"', roster)
    sheet = client.get(path).text
    assert "Pulls to the left" in sheet
    assert "MARK" not in roster + sheet
    assert "/campaigns/" not in roster + sheet
    for pk in (*(vehicle.pk for vehicle in unseen), lead.vehicle().pk, 0, 10**30):
        assert client.get(f"{link.path}{pk}/").status_code == 404


def test_a_gm_who_opens_a_link_sees_what_a_stranger_does(game, client):
    link = share(game, vehicle=game.vehicle())
    game.page()  # takes the toasts
    assert game.client.get(link.path).text == client.get(link.path).text


@pytest.mark.parametrize("what", ["hidden", "removed", "captured"])
def test_a_vehicles_link_dies_when_its_side_could_no_longer_see_it(game, client, what):
    link = share(game, vehicle=(truck := game.vehicle()))
    seen = {"X-Seen": game.campaign.stamp}
    if what == "removed":
        game.do(f"vehicles/{truck.pk}/remove/")
    else:
        change = {"hidden": True} if what == "hidden" else {"side": game.opposition}
        game.edit(f"vehicles/{truck.pk}/edit/", **change)

    assert client.get(link.path, headers=seen).status_code == 404
    assert client.get(link.path).text == client.get("/shared/unknown/").text
    assert "Not working" in game.page("links/")


def test_a_revoked_link_is_dead_for_good(game, client):
    link = share(game)
    game.do(f"links/{link.pk}/revoke/")

    assert "cannot be undone" in game.refused(f"log/{game.last_entry.pk}/undo/")["__all__"]
    assert share(game).secret != link.secret
    assert client.get(link.path, headers={"X-Seen": game.campaign.stamp}).status_code == 404
    assert link.secret not in repr([*Entry.objects.values(), *Event.objects.values()])


def test_a_link_goes_with_its_campaign_and_with_an_undone_vehicle(game, client):
    truck, added = game.vehicle(), game.last_entry
    to_truck, to_roster = share(game, vehicle=truck), share(game)
    game.undo(added)
    assert [client.get(link.path).status_code for link in (to_truck, to_roster)] == [404, 200]
    Campaign.objects.update(deleted_at=timezone.now())
    assert client.get(to_roster.path).status_code == 404


def test_each_thing_has_one_link_and_a_copy_has_its_own(game):
    truck = game.vehicle(side=game.opposition)
    link = share(game, vehicle=truck, side=game.party)
    assert link.side == game.opposition
    assert share(game, vehicle=truck) == link
    assert share(game, vehicle=game.vehicle(side=game.opposition)) != link


def test_a_hidden_vehicle_or_anothers_cannot_be_shared(game, lead):
    assert "is hidden" in game.refused("links/new/", vehicle=game.vehicle(hidden=True))["vehicle"]
    assert "no such vehicle" in game.refused("links/new/", vehicle=lead.vehicle())["vehicle"]


def test_the_form_starts_from_the_vehicle_or_side_in_its_address(game):
    for name, row in {"vehicle": game.vehicle(), "side": game.opposition}.items():
        assert f'"{row.pk}" selected>{row}' in game.page("links/new/", **{name: row.pk})


def test_only_gms_see_the_links(game):
    link, player = share(game), game.join()
    assert link.link in game.page(f"links/{link.pk}/")
    assert [player.get(path).status_code for path in ("links/", f"links/{link.pk}/")] == [403, 403]
    assert "secret link" not in player.page("log/")


def test_a_link_is_kept_from_search_engines_caches_and_other_sites(game, client):
    for path in (share(game).path, "/shared/unknown/"):
        response = client.get(path)
        assert response["Referrer-Policy"] == "no-referrer"
        assert response["Cache-Control"] == "no-store"
        assert "noindex" in response["X-Robots-Tag"]
        assert not response.cookies


def test_an_open_link_polls_with_one_query_until_there_is_news(
    game, client, django_assert_num_queries
):
    link = share(game, vehicle=(truck := game.vehicle()))
    seen = {"X-Seen": game.campaign.stamp}
    with django_assert_num_queries(1):
        assert client.get(link.path, headers=seen).status_code == 204
    game.damage(truck)
    assert "Steering lost" in client.get(link.path, headers=seen).text


def test_names_stay_text(game, client):
    link = share(game, vehicle=game.vehicle('<b x="1">🚚'))
    pages = [game.page(p) for p in ("links/", f"links/{link.pk}/", f"links/{link.pk}/revoke/")]
    for page in (*pages, client.get(link.path).text):
        assert "&lt;b x=&quot;1&quot;&gt;🚚" in page
        assert "<b x=" not in page
