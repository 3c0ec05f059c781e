import pytest
from playwright.sync_api import expect

from campaign.accounts import owner_link
from tests.browser import PHONE
from tests.game import PASSWORD, Game
from tests.vehicles.test_links import share

pytestmark = pytest.mark.browser


@pytest.fixture(autouse=True)
def site_url(live_server, settings):
    settings.SITE_URL = live_server.url


def make_account(page, link, name):
    page.goto(link)
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_label("Password").press("Enter")


def test_from_the_owners_link_to_a_player_on_a_phone(new_page, live_server):
    laptop, phone = new_page(), new_page(PHONE)
    make_account(laptop, owner_link(), "boss")
    laptop.wait_for_url(f"{live_server.url}/")
    game = Game(gm="boss")

    laptop.goto(f"{live_server.url}{game.base}members/")
    laptop.get_by_role("link", name="Invite").click()
    laptop.get_by_role("button", name="Make the link").click()
    laptop.get_by_role("button", name="Copy").click()
    expect(laptop.get_by_role("button", name="Copied")).to_be_visible()
    laptop.context.grant_permissions(["clipboard-read"])
    link = laptop.evaluate("navigator.clipboard.readText()")
    laptop.get_by_role("link", name="Done").click()

    make_account(phone, link, "ada")
    expect(phone.get_by_text("You have joined Operation Seven Swords.")).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    laptop.get_by_role("button", name="View as ada").click()  # came with no reload
    expect(laptop.get_by_text("You see what ada sees.")).to_be_visible()


def test_a_secret_link_follows_the_game_until_it_is_revoked(new_page, live_server):
    game, phone = Game(), new_page(PHONE)
    truck = game.vehicle()
    link = share(game, side=game.party)
    phone.goto(link.link)
    phone.get_by_role("link", name="Bessie").click()
    expect(phone.get_by_role("heading", name="Bessie", level=1)).to_be_visible()

    game.damage(truck)
    expect(phone.get_by_label("Condition")).to_contain_text("Steering lost", timeout=20_000)

    game.do(f"links/{link.pk}/revoke/")
    expect(phone.get_by_role("heading", name="Nothing here")).to_be_visible(timeout=20_000)
