"""Screenshots of each stage of a game, at phone and desktop size, for looking at.

python -m tools.screenshots --preset michigan --players 8 --house '{"max_hands": 2}'
"""

import argparse
import json
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from tests.support.browsing import launch, moves, sit
from tests.support.serving import HandClock, serving


def stage_of(scene: dict) -> str | None:
    """A name for the moments worth a picture."""
    choices, reveal = scene["choices"], scene["reveal"]
    if scene["result"]:
        return "result"
    if scene["summary"]:
        return "summary"
    if reveal:
        return reveal["kind"] if any(row["best"] for row in reveal["rows"]) else None
    if any(effect["kind"] == "cheer" for effect in scene["effects"]):
        return "big-win"
    if not choices:
        return "stop" if scene["stopped"] else None
    if len(choices["buttons"]) > 1 and scene["phase"] == "The play":
        return "lead"
    wins = "· win" in choices["buttons"][0]["label"]
    return "pay-card" if wins else scene["phase"].lower().replace(" ", "-")


def photograph(page: Page, clock: HandClock, scenes: list[dict], stem: str, first: int) -> None:
    taken: set[str] = set()
    while "result" not in taken:
        seen = len(scenes)
        page.wait_for_timeout(30)
        if not scenes or len(scenes) > seen:
            continue
        scene = scenes[-1]
        stage = stage_of(scene)
        due = stage in ("draw", "result", "big-win") or int(scene["hand_title"].split()[1]) >= first
        if stage and stage not in taken and due:
            taken.add(stage)
            if stage == "big-win":
                page.wait_for_timeout(900)
            page.screenshot(
                path=f"{stem}-{stage}.png", animations="allow" if stage == "big-win" else "disabled"
            )
        if scene["choices"] and not (scene["choices"]["turn"] == 0 and clock.tick(0.05)):
            moves(page).first.click()
        else:
            clock.tick(0.2)
        # Ticking again too soon would skip a scene. The pause before a stop brings none.
        for _ in range(50):
            if scenes[-1] is scene:
                page.wait_for_timeout(10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--preset", default="rummoli")
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--house", type=json.loads, default={"max_hands": 2})
    parser.add_argument("--from-hand", type=int, default=1)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sizes", nargs="+", default=["390x664", "1280x800"])
    parser.add_argument("--out", type=Path, default=Path("screenshots"))
    args = parser.parse_args()
    args.out.mkdir(exist_ok=True, parents=True)
    clock = HandClock()
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder), clock, args.seed) as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        for size in args.sizes:
            width, height = map(int, size.split("x"))
            page = browser.new_page(viewport={"width": width, "height": height})
            scenes: list[dict] = []

            def keep(text: str, scenes: list[dict] = scenes) -> None:
                scenes.extend(notice for notice in [json.loads(text)] if notice["type"] == "scene")

            page.on("websocket", lambda socket, keep=keep: socket.on("framereceived", keep))
            page.on("pageerror", lambda error: print(error))
            page.goto(server.url)
            page.get_by_role("button", name="Play now").wait_for()
            page.screenshot(path=args.out / f"{size}-home.png", full_page=True)
            page.goto("about:blank")
            sit(page, server, preset=args.preset, players=args.players, house=args.house)
            stem = f"{args.out}/{size}-{args.preset}-{args.players}"
            photograph(page, clock, scenes, stem, args.from_hand)
            page.close()


if __name__ == "__main__":
    main()
