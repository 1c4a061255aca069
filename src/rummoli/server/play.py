"""The game at one table: which moves are taken, and the entries that record them. No I/O."""

from rummoli import bots
from rummoli.actions import PLAY, Action
from rummoli.dealing import next_deal
from rummoli.errors import IllegalAction
from rummoli.record.stored import StoredHand
from rummoli.refusals import why_not
from rummoli.resuming import resume
from rummoli.server.journal import Entry, Moved, Saved, Settings
from rummoli.server.protocol import Command, GoOn, Move, Prefer
from rummoli.words import Message

HANDS_SKIPPED_AT_ONCE = 10


class Play:
    def __init__(self, saved: Saved) -> None:
        self.setup = saved.setup
        self.settings = saved.settings
        self.match = resume(saved.setup, saved.hand)
        # What resuming added: nothing, unless the hand had to be voided.
        self.unsaved = self.match.ledger.events[len(saved.hand.events) :] if saved.hand else []

    @property
    def people(self) -> list[int]:
        return [seat for seat, who in enumerate(self.settings.occupants) if not who.level]

    def obey(self, seat: int, command: Command) -> Entry:
        """Raises IllegalAction, having changed nothing, if the command cannot be carried out."""
        phase = self.match.ledger.phase
        if isinstance(command, Prefer):
            occupants = list(self.settings.occupants)
            occupants[seat] = occupants[seat].model_copy(update={"auto_play": command.auto_play})
            return self._change(occupants=tuple(occupants), pace=command.pace)
        if isinstance(command, Move):
            return self._move(seat, Action(command.action))
        if isinstance(command, GoOn):
            if phase not in ("between", "over"):
                raise IllegalAction(Message("refusal.hand_unfinished"))
            return self._deal() if phase == "between" else self._change(to_result=True)
        if phase != "over" and set(self.people) & set(self.match.ledger.seated):
            raise IllegalAction(Message("refusal.still_playing"))
        return self._change(to_result=True)

    def act_unasked(self) -> list[Entry]:
        """The first deal, a computer player's move or a forced card on auto-play, if one is due."""
        question, ledger = self.match.question, self.match.ledger
        if question is None:
            return []
        if self.settings.to_result:
            return self._skip()
        if question.topic == "deal":
            return [] if ledger.checkpoint else [self._deal()]
        who = self.settings.occupants[question.seat]
        if who.level:
            return [self._answer([self._computers_choice()])]
        if who.auto_play and question.topic in ("lead", "follow") and len(question.choices) == 1:
            return [self._answer([question.choices[0]])]
        return []

    def _move(self, seat: int, action: Action) -> Entry:
        view = self.match.view(seat)
        if reason := why_not(view, action):
            raise IllegalAction(reason)
        if view.topic == "deal":
            return self._deal()
        row = [PLAY[card] for card in view.cards_in_a_row(action.card)] if action.card else []
        return self._answer(row or [action])

    def _change(self, **changes: object) -> Settings:
        self.settings = self.settings.model_copy(update=changes)
        return self.settings

    def _deal(self) -> StoredHand:
        cards = next_deal(self.setup, self.match.ledger)
        self.match.deal(cards)
        return StoredHand(deal=cards, events=tuple(self.match.ledger.events))

    def _answer(self, actions: list[Action]) -> Moved:
        return Moved(events=tuple(e for action in actions for e in self.match.answer(action)))

    def _computers_choice(self) -> Action:
        question, ledger = self.match.question, self.match.ledger
        assert question
        if len(question.choices) == 1:
            return question.choices[0]
        seed = self.setup.seed
        if seed is not None:  # the same after a restart
            seed = hash((seed, ledger.hand_number, len(ledger.events)))
        level = self.settings.occupants[question.seat].level
        assert level
        return bots.make(level, seed).choose(self.match.view(question.seat))

    def _skip(self) -> list[Entry]:
        ledger = self.match.ledger
        entries: list[Entry] = []
        for _ in range(HANDS_SKIPPED_AT_ONCE):
            if ledger.phase == "between":
                entries.append(self._deal())
            before = len(ledger.events)
            while ledger.phase not in ("between", "over"):
                self.match.answer(self._computers_choice())
            entries.append(Moved(events=tuple(ledger.events[before:])))
            if ledger.phase == "over":
                break
        return entries
