import datetime

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from campaign import limits
from campaign.forms.accounts import NewAccount
from campaign.models import Campaign, Entry, Event, Invitation, Member, User
from tests.game import PASSWORD, fresh, new_user


def invite(seat, role="player", **more):
    seat.do("invitations/new/", role=role, **more)
    return Invitation.objects.latest("id")


def sign_up(invitation, name):
    return Client().post(invitation.link, {"username": name, "password": PASSWORD})


def place(name):
    member = Member.current().get(user__username=name)
    return member.role, member.side


def test_one_link_lets_a_whole_group_make_accounts_and_join(game, client):
    invitation = invite(game, side=game.opposition)
    assert "Operation Seven Swords" in client.get(invitation.link).text

    for name in ("ada", "bo"):
        response = sign_up(invitation, name)
        assert response.url == game.base
        assert get_user(response.client).username == name
        assert place(name) == ("player", game.opposition)
    assert game.last_entry.actor_name == "bo"
    assert game.words()[-1] == "bo joins Opposition."


def test_someone_with_an_account_logs_in_and_joins_only_when_they_say_so(game, client):
    path = f"/join/{invite(game).code}/"
    new_user("ada")
    assert f"/accounts/login/?next={path}" in client.get(path).text
    arrived = client.post(f"/accounts/login/?next={path}", {"login": "ada", "password": PASSWORD})

    assert "Join as ada" in client.get(arrived.url).text
    assert client.get(game.base).status_code == 404
    client.post(path)
    assert place("ada") == ("player", game.party)


@pytest.mark.parametrize("asked", [{"role": "gm"}, {"single_use": True}])
def test_a_link_for_one_person_works_once(game, asked):
    invitation = invite(game, **asked)
    first = sign_up(invitation, "ada")

    assert sign_up(invitation, "bo").status_code == 404
    assert not User.objects.filter(username="bo").exists()
    assert first.client.post(invitation.link).url == game.base


def test_an_invitation_lasts_as_long_as_was_asked(game, monkeypatch):
    week, day, now = invite(game), invite(game, days=1), timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now + datetime.timedelta(days=1))
    assert (sign_up(day, "ada").status_code, sign_up(week, "bo").status_code) == (404, 302)
    monkeypatch.setattr(timezone, "now", lambda: now + datetime.timedelta(days=7))
    assert "no longer works" in sign_up(week, "cy").text


def test_a_withdrawn_invitation_is_dead_and_those_who_joined_stay(game):
    sign_up(invitation := invite(game), "ada")
    game.do(f"invitations/{invitation.pk}/withdraw/")

    assert sign_up(invitation, "bo").status_code == 404
    assert game.get(f"invitations/{invitation.pk}/").status_code == 404
    assert place("ada") == ("player", game.party)


def test_an_invitation_withdrawn_during_sign_up_leaves_no_account(game, monkeypatch):
    invitation, unsaved_user = invite(game), NewAccount.unsaved_user

    def just_too_late(form):
        game.do(f"invitations/{invitation.pk}/withdraw/")
        return unsaved_user(form)

    monkeypatch.setattr(NewAccount, "unsaved_user", just_too_late)
    assert sign_up(invitation, "ada").status_code == 404
    assert not User.objects.filter(username="ada").exists()


def test_a_deleted_campaign_takes_nobody(game):
    invitation = invite(game)
    Campaign.objects.update(deleted_at=timezone.now())
    assert sign_up(invitation, "ada").status_code == 404


def test_a_link_never_demotes_a_member_or_moves_them_to_another_side(game):
    player = game.join()
    for invitation in (invite(game, side=game.opposition, single_use=True), invite(game, "gm")):
        game.client.post(invitation.link)
        assert fresh(invitation).is_open
    player.client.post(Invitation.objects.get(role="player").link)

    assert (place("gm"), place("player")) == (("owner", game.party), ("player", game.party))


def test_a_co_gms_link_promotes_a_player(game):
    game.join().client.post(invite(game, "gm").link)
    assert place("player")[0] == "gm"


def test_a_co_gm_never_sees_a_co_gms_link(game):
    invitation, helper = invite(game, "gm"), game.join("helper", "gm")
    assert "a co-GM" not in helper.page("members/")
    assert helper.get(f"invitations/{invitation.pk}/").status_code == 404
    assert helper.post(f"invitations/{invitation.pk}/withdraw/").status_code == 404


def test_the_gm_gets_a_link_and_a_code_from_the_sites_address(game, settings):
    path = game.do("invitations/new/", role="player").url
    assert "only on this computer" in game.client.get(path).text

    settings.SITE_URL = "http://192.168.1.20:8000"
    page = game.client.get(path).text
    assert f'value="http://192.168.1.20:8000/join/{Invitation.objects.get().code}/"' in page
    assert 'QR code"><svg' in page
    assert "only on this computer" not in page


def test_invitations_are_logged_without_their_codes_and_cannot_be_undone(game):
    before = game.last_entry.pk
    sign_up(invitation := invite(game), "ada")
    game.do(f"invitations/{invitation.pk}/withdraw/")

    entries = Entry.objects.filter(pk__gt=before)
    assert [entry.undoable for entry in entries] == [False] * 3
    assert invitation.code not in repr([*entries.values(), *Event.objects.values()])


def test_an_open_invitation_does_not_keep_its_side_from_being_undone(game):
    game.do("sides/new/", name="Blue")
    added = game.last_entry
    invitation = invite(game, side=type(game.party).objects.latest("id"))
    game.undo(added)
    assert sign_up(invitation, "ada").status_code == 404


def test_bad_invitations_name_the_field(game, lead):
    bad = {"role": "owner", "side": lead.party, "days": 91}
    assert game.refused("invitations/new/", **bad).keys() == bad.keys()


def test_limits_are_stated(game, monkeypatch):
    monkeypatch.setattr(limits, "INVITATIONS", 1)
    monkeypatch.setattr(limits, "MEMBERS", 1)
    invitation = invite(game)

    assert "at most 1 open" in game.refused("invitations/new/", role="player")["__all__"]
    assert "at most 1 members" in sign_up(invitation, "ada").text
    assert not User.objects.filter(username="ada").exists()
    assert "at most 1 members" in game.outsider().client.post(invitation.link).text
