"""A game in progress. It holds the ledger and the current hand, and nothing older."""

from rummoli.actions import DEAL, Action, Question
from rummoli.deal import Deal
from rummoli.engine.ending import between_hands, play_final_poker
from rummoli.engine.hand import play_hand
from rummoli.engine.table import Asking, Table
from rummoli.errors import IllegalAction, RummoliError
from rummoli.events import Event
from rummoli.ledger import Ledger
from rummoli.refusals import refusal
from rummoli.rules import Rules
from rummoli.view import View, view_of
from rummoli.words import Message


class Match:
    question: Question | None  # None once the game is over
    _hand: Asking[None]

    def __init__(self, rules: Rules, players: tuple[str, ...], ledger: Ledger) -> None:
        """The ledger must stand between hands."""
        self.rules = rules
        self.players = players
        self.ledger = ledger
        self._await_deal()

    def view(self, seat: int | None) -> View:
        return view_of(seat, self.rules, self.players, self.ledger, self.question)

    def check(self, typed: str) -> Action:
        """The action, if the player whose turn it is may take it."""
        question = self.question
        if question is None:
            raise IllegalAction(Message("refusal.over"))
        try:
            action = Action(typed)
        except IllegalAction:
            raise IllegalAction(refusal(self.view(question.seat), typed, None)) from None
        if action not in question.choices:
            raise IllegalAction(refusal(self.view(question.seat), typed, action))
        return action

    def deal(self, cards: Deal) -> None:
        """Start the next hand. Between hands, this is the only answer."""
        table = Table(self.rules, self.ledger)
        table.tell(self.ledger.make_checkpoint())
        if self.ledger.final:
            play_final_poker(table, cards)
            self._await_deal()
        else:
            self._table = table
            self._hand = play_hand(table, cards)
            self.question = next(self._hand)

    def answer(self, action: str) -> list[Event]:
        """Take a call or a card from whoever is asked, and return what came of it."""
        question = self.question
        if question is None or type(action) is not Action or action not in question.choices:
            action = self.check(action)
        events = self.ledger.events
        before = len(events)
        try:
            self.question = self._hand.send(action)
        except StopIteration:
            if self.ledger.phase != "between":  # Ctrl-C, say, ended the hand's generator early
                raise RummoliError(Message("error.interrupted")) from None
            between_hands(self._table)
            self._await_deal()
        return events[before:]

    def _await_deal(self) -> None:
        over = self.ledger.phase == "over"
        self.question = None if over else Question(self.ledger.dealer, "deal", (DEAL,))
