import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.models import Entry, Invitation, Member
from campaign.views.access import membership
from campaign.views.actions import changing_as
from tests.campaign.test_invitations import invite, sign_up
from tests.game import Game, Seat, fresh

DONE, NO, UNSEEN = 302, 403, 404
WHO = ("owner", "co-GM", "player", "rival", "another GM")

# Each action, and what each of WHO gets. Its target is a player on the party's side, or a co-GM.
TABLE = [
    ("invitations/new/", {"role": "player"}, (DONE, DONE, NO, NO, UNSEEN)),
    ("invitations/new/", {"role": "gm"}, (DONE, NO, NO, NO, UNSEEN)),
    ("invitations/{invitation}/withdraw/", {}, (DONE, DONE, UNSEEN, UNSEEN, UNSEEN)),
    ("members/{player}/edit/", {"role": "player"}, (DONE, DONE, NO, UNSEEN, UNSEEN)),
    ("members/{player}/edit/", {"role": "gm"}, (DONE, NO, NO, UNSEEN, UNSEEN)),
    ("members/{gm}/edit/", {"role": "player"}, (DONE, NO, NO, NO, UNSEEN)),
    ("members/{player}/remove/", {}, (DONE, DONE, NO, UNSEEN, UNSEEN)),
    ("members/{gm}/remove/", {}, (DONE, NO, NO, NO, UNSEEN)),
    ("members/{player}/hand-on/", {}, (DONE, NO, NO, UNSEEN, UNSEEN)),
    ("leave/", {}, (NO, DONE, DONE, DONE, UNSEEN)),
    ("links/new/", {}, (DONE, DONE, NO, NO, UNSEEN)),
    ("links/{link}/revoke/", {}, (DONE, DONE, UNSEEN, UNSEEN, UNSEEN)),
]


def seat_of(game, who):
    match who:
        case "owner":
            return game
        case "co-GM":
            return game.join("helper", "gm")
        case "player":
            return game.join()
        case "rival":
            return game.join("rival", side=game.opposition)
    return Seat(Game(gm="neighbour").user, game.campaign)


@pytest.mark.parametrize("who", WHO)
@pytest.mark.parametrize(("path", "data", "answers"), TABLE)
def test_one_table_decides_and_the_log_names_who_acted(game, path, data, answers, who):
    path = path.format(
        player=game.join("target").member.pk,
        gm=game.join("deputy", "gm").member.pk,
        invitation=invite(game).pk,
        link=game.do("links/new/").url.split("/")[-2],
    )
    seat, before = seat_of(game, who), game.last_entry
    members = list(Member.objects.values())

    status = seat.post(path, side=game.opposition, **data).status_code

    assert status == answers[WHO.index(who)]
    if status == DONE:
        assert game.last_entry.number == before.number + 1
        assert (game.last_entry.actor, game.last_entry.undoable) == (seat.user, False)
    else:
        assert (game.last_entry, list(Member.objects.values())) == (before, members)


def test_a_campaign_always_has_one_owner(game):
    own, heir = f"members/{game.member.pk}/", game.join("heir")
    assert "needs an owner" in game.refused(f"{own}remove/")["__all__"]
    assert "needs an owner" in game.refused(f"{own}edit/", role="gm", side=game.party)["__all__"]
    assert "already owns" in game.refused(f"{own}hand-on/")["__all__"]
    assert "role" in game.refused(f"members/{heir.member.pk}/edit/", role="owner", side=game.party)

    game.do(f"members/{heir.member.pk}/hand-on/")

    assert (fresh(game.member).role, fresh(heir.member).role) == ("gm", "owner")
    assert game.post(f"{own}hand-on/").status_code == 403
    game.do("leave/")
    assert game.get().status_code == 404


def test_a_request_that_waited_for_the_lock_has_the_rights_of_now(game):
    waiting = membership(game.user, game.id)
    game.do(f"members/{game.join().member.pk}/hand-on/")
    with changing_as(waiting):
        assert waiting.role == "gm"


def give(game, row, member):
    game.edit(f"{row.url.removeprefix(game.base)}edit/", player=member)


WAYS_OUT = {
    "leaves": lambda game, player: player.do("leave/"),
    "is removed": lambda game, player: game.do(f"members/{player.member.pk}/remove/"),
    "changes side": lambda game, player: game.edit(
        f"members/{player.member.pk}/edit/", side=game.opposition
    ),
    "becomes a GM": lambda game, player: game.edit(f"members/{player.member.pk}/edit/", role="gm"),
    "takes over": lambda game, player: game.do(f"members/{player.member.pk}/hand-on/"),
}


@pytest.mark.parametrize("way", WAYS_OUT)
def test_a_player_who_goes_loses_what_was_theirs_and_undo_does_not_return_it(game, way):
    player, other = game.join(), game.join("other")
    truck, ada, passed_on, kept = game.vehicle(), game.person(), game.vehicle(), game.vehicle()
    give(game, kept, other.member)
    for row in (truck, ada, passed_on):
        give(game, row, player.member)
    give(game, passed_on, other.member)
    passing_on = game.last_entry

    WAYS_OUT[way](game, player)
    assert [fresh(row).player for row in (truck, ada, passed_on)] == [None, None, other.member]

    game.undo(passing_on)
    assert (fresh(passed_on).player, fresh(kept).player) == (None, other.member)


def test_undo_still_returns_a_vehicle_to_a_player_who_stayed(game):
    player, truck = game.join(), game.vehicle()
    give(game, truck, player.member)
    give(game, truck, None)
    game.undo()
    assert fresh(truck).player == player.member


def test_someone_who_comes_back_starts_afresh(game):
    helper = game.join("helper", "gm")
    helper.do("leave/")
    helper.client.post(invite(game, side=game.opposition).link)
    member = fresh(helper.member)
    assert (member.active, member.role, member.side) == (True, "player", game.opposition)


def test_a_removed_player_is_out_at_once_and_their_link_is_dead(game):
    invitation, for_a_gm = invite(game), invite(game, "gm")
    client = sign_up(invitation, "ada").client
    seen = {"X-Seen": game.campaign.stamp}
    game.do(f"members/{Member.objects.latest('id').pk}/remove/")

    assert client.get(game.base, headers=seen).status_code == 404
    assert client.post(invitation.link).status_code == 404
    assert sign_up(invitation, "ada2").status_code == 404
    assert fresh(for_a_gm).is_open


def test_a_player_leaving_or_changing_side_leaves_the_groups_link_open(game):
    invitation, player = invite(game), game.join()
    WAYS_OUT["changes side"](game, player)
    player.do("leave/")
    assert fresh(invitation).is_open


def test_a_demoted_gm_cannot_use_the_links_that_they_have_seen(game):
    helper = game.join("helper", "gm")
    invite(helper, side=game.opposition), invite(game, "gm")
    game.edit(f"members/{helper.member.pk}/edit/", role="player")
    assert not Invitation.open_in(game.campaign).exists()


def test_a_form_left_open_does_not_put_back_an_old_role(game):
    path = f"members/{(member := game.join('helper', 'gm').member).pk}/edit/"
    game.edit(path, role="player")
    saw = {"initial-role": "gm", "initial-side": game.party}
    game.do(path, role="gm", side=game.opposition, **saw)
    assert (fresh(member).role, fresh(member).side) == ("player", game.opposition)


def test_saving_a_member_unchanged_logs_nothing(game):
    path, entries = f"members/{game.join().member.pk}/edit/", Entry.objects.count()
    game.edit(path)
    assert Entry.objects.count() == entries


def test_a_player_sees_the_gms_and_their_own_side_only(game):
    player = game.join()
    game.join("deputy", "gm", game.opposition), game.join("teammate")
    sign_up(invite(game, side=game.opposition), "rival")
    game.do(f"members/{game.join('turncoat', side=game.opposition).member.pk}/remove/")
    invite(game)

    page = player.page("members/")
    assert "deputy" in page
    assert "teammate" in page
    for secret in ("rival", "turncoat", "Opposition", "nvitation"):
        assert secret not in page + player.page("log/")
    assert "rival" in game.page("members/")


def test_the_members_page_makes_no_more_queries_as_it_grows(game, django_assert_num_queries):
    with CaptureQueriesContext(connection) as small:
        game.page("members/")
    usual = len(small)
    for n in range(5):
        game.join(f"player{n}"), invite(game)
    with django_assert_num_queries(usual):
        game.page("members/")


def test_a_gm_views_as_a_player_changes_nothing_and_comes_back(game):
    player = game.join()
    game.vehicle("Ambusher", hidden=True)
    game.page()  # takes the toast

    game.do("view-as/", member=player.member)
    page = game.page("vehicles/")
    assert "You see what player sees" in page
    assert "Ambusher" not in page
    assert game.post("leave/").status_code == 403
    assert fresh(player.member).active

    game.do("view-as/")
    assert "Ambusher" in game.page("vehicles/")


def test_only_a_gm_views_as_and_only_a_player_of_their_own_campaign(game, lead):
    player, stranger = game.join(), lead.join("stranger")
    assert player.post("view-as/", member=game.join("other").member).status_code == 403
    assert game.outsider().post("view-as/", member=player.member).status_code == 404
    assert game.get("view-as/", member=player.member.pk).status_code == 405
    for bad in (stranger.member, game.member, "x", "²", "9" * 5000):
        assert game.post("view-as/", member=bad).status_code == 404
