"""Putting one screen's scene together."""

from rummoli import events as e
from rummoli.server import seats, standing
from rummoli.server.bank import Bank
from rummoli.server.client import Client
from rummoli.server.lobby import same_again
from rummoli.server.protocol.scene import Scene
from rummoli.server.scenes import cards, endings
from rummoli.server.scenes import table as parts
from rummoli.server.scenes.asking import asked_of, may_have_a_hint, seat_shown, view_for
from rummoli.server.scenes.banking import bankers_part, describe, next_entry
from rummoli.server.scenes.guiding import guide
from rummoli.server.stage import Beat, Stage
from rummoli.server.table import Table
from rummoli.words import say


def scene(
    client: Client, table: Table, stage: Stage, beat: Beat, turn: int | None, *, hosting: bool
) -> Scene:
    game = table.game
    assert game
    settings, featured = table.settings, stage.featured
    held, you = settings.seats_of(client.key), settings.only_seat_of(client.key)
    if client.looking_at not in held or stage.ledger.phase == "between":
        client.looking_at = None
    view = view_for(table, stage, seat_shown(client, settings))
    asked, cover, banking = None, None, None
    if not isinstance(game, Bank):
        asked, cover = asked_of(table, stage, view, client.key, turn, hosting=hosting)
    elif hosting and turn is not None:
        asked, banking = (
            None if settings.to_result else next_entry(game, turn),
            bankers_part(game, turn),
        )
    narrator, log = stage.narrators[you], stage.log[you]
    seen, lines = client.log_seen
    log_from, client.log_seen = lines if seen is log else 0, (log, len(log))
    result = None
    if table.story:
        again = same_again(game.as_started, settings) if settings.alone and held else None
        tally = [] if settings.alone else standing.in_words(table.tally, view.rules)
        result = endings.result(view, narrator, log, table.story, tally, again)
    skipping = settings.to_result and not result
    headline, status = parts.headline(view, narrator, featured, log), parts.status(view)
    if skipping:
        headline, status = say("call.skipping"), say("status.skipping")
    elif isinstance(game, Bank) and game.lines and view.phase in ("play", "final-poker"):
        headline, status = describe(game, game.lines[-1], view.hand_number), say("bank.following")
    summary = None if settings.to_result else endings.summary(view, narrator, log)
    if summary:
        moved = [seat for seat in settings.handovers if seat.hand == view.hand_number]
        summary["next"] += [str(seats.tell_of(handover)) for handover in moved]
    wanted, stopped = cards.next_card(view)
    claimed = featured.cards if isinstance(featured, e.Claimed) else ()
    drawn: Scene = {
        "type": "scene",
        "hand_number": view.hand_number,
        "hand_title": parts.hand_title(view, settings.last_hand),
        "phase": say(f"phase.{view.phase}" if view.hand_number else "phase.deal"),
        "steps": [] if settings.real_cards else parts.steps(view),
        "seats": parts.seats(view, narrator, featured),
        "pots": parts.pots(view, narrator, featured),
        "widow": view.widow_count if view.phase in ("deal", "widow") else 0,
        "run": cards.faces(view.run or claimed),
        "wanted": cards.face(wanted) if wanted else None,
        "stopped": stopped,
        "headline": headline,
        "calls": parts.calls(view, beat, featured, headline),
        "status": status,
        "to_act": None if view.phase == "between" else view.to_act,
        "seat": view.seat,
        "hand": cards.hand(view),
        "poker_hand": cards.poker_hand(view),
        "cover": cover,
        "choices": asked,
        "hint": not stage.lesson and may_have_a_hint(view, table),
        "tip": None,
        "banking": banking,
        "reveal": None if settings.to_result else cards.reveal(view, narrator),
        "summary": summary,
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
    if stage.lesson:
        guide(drawn, stage.lesson, stage, seated=bool(held) or hosting)
    return drawn
