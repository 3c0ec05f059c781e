import pytest
from playwright.sync_api import expect

from tests.browser import log_in

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


def test_a_call_can_be_tried_from_the_docs_page_with_nothing_from_outside(game, live_server, page):
    log_in(page, f"{live_server.url}/account/tokens/")
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.get_by_role("link", name="The API's calls").click()

    page.locator("#operations-tag-campaigns").click()
    call = page.locator("#operations-campaigns-edit_campaign")
    call.locator(".opblock-summary-control").click()
    call.get_by_role("button", name="Try it out").click()
    call.get_by_placeholder("campaign_id").fill(str(game.id))
    call.locator("textarea").fill('{"name": "Raiders"}')
    call.get_by_role("button", name="Execute").click()

    expect(call.locator(".live-responses-table .response .response-col_status")).to_have_text("200")
    assert game.campaign.name == "Raiders"
    assert all(url.startswith((live_server.url, "data:")) for url in fetched)
