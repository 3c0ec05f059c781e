"""Whole battles, played in Chromium as a GM would."""

import pytest
from playwright.sync_api import expect

from campaign.models import Entry
from repairs.models import Job
from tests.browser import PHONE, log_in
from tests.game import Game

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


def press(within, name):
    within.locator("a, button").filter(has_text=name).first.click()


def card(page, name):
    return page.locator(".vehicle", has=page.get_by_role("heading", name=name, exact=True))


def type_rolls(page, *rolls):
    """By keyboard alone: each is the start of the question, and the answer."""
    for question, roll in rolls:
        expect(page.locator("label[for=roll]")).to_contain_text(question)
        expect(page.locator("#roll")).to_be_focused()
        page.keyboard.type(roll)
        page.keyboard.press("Enter")


def start_battle(page, ours, design, how_many):
    press(page, "Start a battle")
    page.get_by_label(ours).check()
    page.get_by_label("How many").first.fill(how_many)
    page.get_by_label("Design").first.select_option(label=design)
    press(page.locator("dialog"), "Start")
    expect(page.get_by_role("heading", name="Battle 1")).to_be_visible()


def test_a_living_steel_battle(live_server, page):
    game = Game()
    game.person("Ada", vehicle=game.vehicle("Bessie"), role="driver")
    log_in(page, live_server.url + game.base)
    start_battle(page, "Bessie", "Test Truck", "2")
    dialog, bessie, enemy = page.locator("dialog"), card(page, "Bessie"), card(page, "Test Truck 1")

    press(bessie, "Hit")
    dialog.get_by_label("Projectile").select_option("lase")
    dialog.get_by_label("PEN", exact=True).fill("12")
    expect(page.locator("#odds")).to_contain_text("Steering")
    entries = Entry.objects.count()
    press(dialog, "Use table dice")
    type_rolls(page, ("Hit location", "07"), ("Damage to Driver", "19"))
    expect(dialog).to_contain_text("3d6 shows 3 to 18, not 19")
    page.locator("#roll").clear()
    type_rolls(page, ("Damage", "9"), ("Nonessential", "4"), ("Steering", "1"), ("Brakes", "2"))
    expect(page.locator("label[for=roll]")).to_contain_text("Table 9E")
    assert Entry.objects.count() == entries
    type_rolls(page, ("Damage level", "3"))
    expect(bessie).to_contain_text("Steering lost")
    expect(page.locator(".log")).to_contain_text("− 2 Driver compartment − 2 Lase fire = 5: 1/6")

    # The question about Ada holds nothing up, and the same shot again is one click.
    expect(page.locator(".asks")).to_contain_text("Ada is hit")
    press(enemy, "Same shot")
    expect(page.locator(".log")).to_contain_text("Test Truck 1 is hit")
    press(page.locator(".asks li", has_text="Ada"), "Wounded")
    dialog.get_by_label("Days").fill("5")
    page.keyboard.press("Enter")
    expect(page.locator(".log")).to_contain_text("Ada is wounded for 5 days")
    press(bessie, "Everyone out")
    expect(bessie).to_contain_text("Crew out")

    press(page, "End the battle")
    dialog.get_by_label("Test Truck 2").select_option(label="Captured by The party")
    press(dialog, "End the battle")
    expect(page.locator("main")).to_contain_text("After-action report")
    expect(page.locator("main .rows > li", has_text="Bessie")).to_contain_text(
        "Driver compartment (MIN)"
    )
    expect(page.locator("main .rows > li", has_text="Test Truck 2")).to_contain_text("Captured")
    press(page.locator(".tabs"), "Vehicles")
    expect(page.locator(".vehicle h3")).to_have_text(["Bessie", "Test Truck 2"])


def test_a_flying_lead_battle(live_server, page):
    game = Game("flying_lead")
    game.vehicle("Anvil")
    log_in(page, live_server.url + game.base)
    start_battle(page, "Anvil", "Test Tank", "1")
    dialog, anvil, enemy = page.locator("dialog"), card(page, "Anvil"), card(page, "Test Tank 1")

    def shoot(target, ap, *rolls):
        press(target, "Hit")
        dialog.get_by_label("AP", exact=True).fill(ap)
        press(dialog, "Use table dice")
        type_rolls(page, *rolls)

    shoot(anvil, "1", ("Damage", "4"))
    expect(anvil).to_contain_text("Panicked")
    press(anvil, "Activate")
    press(dialog, "Use table dice")
    type_rolls(page, ("die 1", "6"), ("die 2", "4"), ("die 3", "1"))
    expect(anvil).not_to_contain_text("Panicked")

    shoot(anvil, "2", ("Damage", "4"), ("die 1", "1"), ("die 2", "1"), ("die 3", "1"))
    expect(anvil).to_contain_text("Crew out")
    press(anvil, "Back in")
    expect(anvil).not_to_contain_text("Crew out")

    press(enemy, "Hit")
    dialog.get_by_label("Firer").select_option(label="Anvil")
    dialog.locator("#id_weapon").select_option(
        index=dialog.locator("#id_weapon option:enabled", has_text="Cannon").evaluate(
            "o => o.index"
        )
    )
    expect(dialog.get_by_label("AP", exact=True)).to_have_value("5")
    press(dialog, "Use table dice")
    type_rolls(page, ("Damage", "6"))
    expect(enemy).to_contain_text("Burning")
    press(page.locator(".asks"), "Nobody")
    expect(page.locator(".asks")).to_have_count(0)

    press(page, "End the battle")
    press(dialog, "End the battle")
    expect(page.locator("main .rows > li", has_text="Anvil")).to_contain_text("Mobility (MAJ)")
    assert list(Job.objects.values_list("system_name", "level")) == [("Mobility", "MAJ")]


def test_an_open_page_follows_a_hit_and_keeps_what_is_being_typed(live_server, new_page):
    game = Game()
    truck, player = game.vehicle(), game.join()
    game.edit(f"vehicles/{truck.pk}/edit/", player=player.member)
    roster, sheet = new_page(PHONE), new_page(PHONE)
    log_in(roster, f"{live_server.url}{game.base}vehicles/", "player")
    log_in(sheet, live_server.url + truck.url, "player")
    roster.get_by_label("Search by name").fill("Bes")
    roster.get_by_label("Status").focus()
    sheet.get_by_text("More").click()
    press(sheet, "Rename")
    sheet.get_by_label("Name", exact=True).fill("Betty")

    game.damage(truck)
    expect(sheet.locator(".answer")).to_contain_text("Immobile")
    expect(roster.locator(".stamp")).to_have_text("Immobile")
    expect(roster.get_by_label("Search by name")).to_have_value("Bes")
    sheet.keyboard.press("Enter")
    expect(sheet.get_by_role("heading", name="Betty", exact=True)).to_be_visible()
    assert game.status(truck) == "immobile"


def test_a_background_tab_stops_asking(live_server, page):
    page.clock.install()
    log_in(page, live_server.url + Game().base)
    asked = []
    page.on("request", lambda request: "x-seen" in request.headers and asked.append(request))
    page.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")
    page.wait_for_load_state("networkidle")
    asked.clear()
    page.clock.run_for(60_000)
    page.wait_for_timeout(200)
    assert asked == []
    page.evaluate("delete document.hidden")
    with page.expect_response(lambda response: response.status == 204):
        page.clock.run_for(2_000)
