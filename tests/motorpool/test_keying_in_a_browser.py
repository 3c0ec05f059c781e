import pytest
from playwright.sync_api import expect

from campaign.models import User
from tests.browser import PHONE, log_in
from tests.game import PASSWORD, Game
from vehicles.models import Design, Vehicle
from vehicles.queries.designs import spec

pytestmark = pytest.mark.browser

SHOT = {"projectile": "small_arms", "pen": 9}
DICE = {"location": 50, "damage": 12, "functions": [1, 6, 6], "repair": 1}


@pytest.fixture
def game(transactional_db):
    return Game()


def key_in(page, *cells):
    for place, text in enumerate(cells):
        if place:
            page.keyboard.press("Tab")
        page.keyboard.type(text)


def test_the_next_hit_uses_a_keyed_in_design_and_table_and_old_hits_read_as_before(
    game, live_server, page
):
    game.hit(game.vehicle(), **SHOT, aim="Power train", dice=DICE)
    site = live_server.url + game.base
    log_in(page, f"{site}log/")
    as_before = page.locator("main .lines", has_text="Power train").inner_text()
    assert "MAJ" in as_before

    page.goto(f"{site}designs/new/")
    page.keyboard.type("Jeep")
    page.get_by_placeholder("Add a system").click()
    key_in(page, "Cab", "-39", "2", "-2", "", "1", "d", "Steering (move), Brakes")
    expect(page.locator(".preview")).to_contain_text("No system is hit on 40-99.")
    page.keyboard.press("Enter")
    key_in(page, "Engine", "-99", "thick", "+3", "", "", "", "Motor* (move), Cooling")
    page.locator(".faults li", has_text="Engine: “thick” is not a number.").click()
    expect(page.locator(":focus")).to_have_attribute("aria-invalid", "true")
    page.locator(":focus").fill("6")
    expect(page.locator(".preview")).to_contain_text("Ready to save.")
    expect(page.locator(".preview .diagram")).to_contain_text("2. Engine")
    page.keyboard.press("Control+Enter")
    page.wait_for_url(f"{site}designs/")
    expect(page.locator("main")).to_contain_text("Jeep")

    page.goto(f"{site}tables/")
    table = page.locator("#levels")
    table.locator(".line").nth(1).get_by_label("Remove row").click()
    expect(table).to_contain_text("No row covers 12 to 16.")
    table.get_by_label("From").nth(1).fill("12")
    table.get_by_role("button", name="Save").click()
    expect(table.locator("header .tag")).to_have_text("your own")

    jeep = game.vehicle("Willy", design=Design.objects.get(campaign=game.id, name="Jeep"))
    hit = game.hit(jeep, **SHOT, dice=DICE).events.earliest("id").data
    assert (hit["system"], hit["damage_sum"], hit["damage_level"]) == ("Engine", 15, "REP")
    assert not hit["stand_in"]
    page.goto(f"{site}log/")
    assert page.locator("main .lines", has_text="Power train").inner_text() == as_before


def test_saving_one_table_keeps_what_is_typed_in_another(game, live_server, page):
    log_in(page, f"{live_server.url}{game.base}tables/")
    page.locator("#jobs").get_by_label("Hours").first.fill("7")
    page.locator("#facilities").get_by_label("Modifier").first.fill("-4")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#facilities")).to_contain_text("Saved.")
    expect(page.locator("#jobs").get_by_label("Hours").first).to_have_value("7")

    page.once("dialog", lambda question: question.accept())
    page.locator("#facilities").get_by_role("button", name="Reset").click()
    expect(page.locator("#facilities header .tag")).to_have_text("stand-in")
    assert game.campaign.tables == {}


def test_the_pages_fit_a_phone(game, live_server, new_page):
    page, site = new_page(PHONE), live_server.url + game.base
    log_in(page, site)
    for path in ("designs/", f"designs/{game.design.pk}/", "tables/"):
        page.goto(site + path)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], path


def test_the_admins_inlines_and_autocomplete_work_under_the_policy(game, live_server, page):
    User.objects.create_superuser("owner", password=PASSWORD)
    log_in(page, f"{live_server.url}/account/", "owner")
    page.goto(f"{live_server.url}/admin/vehicles/design/{game.design.pk}/change/")
    page.get_by_text("Add another System").click()
    page.fill("[name=systems-3-hit_range]", "85-89")
    page.focus("[name=systems-5-name]")
    key_in(page, "Winch", "90-99", "4", "0", "", "", "", "Cable")
    page.keyboard.press("Enter")
    expect(page.locator(".messagelist")).to_contain_text("was changed successfully")
    assert spec(game.design.pk).system("Winch").low == 90

    page.goto(f"{live_server.url}/admin/vehicles/vehicle/add/")
    page.fill("[name=name]", "Bessie")
    page.click(".field-design .select2")
    page.keyboard.type("test tr")
    expect(page.locator(".select2-results__option")).to_have_count(1)
    page.locator(".select2-results__option", has_text="Test Truck · Operation Seven Swords").click()
    page.click("[name=_save]")
    expect(page.locator(".messagelist")).to_contain_text("was added successfully")
    assert game.status(Vehicle.objects.get()) == "ready"
