import datetime
import re
from concurrent.futures import ThreadPoolExecutor
from io import StringIO
from threading import Barrier

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client

from campaign.accounts import owner_link, reset_link
from campaign.forms.accounts import NewAccount
from campaign.models import User
from motorpool.hosting.server import greeting
from tests.game import PASSWORD, fresh, new_user

pytestmark = pytest.mark.django_db

LOG_IN = "/accounts/login/"
NEW_PASSWORD = "quite another phrase"


def log_in(name, password=PASSWORD, **request):
    """In a new browser. Returns the errors shown, if any."""
    response = Client().post(LOG_IN, {"login": name, "password": password}, **request)
    return "" if response.status_code == 302 else response.context["form"].errors.as_text()


def logged_in(user):
    client = Client()
    client.force_login(user)
    return client


def owner():
    return logged_in(User.objects.create_superuser("boss", password=PASSWORD))


def reset_by(link):
    """Returns who is then logged in."""
    client = Client()
    if (opened := client.get(link)).status_code == 302:
        client.post(opened.url, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})
    else:
        assert "no longer works" in opened.text
    return get_user(client)


def command(*words):
    call_command(*words, stdout=(out := StringIO()))
    return out.getvalue().strip()


def test_the_owner_link_creates_the_owner_and_logs_them_in(client, settings):
    link = owner_link()
    assert link.startswith(f"{settings.SITE_URL}/welcome/")
    assert link == command("owner-link")
    assert link in greeting()
    assert "no owner yet" in client.get(LOG_IN).text

    assert client.post(link, {"username": "boss", "password": PASSWORD}).url == "/"

    user = get_user(client)
    assert (user.username, user.is_superuser, user.is_staff) == ("boss", True, True)
    assert owner_link() is None
    assert "welcome" not in greeting()
    with pytest.raises(CommandError, match="has an owner"):
        command("owner-link")


def test_a_used_owner_link_stays_dead_even_if_the_owner_goes(client):
    link = owner_link()
    Client().post(link, {"username": "boss", "password": PASSWORD})
    User.objects.update(is_superuser=False)

    assert owner_link() != link
    assert client.post(link, {"username": "late", "password": PASSWORD}).status_code == 404
    assert User.objects.count() == 1


def test_only_the_printed_link_makes_an_owner_and_only_while_there_is_none(client):
    assert client.get("/welcome/None/").status_code == 404
    link = owner_link()
    assert client.get(f"{link[:-1]}0/").status_code == 404
    owner()
    assert client.get(link).status_code == 404


@pytest.mark.django_db(transaction=True)
def test_of_two_who_open_the_owner_link_at_once_one_gets_an_account(monkeypatch):
    link, both_checked, unsaved_user = owner_link(), Barrier(2), NewAccount.unsaved_user

    def in_step(form):
        both_checked.wait(20)
        return unsaved_user(form)

    def claim(name):
        try:
            return Client().post(link, {"username": name, "password": PASSWORD}).status_code
        finally:
            connection.close()

    monkeypatch.setattr(NewAccount, "unsaved_user", in_step)
    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(claim, ["first", "second"])) == [200, 302]
    assert User.objects.get().is_superuser


@pytest.mark.parametrize(
    ("username", "password", "field", "why"),
    [
        ("rosamund", "x7!kq", "password", "too short"),
        ("rosamund", "password1", "password", "too common"),
        ("rosamund", "73619204856", "password", "numeric"),
        ("rosamund", "rosamund1", "password", "similar"),
        ("TAKEN", PASSWORD, "username", "already has"),
        ("<b>rosa</b>", PASSWORD, "username", "valid username"),
        ("r" * 41, PASSWORD, "username", "at most 40"),
    ],
)
def test_a_bad_new_account_is_refused_and_keeps_the_link(client, username, password, field, why):
    new_user("taken")
    response = client.post(link := owner_link(), {"username": username, "password": password})

    assert why in response.context["form"].errors[field][0]
    assert User.objects.count() == 1
    assert client.get(link).status_code == 200


def test_sign_up_is_closed_unless_the_operator_opens_it(client, settings):
    details = {"username": "ada", "password": PASSWORD, "is_superuser": "on"}
    assert client.post("/accounts/signup/", details).status_code == 403
    assert "/accounts/signup/" not in client.get(LOG_IN).text
    assert not User.objects.exists()

    settings.OPEN_SIGNUP = True
    assert "/accounts/signup/" in client.get(LOG_IN).text
    client.post("/accounts/signup/", details)
    assert (get_user(client).username, get_user(client).is_superuser) == ("ada", False)


def test_sign_ups_are_limited(client, settings):
    settings.OPEN_SIGNUP = True
    answers = [client.post("/accounts/signup/").status_code for _ in range(21)]
    assert answers == [200] * 20 + [429]


def test_log_in_ignores_the_case_of_a_username():
    new_user("Ada")
    assert log_in("aDA") == ""


def test_someone_switched_off_is_told_so(client):
    User.objects.create_user("ada", password=PASSWORD, is_active=False)
    response = client.post(LOG_IN, {"login": "ada", "password": PASSWORD}, follow=True)
    assert "switched off" in response.text
    assert get_user(client).is_anonymous


def test_five_wrong_passwords_lock_that_account_only():
    new_user("ada"), new_user("bo")
    for _ in range(5):
        assert "do not match" in log_in("ada", "wrong")
    assert "Too many" in log_in("ada")
    assert log_in("bo") == ""


@pytest.mark.parametrize(("proxies", "others_get_in"), [(1, True), (0, False)])
def test_limits_count_by_the_address_that_a_trusted_proxy_gives(settings, proxies, others_get_in):
    def via(addresses):
        return {"headers": {"X-Forwarded-For": addresses}}

    settings.ALLAUTH_TRUSTED_PROXY_COUNT = proxies
    new_user("ada")
    for n in range(10):
        log_in(f"nobody{n}", **via(f"198.51.100.{n}, 192.0.2.1"))

    assert "Too many" in log_in("ada", **via("198.51.100.99, 192.0.2.1"))
    assert (log_in("ada", **via("192.0.2.2")) == "") is others_get_in


def test_the_admin_has_no_log_in_form_of_its_own(client):
    owner()
    guess = {"username": "boss", "password": PASSWORD}
    assert client.post("/admin/login/", guess).url == f"{LOG_IN}?next=/admin/"
    assert get_user(client).is_anonymous

    volunteer = logged_in(User.objects.create_user("keyer", is_staff=True))
    assert volunteer.post("/admin/login/", guess).url == "/admin/"
    assert get_user(volunteer).username == "keyer"
    assert logged_in(new_user("ada")).get("/admin/", follow=True).status_code == 403


def test_changing_a_password_logs_out_other_devices():
    user = new_user("ada")
    here, there = logged_in(user), logged_in(user)
    change = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}

    assert here.post("/accounts/password/change/", change).url == "/account/"
    assert (get_user(here), get_user(there).is_anonymous) == (user, True)
    assert log_in("ada", NEW_PASSWORD) == ""


def test_changing_an_address_takes_the_password():
    client = logged_in(user := new_user("ada"))
    refused = client.post("/account/email/", {"email": "ada@example.org", "password": "wrong"})
    assert "not your password" in refused.text
    assert fresh(user).email == ""

    client.post("/account/email/", {"email": "Ada@Example.org", "password": PASSWORD})
    assert fresh(user).email == "ada@example.org"


def test_with_mail_a_reset_link_goes_to_the_current_address_only(client, settings, mailoutbox):
    settings.MAIL_ENABLED, settings.SITE_URL = True, "http://motorpool.example.org"
    user = User.objects.create_user("ada", "old@example.org", PASSWORD)
    client.post("/accounts/password/reset/", {"email": "old@example.org"})
    logged_in(user).post("/account/email/", {"email": "new@example.org", "password": PASSWORD})

    for address in ("old@example.org", "NEW@example.org"):
        sent = client.post("/accounts/password/reset/", {"email": address}, follow=True)
        assert "If an account has that address" in sent.text

    assert [mail.to for mail in mailoutbox] == [["old@example.org"], ["new@example.org"]]
    old, new = (re.search(r"http://motorpool.example.org(\S+)", m.body)[1] for m in mailoutbox)
    assert reset_by(old).is_anonymous
    assert reset_by(new) == user


def test_mail_that_cannot_be_sent_is_logged_for_the_operator(client, settings, monkeypatch, caplog):
    def refuse(*args):
        raise ConnectionRefusedError("no mail server")

    monkeypatch.setattr("django.core.mail.backends.locmem.EmailBackend.send_messages", refuse)
    settings.MAIL_ENABLED = True
    User.objects.create_user("ada", "ada@example.org", PASSWORD)

    assert client.post("/accounts/password/reset/", {"email": "ada@example.org"}).status_code == 302
    assert "no mail server" in caplog.text


def test_without_mail_the_page_says_to_ask_the_owner(client, mailoutbox):
    User.objects.create_user("ada", "ada@example.org", PASSWORD)
    response = client.post("/accounts/password/reset/", {"email": "ada@example.org"})
    assert "Ask the site's owner" in response.text
    assert mailoutbox == []


def test_the_owner_makes_a_reset_link_that_works_once():
    user = new_user("ada")
    link = owner().post("/account/reset-links/", {"username": "Ada"}).context["link"]

    assert reset_by(link) == user
    assert reset_by(link).is_anonymous
    assert log_in("ada", NEW_PASSWORD) == ""


def test_a_volunteer_can_make_no_reset_link():
    owner()
    volunteer = logged_in(User.objects.create_user("keyer", is_staff=True))
    assert volunteer.post("/account/reset-links/", {"username": "boss"}).status_code == 403
    assert "reset-links" not in volunteer.get("/account/").text


def test_the_command_prints_a_reset_link():
    user = new_user("ada")
    assert reset_by(command("reset-link", "ada")) == user
    with pytest.raises(CommandError, match="Nobody has the username bo"):
        command("reset-link", "bo")


def test_a_reset_link_lasts_three_days(monkeypatch):
    link = reset_link(new_user("ada"))
    later = PasswordResetTokenGenerator()._now() + datetime.timedelta(days=3, minutes=1)
    monkeypatch.setattr(PasswordResetTokenGenerator, "_now", lambda self: later)
    assert reset_by(link).is_anonymous


@pytest.mark.parametrize(
    "path",
    [
        "/account/",
        "/account/email/",
        "/account/reset-links/",
        "/accounts/logout/",
        "/accounts/password/change/",
    ],
)
def test_account_pages_are_in_the_theme_and_need_a_log_in(client, path):
    assert "theme." in owner().get(path).text
    assert client.get(path).url.startswith(LOG_IN)


@pytest.mark.parametrize("path", ["email/", "confirm-email/", "reauthenticate/", "login/code/"])
def test_the_rest_of_allauth_is_not_routed(path):
    assert owner().get(f"/accounts/{path}").status_code == 404
