"""Chromium, for tests marked `browser`. A script error or a policy violation fails the test."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.game import PASSWORD

LAPTOP = {"width": 1280, "height": 860}
PHONE = {"width": 360, "height": 740}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

expect.set_options(timeout=20_000)


@pytest.fixture
def chromium(monkeypatch):
    names = ("chromium", "chromium-browser", "google-chrome")
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("Chromium is not on PATH, so the browser tests cannot run.")
    # Playwright keeps an event loop running in this thread, which Django takes for async code.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def new_page(chromium):
    """Opens a window with cookies of its own."""
    faults = []

    def note(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_window(viewport=LAPTOP, **options):
        window = chromium.new_context(viewport=viewport, **options).new_page()
        window.set_default_timeout(20_000)
        window.on("pageerror", lambda error: faults.append(str(error)))
        window.on("console", note)
        return window

    yield open_window
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()


def log_in(page, url, username="gm", password=PASSWORD):
    """Go to a page that needs an account."""
    page.goto(url)
    page.fill("[name=login]", username)
    page.fill("[name=password]", password)
    page.press("[name=password]", "Enter")
    page.wait_for_url(url)
