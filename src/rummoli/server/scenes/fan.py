"""The cards in one seat's hand."""

from functools import lru_cache

from rummoli import events as e
from rummoli.actions import PLAY, Action
from rummoli.cards import Card, Cards
from rummoli.narration.names import poker_hand_name
from rummoli.poker import best_five, strength
from rummoli.refusals import why_not
from rummoli.rules import POKER
from rummoli.server.protocol.scene import HandCard
from rummoli.server.scenes.cards import faces_in
from rummoli.server.scenes.packing import packed
from rummoli.view import View
from rummoli.words import say, spoken


class Fan:
    """Each card is packed. Played ones keep their places, so that the rest stay put."""

    def __init__(self, view: View) -> None:
        self._language = spoken().language
        # Cards come back to the hand for a poker round that counts them.
        held = poker_cards(view) if view.phase == "poker" else view.hand
        five: tuple[Card, ...] = ()
        if view.phase == "poker" and held:
            five = best_five(held, strength(held, ace_low=view.rules.ace_low_straight))
        self._paying = paying = _paying(view)
        self._places = list(view.picked_up)
        self._held = view.hand.bits
        self.cards = [
            _in_hand(self._language, c, not c.bit & held.bits, c.bit & paying != 0, c in five)
            for c in self._places
        ]
        self.poker_hand = _poker_hand(view)

    def cut_to(self, held: int) -> None:
        """Marks the cards played since, in the list that earlier scenes were given too."""
        if held != self._held:
            for card in Cards.from_bits(self._held - held):
                gone = _in_hand(self._language, card, True, False, False)
                self.cards[self._places.index(card)] = gone
            self._held = held

    def playable(self, view: View, rows: dict[Action, list[Card]]) -> list[HandCard]:
        """Each card with its move, or with a reason of its own for having none."""
        moves = {card: action for action, row in rows.items() for card in row}
        cards = self.cards.copy()
        for card in view.hand if view.topic == "lead" else moves or [view.wanted]:
            if card and card.bit & self._held:
                action, pays = moves.get(card), card.bit & self._paying != 0
                reason = None if action else str(why_not(view, PLAY[card]))
                marked = _in_hand(self._language, card, False, pays, False, action, reason)
                cards[self._places.index(card)] = marked
        return cards


def poker_cards(view: View) -> Cards:
    return view.hand if view.rules.poker_cards == "left" else view.picked_up


def playable_rows(view: View) -> dict[Action, list[Card]]:
    """Each card that may be played now, with the cards that go in the same tap."""
    leads = view.legal_actions if view.topic in ("lead", "follow") else ()
    return {action: view.cards_in_a_row(action) for action in leads}


@lru_cache(maxsize=2048)
def _in_hand(
    language: str,
    card: Card,
    gone: bool,
    pays: bool,
    in_best_five: bool,
    action: Action | None = None,
    reason: str | None = None,
) -> HandCard:
    shown: HandCard = {
        "face": faces_in(language)[card],
        "gone": gone,
        "pays": pays,
        "in_best_five": in_best_five,
        "action": action,
        "why_not": reason,
    }
    return packed(shown)


def _poker_hand(view: View) -> str | None:
    """The seat's best five, named for as long as the poker pot is still to be won."""
    if view.rules.poker == "none":
        return None
    settled = POKER in [event.pot for event in view.events if type(event) is e.Won]
    if not (cards := poker_cards(view)) or settled or view.phase in ("between", "over"):
        return ""
    return say("table.poker_hand", hand=poker_hand_name(cards, view.rules))


def _paying(view: View) -> int:
    """The bits of the cards in hand that can still win a pot."""
    shared, held, bits = view.rules.combinations == "last-card", view.picked_up.bits, 0
    for pot, cards in view.rules.pay_sets:
        if view.board[pot] and (shared or not cards.bits & ~held):
            bits |= cards.bits
    return bits & view.hand.bits
