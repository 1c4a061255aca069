import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browsing import PHONE, find_chromium, launch

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        missing = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        missing("Chromium was not found. Install it, or set CHROMIUM to its path.")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def page(browser):
    """A phone-sized page. Any script error or blocked request fails the test."""
    context = browser.new_context(viewport=PHONE)
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
    yield page
    context.close()
    assert faults == []
