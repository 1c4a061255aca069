"""What every screen at one table is sent, and when it changes."""

from collections.abc import Awaitable, Callable, Iterable

from rummoli.record.stored import StoredHand
from rummoli.server.audience import Audience
from rummoli.server.client import Client
from rummoli.server.journal import Entry, Journal, Moved
from rummoli.server.patience import Patience
from rummoli.server.scenes.roster import roster, welcome
from rummoli.server.scenes.scene import scene
from rummoli.server.stage import PACES, Beat, Stage
from rummoli.server.table import Company, Table
from rummoli.server.venue import Venue
from rummoli.words import Message, speaking


class Show:
    table: Table

    def __init__(self, journal: Journal, venue: Venue, ring: Callable[[], Awaitable[None]]) -> None:
        """`ring` is called when a wait for someone runs out."""
        self._journal = journal
        self._network = venue.network
        self.audience = Audience(venue.limits)
        self.patience = Patience(venue.clock, ring)
        self._stand_in: str | None = None  # who has the role of a host who is gone
        self.stage: Stage | None = None  # none while the table gathers

    @property
    def company(self) -> Company:
        return self.patience.company(self.table, self.audience.here)

    @property
    def running(self) -> bool:
        if not self.stage or self.stage.reading:
            return False
        return self.audience.watching and not self.table.settings.paused

    @property
    def pace(self) -> float:
        return PACES[self.table.settings.pace]

    @property
    def turn(self) -> int | None:
        """None while the stage is behind the game, when no move can be made."""
        return self._journal.turn if self.stage and self.stage.caught_up else None

    def set_stage(self) -> None:
        """Put the game on as it stands."""
        self.stage = None
        if game := self.table.game:
            self.stage = Stage(game.setup, self._viewers)
            self.stage.queue(game.ledger.events, game.ledger.deal)
            if self.stage.lesson and not self.table.settings.to_result:
                self.stage.catch_up_with_the_learner()
            elif game.ledger.checkpoint:  # otherwise the draw for dealer is still to be watched
                self.stage.catch_up()

    def follow(self, entries: Iterable[Entry]) -> None:
        """Line up what has just been written down."""
        play = self.table.play
        if not play or not self.stage or self.table.settings.to_result:
            self.set_stage()
            return
        self.stage.recast(play.setup, self._viewers)
        for entry in entries:
            if isinstance(entry, StoredHand | Moved):
                self.stage.queue(entry.events, play.ledger.deal)

    def introduce(self) -> None:
        """Bring everyone up to date with the rules and the people."""
        self.audience.drop_hung_up()
        host, here, address = self.company.host, self.audience.here, self._network.address
        self._announce_stand_in(host)
        for client in self.audience:
            with speaking(client.language):
                client.update(welcome(self.table, client.key))
                client.update(roster(self.table, client.key, host=host, here=here, address=address))
        self.wait_for_people()

    def _announce_stand_in(self, host: str | None) -> None:
        settings = self.table.settings
        before, self._stand_in = self._stand_in, None if host == settings.host else host
        if self._stand_in not in (None, before):
            name = settings.names[settings.seats_of(host)[0]]
            self.audience.tell(Message("news.acting_host", name=name))
        elif before and not self._stand_in and host in self.audience.here:
            self.audience.tell(Message("news.host_back"))

    def send_scene(self, beat: Beat, only: Client | None = None) -> None:
        turn, host = self.turn, self.company.host
        for client in [only] if only else self.audience:
            if self.stage:
                hosting = client.key is not None and client.key == host
                with speaking(client.language):
                    client.send(scene(client, self.table, self.stage, beat, turn, hosting=hosting))
        if self.audience.drop_hung_up():
            self.introduce()
        self.wait_for_people()

    def wait_for_people(self) -> None:
        if self.audience.is_empty:
            self.patience.stop()
            return
        self.patience.follow(self.table, self.audience.here, self.turn if self.running else None)
        for client in self.audience:
            client.update(*self.patience.notice(self.table.settings.seats_of(client.key)))

    @property
    def _viewers(self) -> set[int | None]:
        settings = self.table.settings
        return {None, *map(settings.only_seat_of, settings.members)}
