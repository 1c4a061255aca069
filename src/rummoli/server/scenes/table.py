"""The table itself: seats, pots, the run, what is being said and what moves."""

from rummoli import events as e
from rummoli.actions import FOLD, OUT, PASS
from rummoli.cards import cards_of
from rummoli.narration import names
from rummoli.narration.primer import steps_of_a_hand
from rummoli.narration.story import Narrator
from rummoli.rules import POKER
from rummoli.server.protocol.scene import Effect, Pot, Seat, Step
from rummoli.server.scenes.endings import Log
from rummoli.server.stage import Beat
from rummoli.view import View
from rummoli.words import Message, say

_ABOUT_A_POT = e.Won, e.Claimed


def hand_title(view: View, called_last: int) -> str:
    if called_last == view.hand_number > 0:
        return say("table.last_hand", n=called_last)
    key = "table.hand_of" if view.rules.max_hands else "table.hand"
    return say(key, n=max(view.hand_number, 1), most=view.rules.max_hands)


def steps(view: View) -> list[Step]:
    begun = [event.phase for event in view.events if isinstance(event, e.PhaseBegan)]
    return [
        {
            "label": say(f"phase.{step}"),
            "state": "now" if step == view.phase else "done" if step in begun else "later",
        }
        for step in steps_of_a_hand(view.rules)
    ]


def seats(view: View, featured: e.Event | None) -> list[Seat]:
    active = view.to_act
    if active is None:  # whoever the table is looking at
        won = isinstance(featured, e.Won) and featured.seats
        active = won[0] if won else getattr(featured, "seat", None)
    # Until the draw is over, nobody is the dealer.
    has_dealer = view.hand_number or not isinstance(featured, e.Drew | None)
    calling = view.phase in ("widow", "poker")
    return [
        {
            "name": view.players[seat],
            "chips": view.chips[seat],
            "debt": view.debts[seat],
            "cards": view.counts[seat],
            "call": say(f"said.{call.verb}", n=call.amount) if call and calling else None,
            "withdrawn": calling and call in (PASS, OUT, FOLD),
            "dealer": bool(has_dealer) and seat == view.dealer,
            "active": seat == active and view.phase not in ("between", "over"),
            "eliminated": seat not in view.seated,
        }
        for seat, call in enumerate(view.calls)
    ]


def pots_lit(view: View, featured: e.Event | None) -> tuple[str, ...]:
    lit = (POKER,) if view.phase == "poker" else ()
    return (*lit, featured.pot) if isinstance(featured, _ABOUT_A_POT) else lit


def pots(view: View, narrator: Narrator, lit: tuple[str, ...]) -> list[Pot]:
    winners = {
        event.pot: event.seats for event in view.events if type(event) is e.Won and event.share
    }
    return [
        {
            "name": pot,
            "label": str(names.pot_label(pot, view.rules)),
            "chips": chips,
            "hands": view.hand_number - view.last_won[pot] if chips else 0,
            "won_by": str(narrator.about("table.won_by", winners[pot])) if pot in winners else None,
            "winner": str(narrator.name(winners[pot][0])) if pot in winners else None,
            "lit": pot in lit,
        }
        for pot, chips in view.board.items()
    ]


def headline(view: View, narrator: Narrator, featured: e.Event | None, log: Log) -> str:
    """What someone calling the game would be saying now."""
    match featured:
        case e.Drew():
            again = sum(isinstance(event, e.Drew) for event in view.events) > 1
            return say("call.draw_again" if again else "call.draw")
        case e.PhaseBegan("widow"):
            return str(narrator.about("call.widow", view.dealer))
        case e.PhaseBegan("poker"):
            return say("call.poker", n=view.board[POKER])
        case e.Played(seat, card):
            called = Message("call.card", name=narrator.name(seat), card=card.in_words)
            if view.wanted is None or view.wanted in view.played or not view.counts[seat]:
                return say("call.last_card", called=called)
            return say("call.who_has", called=called, rank=Message(f"rank.{view.wanted.rank}"))
        case e.Showed(seat, cards):
            hand = names.poker_hand_name(cards_of(cards), view.rules)
            return str(narrator.about("call.showed", seat, hand=hand))
        case e.Stopped(seat, card, suits) if card.higher:
            lead = narrator.about("story.must_lead", seat, suits=names.suit_names(suits))
            key = "call.stop_gone" if card.higher in view.played else "call.stop"
            return say(key, card=names.card_label(card.higher), lead=lead)
        case e.GameWon():  # the cards on show won the last pot, and perhaps not the game
            return str(log[-2][1])
        case e.Paid(reason="cards-left"):
            return say("call.settling")
        case e.CouldNotLead() if log[-1][0] is not featured:
            return say("two_sentences", first=log[-2][1], second=log[-1][1])
    return str(log[-1][1]) if log else ""


def calls(view: View, beat: Beat, featured: e.Event | None, headline: str) -> list[str]:
    """What to say aloud, and shorter ways for when time is short. All of it is on the screen."""
    if not beat.events or isinstance(featured, e.HandEnded):
        return []
    whole = headline.partition("\n")[0]
    match featured:
        case e.Played(_, card):  # as at a real table, only a lead is called in full
            rank = say(f"rank.{card.rank}")
            return [str(card.in_words), rank] if len(view.run) == 1 else [rank]
        case e.Called(_, call):
            return [whole, say(f"said.{call.verb}", n=call.amount)]
        case e.Showed(_, cards):
            hand = str(names.poker_hand_name(cards_of(cards), view.rules))
            return [whole, hand, hand.partition(",")[0]]
        case e.Paid(reason="cards-left"):
            return [whole, say("status.settling")]
    return list(dict.fromkeys([whole, whole.partition(". ")[0]]))


def status(view: View, *, has_cards: bool) -> str:
    """Why there is nothing to press."""
    if view.to_act not in (None, view.seat) and view.phase != "between":
        assert view.to_act is not None
        return say("status.turn", name=view.players[view.to_act])
    if not view.hand_number:
        return say("status.draw")
    if view.phase == "play" and not all(view.counts[seat] for seat in view.seated):
        return say("status.settling")
    if view.phase == "play" and not has_cards:
        return say("status.run")
    return say(f"status.{view.phase}")


def effects(beat: Beat, narrator: Narrator, dealer: int) -> list[Effect]:
    moves: list[Effect] = []
    for event in beat.events:
        if type(event) is e.Played:
            moves.append({"kind": "play", "seat": event.seat})
            continue
        for source, target, chips in e.transfers(event):
            if chips:
                moves.append({"kind": "chips", "source": source, "target": target, "chips": chips})
        match event:
            case e.Dealt():
                moves.append({"kind": "deal", "seat": dealer})
            case e.TookWidow(seat):
                moves.append({"kind": "swap", "seat": seat})
            case e.Won(_, seats, share) if beat.big_win:
                text = str(narrator.about("call.big_win", seats))
                moves.append({"kind": "cheer", "text": text, "chips": share})
    return moves
