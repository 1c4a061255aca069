"""Putting one screen's scene together."""

from collections.abc import Sequence

from rummoli import events as e
from rummoli.server.client import Client
from rummoli.server.lobby import same_again
from rummoli.server.protocol.scene import Scene
from rummoli.server.scenes import cards, endings
from rummoli.server.scenes import table as parts
from rummoli.server.scenes.asking import asked_of, view_for
from rummoli.server.stage import Beat, Stage
from rummoli.server.table import Table
from rummoli.words import say


def scene(
    client: Client,
    table: Table,
    stage: Stage,
    beat: Beat,
    *,
    turn: int | None,
    hosting: bool,
    checkpoints: Sequence[e.HandOpened],
) -> Scene:
    """With checkpoints, it is the result."""
    assert table.play
    settings, featured = table.settings, stage.featured
    held, you = settings.seats_of(client.key), settings.only_seat_of(client.key)
    if client.looking_at not in held or stage.ledger.phase == "between":
        client.looking_at = None
    view = view_for(table, stage, client.looking_at if you is None else you)
    asked, cover = asked_of(table, stage, view, client.key, turn, hosting=hosting)
    narrator, log = stage.narrators[you], stage.log[you]
    seen, lines = client.log_seen
    log_from, client.log_seen = lines if seen is log else 0, (log, len(log))
    result = None
    if checkpoints:
        again = same_again(table.play.as_started, settings) if settings.alone and held else None
        result = endings.result(view, narrator, log, checkpoints, again)
    skipping = settings.to_result and not result
    wanted, stopped = cards.next_card(view)
    claimed = featured.cards if isinstance(featured, e.Claimed) else ()
    return {
        "type": "scene",
        "hand_title": parts.hand_title(view),
        "phase": say(f"phase.{view.phase}" if view.hand_number else "phase.deal"),
        "steps": parts.steps(view),
        "seats": parts.seats(view, narrator, featured),
        "pots": parts.pots(view, narrator, featured),
        "widow": view.widow_count if view.phase in ("deal", "widow") else 0,
        "run": cards.faces(view.run or claimed),
        "wanted": cards.face(wanted) if wanted else None,
        "stopped": stopped,
        "headline": say("call.skipping")
        if skipping
        else parts.headline(view, narrator, featured, log),
        "status": say("status.skipping") if skipping else parts.status(view),
        "seat": view.seat,
        "hand": cards.hand(view),
        "cover": cover,
        "choices": asked,
        "reveal": None if settings.to_result else cards.reveal(view, narrator),
        "summary": None if settings.to_result else endings.summary(view, narrator, log),
        "result": result,
        "log_from": log_from,
        "log": [
            {"text": str(sentence), "win": isinstance(event, e.Won) and bool(event.seats)}
            for event, sentence in log[log_from:]
        ],
        "effects": parts.effects(beat, narrator, view.dealer),
        "seconds": beat.seconds,
        "pace": settings.pace,
        "auto_play": any(settings.occupants[seat].auto_play for seat in held),
    }
