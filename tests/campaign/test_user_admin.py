import pytest
from django.contrib.auth.models import Group, Permission

from campaign.models import User
from tests.game import PASSWORD, fresh, new_user

USERS = "/admin/campaign/user/"


@pytest.fixture
def group(db):
    return Group.objects.create(name="Typists")


def test_the_owner_makes_a_volunteer_in_one_form(admin_client, client, group):
    details = {"username": "keyer", "password1": PASSWORD, "password2": PASSWORD}
    admin_client.post(f"{USERS}add/", details | {"groups": [group.pk]})

    keyer = User.objects.get(username="keyer")
    assert (list(keyer.groups.all()), keyer.is_superuser) == ([group], False)
    client.post("/accounts/login/", {"login": "keyer", "password": PASSWORD})
    assert client.get("/admin/").status_code == 200
    assert "Typists</td>" in admin_client.get(USERS).text


def test_putting_a_player_in_a_group_opens_the_admin_to_them(admin_client, group):
    user = new_user("ada")
    assert "reset-links/?username=ada" in admin_client.get(f"{USERS}{user.pk}/change/").text
    details = {"username": "ada", "email": "Ada@Example.org", "is_active": "on"}
    admin_client.post(f"{USERS}{user.pk}/change/", details | {"groups": [group.pk]})
    assert (fresh(user).is_staff, fresh(user).email) == (True, "ada@example.org")


def test_usernames_differ_by_more_than_case(admin_client):
    new_user("ada")
    response = admin_client.post(f"{USERS}{new_user('bo').pk}/change/", {"username": "ADA"})
    assert "already has that username" in response.text


def test_no_grant_lets_a_volunteer_at_users_or_groups(client, admin_user, group):
    group.permissions.set(Permission.objects.all())
    volunteer = User.objects.create_user("keyer", is_staff=True)
    volunteer.groups.add(group)
    client.force_login(volunteer)

    for path in (USERS, f"{USERS}add/", f"{USERS}{admin_user.pk}/password/", "/admin/auth/group/"):
        assert client.get(path).status_code == 403, path


def test_the_owner_cannot_lock_themselves_out(admin_client, admin_user):
    admin_client.post(f"{USERS}{admin_user.pk}/change/", {"username": "boss"})
    assert admin_client.post(f"{USERS}{admin_user.pk}/delete/", {"post": "yes"}).status_code == 403
    ticked = {"action": "delete_selected", "_selected_action": [admin_user.pk], "post": "yes"}
    admin_client.post(USERS, ticked)

    owner = fresh(admin_user)
    assert owner.username == "boss"
    assert owner.is_active and owner.is_staff and owner.is_superuser
