"""Every address of the site and the API, as every kind of visitor."""

import re

import pytest
from django.contrib.auth.models import Group
from django.test import Client
from django.urls import resolve

from benchmarks.pages import rolled_back
from benchmarks.routes import Rows, routes, short
from benchmarks.world import Size, World
from campaign.models import Campaign, Member, Side, User
from tests.game import Game, new_user
from vehicles.models import Person, Vehicle

pytestmark = pytest.mark.django_db

SMALL = Size("small", vehicles=4, people=8, technicians=2, jobs=3, entries=2, in_battle=4)

GMS = {"owner", "co-GM"}
ON_THE_SIDE = GMS | {"their player", "team-mate", "mechanic"}
MEMBERS = ON_THE_SIDE | {"rival"}
USERS = MEMBERS | {"outsider", "volunteer", "site owner"}
EVERYONE = USERS | {"anonymous"}

# "C/" is a campaign, and "#" an id. An API call is expected to follow the page or form of the
# same address: its POST to a list is the form "new/", and its PATCH the form "edit/".
EXPECTED = [
    (
        EVERYONE,
        """accounts/login/ accounts/logout/ accounts/inactive/
        accounts/password/reset/ accounts/password/reset/done/ join/<slug:code>/ health/
        shared/<slug:secret>/ shared/<slug:secret>/#/ api/v1/schema/ api/v1/docs/""",
    ),
    (
        USERS,
        """/ campaigns/new/ campaigns/sample/ restore/ account/ account/email/ account/tokens/
        accounts/signup/ admin/login/ admin/password_change/
        accounts/password/change/ accounts/password/set/ api/v1/campaigns/ api/v1/campaigns/sample/
        api/v1/campaigns/restore/ api/v1/campaigns/deleted/
        api/v1/invitations/<slug:code>/accept/""",
    ),
    (
        MEMBERS,
        """C/ C/vehicles/ C/vehicles/print/ C/people/ C/battles/ C/workshop/ C/sessions/ C/log/
        C/members/ C/sides/ C/jobs/ C/stock/ C/orders/ C/systems/ C/sessions/#/
        C/sessions/since-last-time/ C/view-as/ C/bring-back/""",
    ),
    (MEMBERS - {"owner"}, "C/leave/"),
    (
        ON_THE_SIDE,
        """C/vehicles/#/ C/vehicles/#/print/ C/people/#/ C/battles/#/ C/battles/#/report/ C/jobs/#/
        C/sides/#/ C/sides/#/plan/ C/stock/#/ C/orders/#/ C/log/#/ C/systems/#/ C/members/#/""",
    ),
    (GMS | {"their player"}, "C/vehicles/#/edit/ C/people/#/edit/"),
    (
        GMS | {"mechanic"},
        """C/vehicles/#/strip/ C/losses/#/rig/ C/jobs/#/hold/ C/jobs/#/move/ C/jobs/#/pin/
        C/jobs/#/donor/ C/orders/new/ C/orders/#/cancel/ C/sides/#/order-missing/""",
    ),
    (
        GMS,
        """C/edit/ C/settings/ C/archive/ C/archive/download/ C/news/ C/webhooks/#/
        C/sides/new/ C/sides/#/edit/ C/sides/#/webhook/ C/sides/#/webhook/test/
        C/sides/#/webhook/remove/ C/invitations/new/ C/invitations/#/ C/invitations/#/withdraw/
        C/members/#/edit/ C/members/#/remove/ C/links/ C/links/new/ C/links/#/ C/links/#/revoke/
        C/log/#/undo/ C/log/#/hide/ C/log/#/put-right/
        C/vehicles/new/ C/vehicles/#/copy/ C/vehicles/#/remove/ C/vehicles/#/fate/
        C/vehicles/#/design/ C/vehicles/#/seats/ C/vehicles/#/fill-seats/ C/vehicles/#/losses/
        C/vehicles/#/hits/ C/vehicles/#/hits/again/ C/vehicles/#/odds/ C/vehicles/#/out/
        C/vehicles/#/in/ C/vehicles/#/activate/ C/vehicles/#/state/
        C/people/new/ C/people/#/seat/ C/people/#/aboard/ C/people/#/health/ C/people/#/remove/
        C/questions/#/ C/questions/#/answer/ C/losses/#/clear/ C/losses/#/verdict/
        C/battles/new/ C/battles/#/join/ C/battles/#/edit/ C/battles/#/end/
        C/weapons/#/ C/weapons/new/ C/weapons/#/remove/ C/weapons/from-library/
        C/jobs/#/cancel/ C/jobs/#/reopen/ C/jobs/#/level/ C/jobs/#/finish/ C/jobs/#/hours/
        C/jobs/#/roll/ C/stock/set/ C/advance/ C/advance/preview/ C/clock/start/ C/clock/resume/
        C/clock/stop/ C/sessions/new/ C/sessions/#/close/ C/sessions/#/edit/
        C/designs/ C/designs/new/ C/designs/#/ C/designs/#/edit/ C/designs/#/copy/
        C/designs/#/remove/ C/designs/from-library/ C/designs/#/from-library/
        C/tables/ C/tables/<slug:key>/ C/tables/<slug:key>/reset/
        C/tables/<slug:key>/from-library/ C/library/designs/ C/library/designs/#/ C/library/weapons/
        C/library/weapons/#/ C/invitations/ C/webhooks/ C/spreadsheets/export/
        C/spreadsheets/import/ C/spreadsheets/ C/spreadsheets/<slug:kind>.<slug:extension>""",
    ),
    ({"owner"}, "C/delete/ C/members/#/hand-on/"),
    (
        {"volunteer", "site owner"},
        """library/ library/designs/ library/designs/new/ library/designs/#/ library/designs/#/copy/
        library/designs/#/remove/ library/weapons/ library/weapons/#/remove/ library/tables/
        library/spreadsheets/ library/spreadsheets/<slug:kind>.<slug:extension>""",
    ),
    ({"site owner"}, "account/reset-links/"),
    # Each needs a secret, or a deleted campaign, that these visitors do not have.
    (
        set(),
        """welcome/<slug:secret>/ account/tokens/<slug:key>/revoke/
        api/v1/campaigns/deleted/#/bring-back/ api/v1/""",
    ),
]
WHO = {route.lstrip("/"): who for who, listed in EXPECTED for route in listed.split()}

# Where the API lets in more than the page: a list is then just what the caller may see.
API_READS = {
    "C/designs/": MEMBERS,
    "C/designs/#/": ON_THE_SIDE,
    "C/weapons/": MEMBERS,
    "C/questions/": MEMBERS,
}

LIBRARY_ADMIN = re.compile(r"admin/(vehicles/(design|system)|combat/(weapon|librarytable))/")


def allowed(route, method):
    if route in WHO and not route.startswith("api/v1/C/"):
        return WHO[route]
    if route.startswith("accounts/^password/reset/key/"):
        return EVERYONE
    if route.startswith("admin/"):
        general = route.count("/") < 3 or route.startswith("admin/password_change/")
        return {"site owner"} | ({"volunteer"} if general or LIBRARY_ADMIN.match(route) else set())
    own = route.removeprefix("api/v1/")
    if method == "get" and own in API_READS:
        return API_READS[own]
    form = own + {"post": "new/", "patch": "edit/", "put": "edit/"}.get(method, "")
    if form in WHO:
        return WHO[form]
    if method == "put":
        return GMS
    return WHO.get(own)


@pytest.fixture
def world():
    world = World(SMALL, seed=1)
    User.objects.filter(pk=world.gm.user_id).update(is_superuser=False, is_staff=False)
    for model in (Vehicle, Person):
        model.objects.filter(side=world.side).update(player=world.player)
    return world


def visitor(world, who):
    client = Client()
    if who == "anonymous":
        return client
    user = {"owner": world.gm.user, "their player": world.player.user}.get(who) or new_user(who)
    if who in MEMBERS - {"owner", "their player"}:
        side = world.side
        if who == "rival":  # on a side that is not in the battle
            side = Side.objects.create(campaign_id=world.id, name="Rivals")
        role = "gm" if who == "co-GM" else "player"
        Member.objects.create(campaign_id=world.id, user=user, role=role, side=side)
    if who == "mechanic":
        Campaign.objects.filter(pk=world.id).update(players_run_workshop=True)
    if who == "outsider":
        Game(gm="outsider")
    if who == "volunteer":
        user.groups.add(Group.objects.get(name="Data entry"))
    user.is_staff, user.is_superuser = who in ("volunteer", "site owner"), who == "site owner"
    user.save()
    client.force_login(user)
    return client


def let_in(response, address):
    if address.startswith("/admin/") and response.status_code == 302:
        return None  # on to another address, which the walk judges by itself
    to_log_in = re.search(r"/login/\?next=", response.get("Location", ""))
    return not (to_log_in or response.status_code in (401, 403, 404))


def test_every_route_has_an_expectation():
    unknown = [name for name in map(short, routes()) if allowed(name, "get") is None]
    assert not unknown, f"Say who may use these, in EXPECTED: {' '.join(unknown)}"


@pytest.mark.parametrize("who", sorted(EVERYONE))
def test_each_visitor_gets_in_just_where_expected(world, who):
    client, rows, surprises, walked = visitor(world, who), Rows(world.gm), [], 0
    cookies = client.cookies.output(header="")
    for route in routes():
        name = short(route)
        filled = re.sub(r"<(slug:secret|slug:key|path:\w+)>", "1", route)
        if not (address := rows.address(route) or rows.address(filled)):
            address = rows.address(route.replace("<int:pk>", "1"))
        if not address:
            assert name.startswith(("admin/", "accounts/^")), f"No address for {name}."
            continue
        api = name.startswith("api/")
        for method in ("get", "post", "patch", "put") if api else ("get", "post"):
            options = {"content_type": "application/json"} if api and method != "get" else {}
            with rolled_back():
                response = getattr(client, method)(address, {}, **options)
            client.cookies.load(cookies)
            assert response.status_code < 500
            if response.status_code == 405 or not takes(address, method):
                continue
            walked += 1
            expected = who in (allowed(name, method) or ())
            got_in = let_in(response, address)
            if got_in == (not expected) and not (expected and may_be_refused(name, method)):
                surprises.append(f"{method} {name}: {response.status_code}")
            if name.startswith(("C/", "api/v1/C/")) and who in USERS - MEMBERS:
                assert response.status_code == 404, name
    assert not surprises, ", ".join(surprises)
    assert walked > 300


def takes(address, method):
    view = getattr(resolve(address).func, "cls", None)
    return view is None or hasattr(view, method)


def may_be_refused(name, method):
    """The walk names no real row or table for these, and parts of the admin are read-only."""
    bare = "library/weapons/#/" in name or (name.endswith("tables/") and method == "post")
    return bare or name.startswith("admin/")
