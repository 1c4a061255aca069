"""What every phase works on: the rules, the ledger, and the ways to move chips."""

from collections.abc import Generator, Sequence
from functools import lru_cache
from typing import TypeVar

from rummoli.actions import Action, Question, Topic
from rummoli.events import Account, Called, Paid, Phase, PhaseBegan, Reason, Won
from rummoli.ledger import Ledger
from rummoli.rules import Rules

T = TypeVar("T")
# A part of a hand that asks questions, and its outcome.
Asking = Generator[Question, Action, T]

# Events never change and most recur, so one copy serves: a look-up costs a fifth of making one.
shared = lru_cache(maxsize=4096)
_called, _paid, _won = shared(Called), shared(Paid), shared(Won)
_phase_began = shared(PhaseBegan)


class Table:
    def __init__(self, rules: Rules, ledger: Ledger) -> None:
        self.rules = rules
        self.ledger = ledger
        self.tell = ledger.follow
        self.from_dealers_left = ledger.left_of(ledger.dealer)

    def ask(self, seat: int, topic: Topic, choices: Sequence[Action]) -> Asking[Action]:
        """Even with one possible call a player is asked: a skip would give their cards away."""
        call = yield Question(seat, topic, choices)
        self.tell(_called(seat, call))
        return call

    def begin(self, phase: Phase) -> None:
        self.tell(_phase_began(phase))

    def pay(self, seat: int, target: Account, amount: int, reason: Reason) -> None:
        """Nobody ever pays more than they have."""
        chips = self.ledger.chips[seat]
        if amount and chips:
            self.tell(_paid(seat, target, amount if amount < chips else chips, reason))

    def award(self, pot: str, seats: Sequence[int]) -> None:
        """Equal shares; the odd chips stay."""
        share = self.ledger.board[pot] // len(seats) if seats else 0
        self.tell(_won(pot, tuple(seats), share))
