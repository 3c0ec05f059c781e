"""From the real `motorpool serve` to a repaired vehicle, with nothing but a browser."""

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE
from tests.game import PASSWORD
from tests.motorpool.test_at_the_table import press, type_rolls
from tests.servers import Site

pytestmark = [pytest.mark.browser, pytest.mark.processes]


def sign_up(page, link, name):
    page.goto(link)
    page.fill("[name=username]", name)
    for box in page.locator("[type=password]").all():
        box.fill(PASSWORD)
    page.keyboard.press("Enter")


def test_a_player_sees_the_repair_that_beat_and_the_worker_made(tmp_path, new_page):
    with Site(tmp_path) as site:
        server = site.serve()
        gm, player = new_page(), new_page(PHONE)
        dialog = gm.locator("dialog")
        sign_up(gm, server.wait_to_say(r"http://\S+/welcome/\S+")[0], "gm")

        press(gm, "New campaign")
        gm.get_by_label("Name").fill("Seven Swords")
        press(gm, "Create")
        press(gm, "Add a vehicle")
        dialog.get_by_label("Name").fill("Bessie")
        dialog.get_by_label("Design").select_option(label="Ground Truck")
        press(dialog, "Add")
        expect(gm.locator(".answer")).to_have_text("Ready.")
        sheet = gm.url
        campaign = sheet.partition("vehicles/")[0]

        gm.goto(f"{campaign}invitations/new/")
        gm.locator("main form .btn-primary").click()
        sign_up(player, gm.locator("input[readonly]").input_value(), "sam")
        expect(player.locator(".campaign-name")).to_have_text("Seven Swords")
        player.goto(sheet)
        expect(player.get_by_role("link", name="Hit")).to_have_count(0)

        gm.goto(sheet)
        press(gm, "Hit")
        dialog.get_by_label("Projectile").select_option("lase")
        dialog.get_by_label("PEN", exact=True).fill("12")
        press(dialog, "Use table dice")
        type_rolls(gm, ("Hit location", "7"), ("Damage", "9"), ("Nonessential", "4"))
        type_rolls(gm, ("Steering", "1"), ("Brakes", "2"), ("Damage level", "3"))
        expect(player.locator(".verdict")).to_contain_text("Immobile. Steering lost. Ready about")

        gm.goto(campaign)
        press(gm, "Start the clock")
        dialog.get_by_label("Game days for each real day").fill("86400")
        press(dialog, "Start")
        expect(player.locator(".answer")).to_have_text("Ready.")
        expect(player.locator(".log")).to_contain_text("The clock")
        assert server.stop() == 0
