import re

import pytest
from django.test import Client

from campaign.models import Token
from tests.api.caller import Caller

PAGE = "/account/tokens/"


def make(seat, **fields):
    page = seat.client.post(PAGE, fields).content.decode()
    return re.search(r'id="secret"[^>]*>(\w+)<', page)[1]


def status(header):
    return Client().get("/api/v1/campaigns/", headers={"Authorization": header}).status_code


def test_a_token_is_shown_once_and_only_its_hash_is_kept(game):
    secret = make(game, name="Bot")

    assert status(f"Bearer {secret}") == status(f"Token {secret}") == 200
    assert secret not in game.client.get(PAGE).content.decode()
    assert secret not in repr(list(Token.objects.values()))


def test_reloading_the_page_makes_no_second_token(game):
    make(game, name="Bot")
    assert b"already have a token" in game.client.post(PAGE, {"name": "Bot"}).content
    assert Token.objects.count() == 1


def test_only_its_user_sees_or_revokes_a_token(game):
    secret, other = make(game, name="Tally"), game.join()
    revoke = f"{PAGE}{Token.objects.get().token_key}/revoke/"

    assert b"Tally" not in other.client.get(PAGE).content
    assert other.client.post(revoke).status_code == 404
    assert status(f"Bearer {secret}") == 200
    game.client.post(revoke)
    assert status(f"Bearer {secret}") == 401


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer wrong", "Token \xff\xfe", "Basic Z206"])
def test_a_caller_without_a_good_token_is_asked_for_one(game, header):
    assert status(header) == 401


def test_a_closed_account_loses_its_tokens(game, api):
    game.user.is_active = False
    game.user.save()
    api.get(expect=401)


def test_a_read_only_token_reads_and_does_not_write(game):
    reader = Caller(game, read_only=True)
    assert reader.get()["role"] == "owner"
    assert "read-only" in reader.refused("people/", 403, name="Ada")["detail"]
    reader.patch("", 403, name="Mine")


def test_a_session_needs_its_csrf_token_to_write(game, api):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(game.user)
    add = {"path": api.url("people/"), "data": {"name": "Ada"}, "content_type": "application/json"}

    assert browser.get(api.url("")).status_code == 200
    assert browser.post(**add).status_code == 403
    browser.get(PAGE)
    csrf = {"X-CSRFToken": browser.cookies["csrftoken"].value}
    assert browser.post(**add, headers=csrf).status_code == 201


def test_each_user_is_held_to_the_rate(game, api, settings):
    settings.API_RATE = "2/min"
    assert [api.client.get(api.url("")).status_code for _ in range(3)] == [200, 200, 429]
    assert 0 < int(api.client.get(api.url(""))["Retry-After"]) <= 60
    assert Caller(game.join()).get()["role"] == "player"


def test_a_read_writes_nothing(api, django_assert_num_queries):
    with django_assert_num_queries(2) as made:
        api.get()
    assert all(query["sql"].startswith("SELECT") for query in made.captured_queries)
