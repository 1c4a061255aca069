"""Putting one seat's scene together."""

from rummoli import events as e
from rummoli.narration.story import Narrator
from rummoli.server.journal import Settings
from rummoli.server.protocol import Choices, Result, Scene
from rummoli.server.scenes import cards, endings, table
from rummoli.server.scenes.choices import choices, skip_button
from rummoli.server.stage import Beat
from rummoli.view import View
from rummoli.words import say


def scene(
    view: View,
    narrator: Narrator,
    settings: Settings,
    *,
    featured: e.Event | None,
    beat: Beat,
    log: endings.Log,
    log_from: int,
    turn: int | None,
    result: Result | None,
) -> Scene:
    """`turn` is None while the stage is behind the game, when no move can be made."""
    seat = view.seat
    assert seat is not None
    auto_play = settings.occupants[seat].auto_play
    skipping = settings.to_result and not result
    asked: Choices | None = None
    if turn is not None and not settings.to_result:
        asked = choices(view, seat, turn, auto_play=auto_play)
    if not asked and seat not in view.seated and not settings.to_result:
        asked = {
            "turn": 0,
            "headline": None,
            "prompt": "",
            "buttons": [skip_button()],
            "wager": None,
        }
    wanted, stopped = cards.next_card(view)
    claimed = featured.cards if isinstance(featured, e.Claimed) else ()
    return {
        "type": "scene",
        "hand_title": table.hand_title(view),
        "phase": say(f"phase.{view.phase}" if view.hand_number else "phase.deal"),
        "steps": table.steps(view),
        "seats": table.seats(view, narrator, featured),
        "pots": table.pots(view, narrator, featured),
        "widow": view.widow_count if view.phase in ("deal", "widow") else 0,
        "run": cards.faces(view.run or claimed),
        "wanted": cards.face(wanted) if wanted else None,
        "stopped": stopped,
        "headline": say("call.skipping")
        if skipping
        else table.headline(view, narrator, featured, log),
        "status": say("status.skipping") if skipping else table.status(view),
        "hand": cards.hand(view),
        "choices": asked,
        "reveal": None if settings.to_result else cards.reveal(view, narrator),
        "summary": None if settings.to_result else endings.summary(view, narrator, log),
        "result": result,
        "log_from": log_from,
        "log": [
            {"text": str(sentence), "win": isinstance(event, e.Won) and bool(event.seats)}
            for event, sentence in log[log_from:]
        ],
        "effects": table.effects(beat, narrator, view.dealer),
        "seconds": beat.seconds,
        "pace": settings.pace,
        "auto_play": auto_play,
    }
