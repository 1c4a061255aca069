"""The summary of a hand, and the result of the game."""

from collections.abc import Sequence

from rummoli import events as e
from rummoli.cards import NO_CARDS
from rummoli.narration.story import Narrator
from rummoli.narration.tally import tally
from rummoli.rules.pots import is_run
from rummoli.server.protocol.commands import NewTable
from rummoli.server.protocol.scene import Item, Result, Standing, Stranded, Summary, SummaryRow
from rummoli.server.scenes.cards import faces
from rummoli.server.script import Teller
from rummoli.view import View
from rummoli.words import Message, say

MOST_CHART_POINTS = 150


def items(view: View) -> dict[int, list[Item]]:
    """What each seat won and paid in this hand."""
    moved = [event for event in view.events if isinstance(event, e.Anted | e.Paid | e.Won)]
    return {
        seat: [
            {"label": str(label), "chips": chips} for label, chips in tally(moved, seat, view.rules)
        ]
        for seat in range(len(view.players))
    }


def summary(view: View, narrator: Teller, items: dict[int, list[Item]]) -> Summary:
    ended = next(event for event in reversed(view.events) if isinstance(event, e.HandEnded))
    opened = view.events[0]
    assert isinstance(opened, e.HandOpened)
    rows: list[SummaryRow] = [
        {
            "seat": seat,
            "name": str(narrator.name(seat)),
            "items": items[seat],
            "change": view.chips[seat] - opened.chips[seat],
            "chips": view.chips[seat],
        }
        for seat in opened.seated
    ]
    takers = [event.seat for event in view.events if isinstance(event, e.TookWidow)]
    dead_title = narrator.about("table.given_up", takers) if takers else Message("table.widow")
    leaving = [event.seat for event in view.events if isinstance(event, e.Eliminated)]
    news = [str(narrator.about("story.eliminated", leaving))] if leaving else []
    return {
        "outcome": narrator.lines_about(e.WentOut, e.Blocked)[0],
        "rows": rows,
        "dead_title": str(dead_title),
        "dead": faces(ended.dead),
        "stranded": _stranded(view, ended, narrator),
        "news": [*news, *narrator.lines_about(e.Ended)],
        "next": narrator.lines_about(e.DealPassed),
    }


def _stranded(view: View, ended: e.HandEnded, narrator: Narrator) -> list[Stranded]:
    """Where the cards of unclaimed pots were. Only a whole run counts: part of one is no news."""
    won = {event.pot for event in view.events if isinstance(event, e.Won)}
    places = [(str(narrator.name(seat)), cards) for seat, cards in enumerate(ended.stranded)]
    found: list[Stranded] = []
    for where, held in [*places, (say("table.dead"), ended.dead)]:
        unpaid = NO_CARDS
        for pot, cards in view.rules.pay_sets:
            if cards.bits & held.bits and pot not in won and (cards <= held or not is_run(pot)):
                unpaid |= cards & held
        if unpaid:
            found.append({"where": where, "cards": faces(unpaid)})
    return found


def result(
    view: View,
    narrator: Teller,
    story: Sequence[e.Event],
    so_far: list[str],
    again: NewTable | None,
) -> Result:
    checkpoints = [event for event in story if isinstance(event, e.HandOpened)]
    # Keyed by hands played, so that a voided hand counts once.
    before = {start.number - 1: start for start in checkpoints if not start.final}
    played = sorted(before)
    played = played[:: 1 + len(played) // MOST_CHART_POINTS]
    seats = range(len(view.players))
    lasted = [max(start.number for start in checkpoints if seat in start.seated) for seat in seats]
    worth = [chips - debt for chips, debt in zip(view.chips, view.debts, strict=True)]
    ranks = [(seat in view.seated, lasted[seat], worth[seat]) for seat in seats]
    standings: list[Standing] = [
        {
            "seat": seat,
            "place": 1 + sum(rank > ranks[seat] for rank in ranks),
            "name": str(narrator.name(seat)),
            "chips": worth[seat],
            "note": _note(view, seat, lasted[seat]),
            "history": [before[n].chips[seat] - before[n].debts[seat] for n in played]
            + [worth[seat]],
        }
        for seat in sorted(seats, key=ranks.__getitem__, reverse=True)
    ]
    return {
        "headline": narrator.lines_about(e.GameWon)[0],
        "why": say("table.game_length", n=view.hand_number),
        "you_won": any(row["seat"] == narrator.you and row["place"] == 1 for row in standings),
        "hands": [*played, view.hand_number],
        "standings": standings,
        "tally": so_far,
        "again": again,
    }


def _note(view: View, seat: int, lasted: int) -> str | None:
    if seat not in view.seated:
        return say("table.out_after", n=lasted)
    return say("table.after_debt", n=view.debts[seat]) if view.debts[seat] else None
