"""Picking a game up from its latest hand."""

from rummoli.engine import Match
from rummoli.errors import IllegalAction
from rummoli.events import Voided
from rummoli.record import Hand, Setup


def resume(setup: Setup, latest: Hand | None) -> Match:
    """A finished hand is taken as it was stored. An unfinished one is played again by the engine.

    If today's engine would not have played it that way, the hand is voided, and the ledger's events
    end with `Voided`.
    """
    ledger = setup.opening_ledger()
    if latest is None:
        return Match(setup.rules, setup.players, ledger)
    ledger.follow_all(latest.events, latest.deal)
    if ledger.phase not in ("between", "over"):
        if replayed := _play_again(setup, latest):
            return replayed
        ledger.follow(Voided())
    return Match(setup.rules, setup.players, ledger)


def _play_again(setup: Setup, hand: Hand) -> Match | None:
    ledger = setup.empty_ledger()
    ledger.follow_all([hand.events[0], Voided()])  # back to just before the deal
    match = Match(setup.rules, setup.players, ledger)
    match.deal(hand.deal)
    try:
        for action in hand.actions:
            if ledger.phase in ("between", "over"):
                return None
            match.answer(action)
    except IllegalAction:
        return None
    return match if tuple(ledger.events) == hand.events else None
