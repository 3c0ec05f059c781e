"""The whole loop in Chromium against the real `motorpool serve`, whose beat moves the time."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE
from tests.campaign.test_joining_in_a_browser import make_account
from tests.hosting.visitor import Campaign, Visitor
from tests.motorpool.test_at_the_table import press, type_rolls
from tests.servers import PATIENCE

pytestmark = [pytest.mark.browser, pytest.mark.processes]


def test_player_sees_a_hit_repaired_while_nobody_touches_the_site(migrated_site, new_page):
    site, laptop, phone = migrated_site, new_page(), new_page(PHONE)
    make_account(laptop, re.search(r"\S+/welcome/\S+", site.serve().output)[0], "gm")
    laptop.wait_for_url(f"{site.url}/")
    campaign = Campaign(Visitor(site).log_in())
    (truck,) = campaign.add_trucks(1)
    make_account(phone, campaign.post("invitations/", role="player")["link"], "ada")
    phone.wait_for_url(f"{site.url}/{campaign.path}")
    phone.goto(f"{site.url}/{campaign.path}vehicles/{truck}/")
    condition = phone.get_by_label("Condition")

    laptop.goto(f"{site.url}/{campaign.path}vehicles/{truck}/")
    press(laptop.locator("main"), "Hit")
    dialog = laptop.locator("dialog")
    dialog.get_by_label("Projectile").select_option("lase")
    dialog.get_by_label("PEN", exact=True).fill("12")
    press(dialog, "Use table dice")
    type_rolls(laptop, ("Hit location", "07"), ("Damage", "9"), ("Nonessential", "4"))
    type_rolls(laptop, ("Steering", "1"), ("Brakes", "2"), ("Damage level", "3"))
    expect(condition).to_contain_text("Steering lost", timeout=PATIENCE * 1000)

    campaign.start_clock(days=100)
    expect(condition).to_contain_text("Ready", timeout=PATIENCE * 1000)
    expect(condition).not_to_contain_text("Steering lost", timeout=PATIENCE * 1000)
    log = campaign.every("log/")
    assert {e["actor"] for e in log if e["events"][-1]["kind"] == "repaired"} == {"The clock"}
