"""Real Chromium, driven as a player would."""

import json
import os
import shutil
from pathlib import Path

PHONE = {"width": 390, "height": 664}
DESKTOP = {"width": 1280, "height": 800}

_NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"]
_PLACES = [
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
]
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def find_chromium():
    """The browser that CHROMIUM names, or else one installed in a usual place."""
    chosen = os.environ.get("CHROMIUM")
    return next(filter(None, map(shutil.which, [chosen] if chosen else _NAMES + _PLACES)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=Path(find_chromium()), args=_QUIET)


def sit(page, server, **wish):
    """Open a table with rules that the home page does not offer, and go to it."""
    ticket = server.open_table(**wish)
    key, secret = f"rummoli.seat.{ticket['table']}", json.dumps(ticket["secret"])
    page.add_init_script(f"localStorage.setItem({key!r}, {secret!r})")
    page.goto(f"{server.url}#table/{ticket['table']}")
    return ticket


def moves(page):
    return page.get_by_role("group", name="Your move").get_by_role("button")


def play_until(page, goal, choose=lambda buttons: buttons.first):
    """Give the usual answer to every question until `goal` is on the screen."""
    asked = page.locator(".table > .moves:not(.answered) button:visible")
    while True:
        goal.or_(asked).first.wait_for()
        if goal.count():
            return
        if asked.count() and not goal.count():
            choose(moves(page)).click()


if __name__ == "__main__":
    raise SystemExit(0 if find_chromium() else 1)
