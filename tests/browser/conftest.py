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
def device(browser):
    """Makes a page with storage of its own. Any script error or blocked request fails the test."""
    contexts, faults = [], []

    def new(size=PHONE):
        context = browser.new_context(viewport=size, ignore_https_errors=True)
        context.on("weberror", lambda fault: faults.append(str(fault.error)))
        context.on(
            "console", lambda line: "Content Security" in line.text and faults.append(line.text)
        )
        contexts.append(context)
        return context.new_page()

    yield new
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(device):
    return device()
