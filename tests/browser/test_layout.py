"""Every scene of a game fits the screen, at the fewest seats and the most."""

from pathlib import Path

import pytest

from rummoli import Rules
from rummoli.rules import PRESETS
from rummoli.seating import sit_down
from tests.support.browsing import play_until, sit
from tests.support.games import SIXTEEN_POTS

PHONE, SMALL_PHONE, SIDEWAYS = (390, 664), (320, 568), (844, 390)
DESKTOP, TABLET, SMALL_DESKTOP = (1280, 800), (768, 1024), (1024, 640)


def watch(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.emulate_media(reduced_motion="reduce")
    page.add_init_script(path=Path(__file__).with_name("layout.js"))


def check(page):
    assert page.evaluate("layout.scenes") > 25
    assert page.evaluate("[...layout.faults]") == []


def play(page, server, size, **wish):
    watch(page, size)
    sit(page, server, **wish)
    play_until(page, page.get_by_role("heading", name="Final standings"))
    check(page)


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=str)
@pytest.mark.parametrize("seats", ["min_players", "max_players"])
@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset(page, server, preset, seats, size):
    players = getattr(Rules.preset(preset), seats)
    play(page, server, size, preset=preset, players=players, house={"max_hands": 2})


@pytest.mark.parametrize("size", [PHONE, SMALL_PHONE, SIDEWAYS, TABLET, SMALL_DESKTOP], ids=str)
@pytest.mark.parametrize("players", [2, 5, 9])
def test_sixteen_pots(page, server, players, size):
    house = {"pots": SIXTEEN_POTS, "max_hands": 2, "pay_when": "played"}
    play(page, server, size, preset="three-in-one", players=players, house=house)


@pytest.mark.parametrize("size", [PHONE, SMALL_PHONE, DESKTOP], ids=str)
def test_eight_seats_with_two_survivors(page, server, size, monkeypatch):
    def short_stacks(rules, names, seed):
        return sit_down(rules, names, seed=seed, chips=[900, 900, *[17] * 6])

    monkeypatch.setattr("rummoli.server.lobby.sit_down", short_stacks)
    watch(page, size)
    house = {"pots": SIXTEEN_POTS, "ante_rises_every": 1}
    sit(page, server, preset="michigan", players=8, house=house)
    play_until(page, page.locator(".hand .card:nth-child(17)"))
    assert page.locator(".seat.eliminated").count() == 6
    play_until(page, page.get_by_role("heading", name="Hand summary"))
    check(page)
