"""A table's people and its game: who may do what, and what to write down. No I/O."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, assert_never

from rummoli.actions import Action
from rummoli.errors import IllegalAction
from rummoli.record.stored import StoredSetup
from rummoli.rules import Rules
from rummoli.server import hosting, seats
from rummoli.server.journal import Entry, Ready, Saved
from rummoli.server.play import Play
from rummoli.server.protocol import commands as c
from rummoli.server.settings import Change, Settings
from rummoli.words import Message


class Outcome(NamedTuple):
    entries: Sequence[Entry]
    news: Message | None = None


class Company(NamedTuple):
    """Who is here at this moment."""

    host: str | None  # the host, or whoever has the role while they are gone
    gone: Collection[str]  # away for too long to be waited for
    now: float


class Table:
    def __init__(self, saved: Saved, seed: int | None) -> None:
        self.code = saved.listing.code
        self.settings = saved.settings
        self.play = Play(saved.setup, saved.hand, saved.settings) if saved.setup else None
        self.ready = saved.ready
        self._seed = seed

    @property
    def rules(self) -> Rules:
        rules = self.play.setup.rules if self.play else self.settings.plan
        assert rules
        return rules

    @property
    def open_seats(self) -> list[int]:
        """Computer players' seats that a person could take."""
        if not self.play:
            return seats.computers_seats(self.settings, range(len(self.settings.occupants)))
        ledger = self.play.match.ledger
        over = ledger.phase == "over" or self.settings.to_result
        return [] if over else seats.computers_seats(self.settings, ledger.seated)

    @property
    def only_computers_left(self) -> bool:
        assert self.play
        return len(self.open_seats) == len(self.play.match.ledger.seated)

    def awaited(self, gone: Collection[str]) -> list[int]:
        """The people who are holding the game up. Between hands, none until one is ready."""
        if not self.play or self.settings.to_result:
            return []
        question, occupants = self.play.match.question, self.settings.occupants
        if question and question.topic != "deal":
            who = occupants[question.seat]
            unasked = who.level or (who.auto_play and self.play.card_is_forced)
            return [] if unasked else [question.seat]
        return [
            seat
            for seat in (self.play.match.ledger.seated if self.ready else ())
            if not occupants[seat].level and occupants[seat].secret_hash not in {*self.ready, *gone}
        ]

    def obey(self, key: str, command: c.Command, company: Company) -> Outcome:
        """Raises RummoliError, having changed nothing, if the command cannot be carried out."""
        if key not in self.settings.members and not isinstance(command, c.Join | c.TakeCharge):
            raise IllegalAction(Message("refusal.only_watching"))
        if isinstance(command, c.PlayCommand):
            return Outcome([self._play(key, command, company)])
        if not isinstance(command, c.HostCommand):
            return self.change(self._own_affair(key, command, hosting=key == company.host))
        if key != company.host:
            raise IllegalAction(Message("refusal.only_host"))
        if self.play and isinstance(command, _WHILE_GATHERING):
            raise IllegalAction(Message("refusal.started"))
        if isinstance(command, c.Start):
            setup = hosting.set_up(self.settings, self._seed)
            self.settings = self.settings.but(plan=None)
            self.play = Play(setup, None, self.settings)
            return Outcome([StoredSetup.of(setup), self.settings])
        return self.change(self._hosts_decision(key, command, company.now))

    def change(self, change: Change) -> Outcome:
        self.settings = change.settings
        if self.settings.plan:
            self.play, self.ready = None, set()
        elif self.play:
            self.play.amend(self.settings)
        return Outcome([self.settings], change.news)

    def act_unasked(self, company: Company, *, time_is_up: bool) -> Outcome:
        """Whatever is due without anyone's asking, which may be nothing."""
        play, settings = self.play, self.settings
        assert play
        question, ledger = play.match.question, play.match.ledger
        if settings.to_result:
            return Outcome(play.skip([who.level for who in settings.occupants]) if question else [])
        if settings.ends_at and settings.ends_at <= company.now:
            return self.change(hosting.call_last_hand(settings, ledger))
        awaited = self.awaited(company.gone)
        if awaited and not time_is_up:
            return Outcome([])
        if not question or question.topic == "deal":
            return Outcome([self._go_on(play)] if self.ready or not ledger.checkpoint else [])
        who = settings.occupants[question.seat]
        if awaited:
            return Outcome([play.cautious_move()], Message("news.time_up", name=who.name))
        return Outcome([play.computers_move(who.level or seats.STAND_IN)])

    def _play(self, key: str, command: c.PlayCommand, company: Company) -> Entry:
        play, held = self.play, self.settings.seats_of(key)
        if not play:
            raise IllegalAction(Message("refusal.not_started"))
        if not held and (key != company.host or isinstance(command, c.Move)):
            raise IllegalAction(Message("refusal.only_watching"))
        if self.settings.paused:
            raise IllegalAction(Message("refusal.paused"))
        question = play.match.question
        if isinstance(command, c.Skip):
            if question and not self.only_computers_left:
                raise IllegalAction(Message("refusal.still_playing"))
            return self._to_result()
        if question and question.topic != "deal":
            if isinstance(command, c.GoOn):
                raise IllegalAction(Message("refusal.hand_unfinished"))
            seat = question.seat if question.seat in held else held[0]
            if self.settings.occupants[seat].level:
                raise IllegalAction(Message("refusal.minded"))
            return play.move(seat, Action(command.action))
        if isinstance(command, c.Move) and command.action != "deal":
            raise IllegalAction(Message("refusal.not_now" if question else "refusal.over"))
        self.ready.add(key)
        return Ready(secret_hash=key) if self.awaited(company.gone) else self._go_on(play)

    def _go_on(self, play: Play) -> Entry:
        self.ready = set()
        return play.deal() if play.match.question else self._to_result()

    def _to_result(self) -> Settings:
        self.settings = self.settings.but(to_result=True)
        return self.settings

    def _own_affair(
        self,
        key: str,
        command: c.Prefer | c.Join | c.Leave | c.Rename | c.StandIn | c.TakeCharge,
        *,
        hosting: bool,
    ) -> Change:
        settings = self.settings
        match command:
            case c.Join():
                return seats.join(settings, key, command, self.open_seats, hosting=hosting)
            case c.Leave():
                return seats.leave(settings, key)
            case c.TakeCharge():
                return Change(settings.but(host=key), Message("news.owner"))
            case c.Prefer():
                for seat in settings.seats_of(key):
                    settings = settings.with_seat(seat, auto_play=command.auto_play)
                return Change(settings.but(pace=(hosting and command.pace) or settings.pace))
        seat = settings.seat_of(command.player)
        if not hosting and seat not in settings.seats_of(key):
            raise IllegalAction(Message("refusal.only_host"))
        if isinstance(command, c.Rename):
            return seats.rename(settings, seat, command.name)
        return seats.stand_in(settings, seat, command.on)

    def _hosts_decision(self, key: str, command: c.HostCommand, now: float) -> Change:
        settings, play = self.settings, self.play
        assert not isinstance(command, c.Start)
        match command:
            case c.AddComputer():
                return seats.add_computer(settings, command.level)
            case c.Place():
                return seats.place(settings, command.player, command.seat)
            case c.Remove():
                return seats.remove(settings, command.player, key)
            case c.Admit():
                return seats.admit(settings, command.name, command.player)
            case c.MakeHost():
                return seats.make_host(settings, command.player)
            case c.ChooseRules():
                return hosting.choose_rules(settings, command)
            case c.ChooseDealer():
                return hosting.choose_dealer(settings, command.player)
            case c.Adjust():
                return hosting.adjust(settings, command, play.match.ledger if play else None, now)
            case c.PlayAgain():
                if not play or play.match.question:
                    raise IllegalAction(Message("refusal.game_unfinished"))
                return hosting.gather_again(settings, play.as_started.rules)
        assert_never(command)


_WHILE_GATHERING = c.AddComputer | c.Place | c.ChooseRules | c.ChooseDealer | c.Start
