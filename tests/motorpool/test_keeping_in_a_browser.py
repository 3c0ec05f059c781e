import pytest
from playwright.sync_api import expect

from tests.browser import log_in
from tests.game import Game

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


def test_gm_downloads_deletes_restores_and_brings_back(live_server, page, tmp_path):
    game = Game()
    game.damage(game.vehicle())
    log_in(page, f"{live_server.url}{game.base}archive/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the archive").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)

    page.get_by_role("link", name="Delete this campaign").click()
    page.get_by_label("Type the campaign's name").fill(game.campaign.name)
    page.get_by_role("button", name="Delete the campaign").click()
    page.wait_for_url(f"{live_server.url}/")

    page.get_by_role("link", name="Restore an archive").click()
    page.get_by_label("Archive").set_input_files(file)
    page.get_by_role("button", name="Restore").click()
    expect(page.get_by_text("Steering lost.")).to_be_visible()
    assert not page.url.endswith(game.base)

    page.goto(live_server.url)
    page.get_by_role("button", name="Bring back").click()
    page.wait_for_url(live_server.url + game.base)
