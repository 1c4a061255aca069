"""What one seat knows. It is built by listing that, never by hiding the rest."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rummoli.actions import Action, Question, Topic
from rummoli.cards import NO_CARDS, Card, Cards, Suits, as_cards
from rummoli.events import Event, Phase
from rummoli.ledger import Ledger
from rummoli.rules import Rules


@dataclass(slots=True)
class View:
    """A snapshot: it does not follow the game, and changing it changes nothing."""

    rules: Rules
    players: tuple[str, ...]
    seat: int | None  # None for a spectator
    hand: Cards
    picked_up: Cards  # the hand before any of it was played
    given_up: Cards
    to_act: int | None  # during a run, only the holder of the next card knows
    topic: Topic | None  # what this seat is being asked
    legal_actions: Sequence[Action]
    hand_number: int
    phase: Phase
    dealer: int
    seated: tuple[int, ...]
    chips: list[int]
    debts: list[int]
    board: dict[str, int]
    last_won: dict[str, int]  # the hand in which each pot was last won, or 0
    counts: list[int]
    widow_count: int
    calls: list[Action | None]  # each seat's latest, in this phase
    wager: int  # the high bid or bet
    staked: list[int]
    played: Cards
    run: tuple[Card, ...]
    wanted: Card | None
    suits: Suits  # allowed at the next lead
    events: tuple[Event, ...]  # of this hand

    def cards_in_a_row(self, first: str) -> list[Card]:
        """The cards that this seat plays without a break, starting with `first`."""
        row = []
        card: Card | None = getattr(first, "card", None) or Card(first)  # an action's is known
        while card and card.bit & self.hand.bits:
            row.append(card)
            card = card.higher
        return row

    def pots_won_by(self, cards: str | Iterable[str]) -> dict[str, int]:
        """The card and run pots that playing these cards now would win."""
        row = as_cards(cards)
        if not row.bits & self.rules.pay_cards.bits:
            return {}
        played = self.played.bits | row.bits
        return {
            pot: self.board[pot]
            for card in row
            for pot in self.rules.pots_won_by(card, played, self.picked_up.bits)
            if self.board[pot]
        }


def view_of(
    seat: int | None,
    rules: Rules,
    players: tuple[str, ...],
    ledger: Ledger,
    question: Question | None,
) -> View:
    asked = question if question and question.seat == seat else None
    known = asked or (question if question and question.topic != "follow" else None)
    return View(
        rules,
        players,
        seat,
        NO_CARDS if seat is None else ledger.hand(seat),
        NO_CARDS if seat is None else ledger.picked_up[seat],
        NO_CARDS if seat is None else ledger.given_up[seat],
        known.seat if known else None,
        asked.topic if asked else None,
        asked.choices if asked else (),
        ledger.hand_number,
        ledger.phase,
        ledger.dealer,
        ledger.seated,
        ledger.chips.copy(),
        ledger.debts.copy(),
        ledger.board.copy(),
        ledger.last_won.copy(),
        ledger.counts,
        len(ledger.widow),
        ledger.calls.copy(),
        ledger.wager,
        ledger.staked.copy(),
        ledger.played,
        tuple(ledger.run),
        ledger.wanted,
        ledger.suits,
        tuple(ledger.events),
    )
