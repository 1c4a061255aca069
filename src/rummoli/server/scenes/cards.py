"""Cards on the screen: in the hand, and turned up for everyone."""

from collections.abc import Iterable
from functools import cache

from rummoli import events as e
from rummoli.actions import PLAY, Action
from rummoli.cards import DECK, Card, Cards, cards_of
from rummoli.narration.names import poker_hand_name
from rummoli.narration.story import Narrator
from rummoli.poker import best_five, strength
from rummoli.refusals import why_not
from rummoli.rules import POKER
from rummoli.server.protocol.scene import Face, HandCard, Reveal, Shown
from rummoli.view import View
from rummoli.words import catalogue_of, say, spoken


def face(card: Card) -> Face:
    return _faces(spoken().language)[card]


def faces(cards: Iterable[Card]) -> list[Face]:
    return list(map(_faces(spoken().language).__getitem__, cards))


@cache
def _faces(language: str) -> dict[Card, Face]:
    words = catalogue_of(language)
    return {
        card: {
            "card": str(card),
            "index": words.say(f"index.{card.rank}"),
            "suit": card.suit,
            "name": words.render(card.in_words),
        }
        for card in DECK
    }


def next_card(view: View) -> tuple[Card | None, bool]:
    """The card above the last one played, and whether the run has been stopped for want of it."""
    for event in reversed(view.events if view.phase == "play" else ()):
        if isinstance(event, e.Stopped):
            return event.card.higher, True
        if isinstance(event, e.Played):
            return event.card.higher if view.counts[event.seat] else None, False
    return None, False


def poker_cards(view: View) -> Cards:
    return view.hand if view.rules.poker_cards == "left" else view.picked_up


def _poker_hand(view: View) -> str | None:
    """The seat's best five, named for as long as the poker pot is still to be won."""
    if view.rules.poker == "none" or view.seat is None:
        return None
    won = (event.pot for event in view.events if type(event) is e.Won)
    settled = POKER in won
    if not (cards := poker_cards(view)) or settled or view.phase in ("between", "over"):
        return ""
    return say("table.poker_hand", hand=poker_hand_name(cards, view.rules))


def playable_rows(view: View) -> dict[Action, list[Card]]:
    """Each card that may be played now, with the cards that go in the same tap."""
    leads = view.legal_actions if view.topic in ("lead", "follow") else ()
    return {action: view.cards_in_a_row(action) for action in leads}


def hand(view: View) -> tuple[list[HandCard], str | None]:
    """The cards, and their best poker hand. Played ones keep their places, so the rest stay put."""
    five: tuple[Card, ...] = ()
    # Cards come back to the hand for a poker round that counts them.
    held = poker_cards(view) if view.phase == "poker" else view.hand
    if view.phase == "poker" and held:
        five = best_five(held, strength(held, ace_low=view.rules.ace_low_straight))
    paying, printed = _paying(view), _faces(spoken().language)
    cards: list[HandCard] = [
        {
            "face": printed[card],
            "gone": not card.bit & held.bits,
            "pays": bool(card.bit & paying),
            "in_best_five": card in five,
            "action": None,
            "why_not": None,
        }
        for card in view.picked_up
    ]
    return cards, _poker_hand(view)


def playable(cards: list[HandCard], view: View, rows: dict[Action, list[Card]]) -> list[HandCard]:
    """The cards of `hand`, each with its move, or with a reason of its own for having none."""
    moves = {card: action for action, row in rows.items() for card in row}
    marked = cards.copy()
    for place, card in enumerate(view.picked_up):
        if card in moves:
            marked[place] = {**cards[place], "action": moves[card]}
        elif (view.topic == "lead" or card == view.wanted) and not cards[place]["gone"]:
            marked[place] = {**cards[place], "why_not": str(why_not(view, PLAY[card]))}
    return marked


def _paying(view: View) -> int:
    """The bits of the cards in hand that can still win a pot."""
    shared, held, bits = view.rules.combinations == "last-card", view.picked_up.bits, 0
    for pot, cards in view.rules.pay_sets:
        if view.board[pot] and (shared or not cards.bits & ~held):
            bits |= cards.bits
    return bits & view.hand.bits


def reveal(view: View, narrator: Narrator) -> Reveal | None:
    """The draw for dealer or a showdown, while it is going on."""
    if not view.hand_number and view.phase == "between":
        return _draw(view, narrator)
    showed = [event for event in view.events if isinstance(event, e.Showed)]
    final = any(isinstance(event, e.HandOpened) and event.final for event in view.events[:1])
    if not showed or not (view.phase == "poker" or final):
        return None
    after = view.events[view.events.index(showed[-1]) + 1 :]
    winners = after[0].seats if after and isinstance(after[0], e.Won) else ()
    rows: list[Shown] = [
        {
            "name": str(narrator.name(event.seat)),
            "cards": faces(event.cards),
            "hand": str(poker_hand_name(cards_of(event.cards), view.rules)),
            "best": event.seat in winners,
        }
        for event in showed
    ]
    still_in = [seat for seat in view.seated if view.calls[seat] not in ("out", "fold")]
    title = say("phase.final-poker" if final else "table.showdown")
    return {"kind": "showdown", "title": title, "rows": rows, "expected": len(still_in)}


def _draw(view: View, narrator: Narrator) -> Reveal | None:
    drawn: dict[int, list[Card]] = {}
    for event in view.events:
        if isinstance(event, e.Drew):
            for seat, card in zip(event.seats, event.cards, strict=True):
                drawn.setdefault(seat, []).append(card)
    if not drawn:
        return None
    dealer = view.dealer if isinstance(view.events[-1], e.DealPassed) else None
    rows: list[Shown] = [
        {
            "name": str(narrator.name(seat)),
            "cards": faces(cards),
            "hand": say("ui.dealer") if seat == dealer else "",
            "best": seat == dealer,
        }
        for seat, cards in drawn.items()
    ]
    return {"kind": "draw", "title": say("table.draw"), "rows": rows, "expected": len(rows)}
