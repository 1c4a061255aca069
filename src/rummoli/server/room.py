"""A table in memory. It takes one thing at a time, and shows nothing that is not yet on disk."""

import asyncio
import logging
import traceback
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from rummoli.errors import IllegalAction, RummoliError
from rummoli.events import HandOpened
from rummoli.record.stored import StoredHand
from rummoli.server import hosting
from rummoli.server.audience import Audience
from rummoli.server.client import Client
from rummoli.server.house import House
from rummoli.server.journal import Journal, Moved
from rummoli.server.keys import hashed, new_secret
from rummoli.server.patience import Patience
from rummoli.server.protocol import commands as c
from rummoli.server.scenes.roster import roster, welcome
from rummoli.server.scenes.scene import scene
from rummoli.server.settings import Change
from rummoli.server.stage import PACES, STILL, SUSPENSE, Beat, Stage
from rummoli.server.store import StoreError
from rummoli.server.table import Company, Outcome, Table
from rummoli.words import Message, say

# In seconds.
ON_RETURN = 1.5  # to take in the table before play goes on
RETRY = 3.0
LONG_BREAK = 3 * 3600

logger = logging.getLogger("rummoli")


class Room:
    table: Table

    def __init__(self, table: str, house: House) -> None:
        self.journal = Journal(house.store, table)
        self.house = house
        self.audience = Audience(house.limits)
        self.stage: Stage | None = None  # none while the table gathers
        self._patience = Patience(house.clock, self.look_again)
        self._loaded = False
        self._checkpoints: list[HandOpened] = []
        self._lock = asyncio.Lock()  # first come, first served: it is the table's queue
        self._timer: asyncio.Task[None] | None = None

    async def join(self, client: Client) -> None:
        async with self._turn(client):
            if not self._loaded and not await self._load():
                client.turn_away(say("refusal.no_table"))
                return
            idle = not self._running
            if not self.audience.admit(client, self.table.settings):
                return
            self._introduce()
            if idle and self._running and self.stage and not self.stage.ledger.events:
                await self._step()
            else:
                self._show(STILL, only=client)
                self._wake(ON_RETURN * self._pace)

    async def leave(self, client: Client) -> None:
        client.hang_up()
        await self.look_again()

    async def look_again(self) -> None:
        """Someone has gone, a wait has run out, or the server has a new address."""
        async with self._turn():
            if self._loaded:
                self._introduce()
                self._wake(0)

    async def gesture(self, client: Client, gesture: c.Gesture) -> None:
        async with self._turn(client):
            if client.hung_up:
                return
            try:
                self._gesture(client, gesture)
            except IllegalAction as refusal:
                client.refuse(None, refusal)

    def _gesture(self, client: Client, gesture: c.Gesture) -> None:
        settings = self.table.settings
        match gesture:
            case c.Watching(on=on):
                client.watching = on
                self._wait_for_people()
                self._wake(ON_RETURN * self._pace)
            case c.Look(seat=seat):
                if seat is not None and seat not in settings.seats_of(client.key):
                    raise IllegalAction(Message("refusal.not_your_seat"))
                client.looking_at = seat
                self._show(STILL, only=client)
            case c.React(reaction=reaction):
                self.audience.react(client, reaction, settings)
            case c.Nudge():
                self.audience.nudge(client, self._patience.overdue, settings)

    async def handle(self, client: Client, command: c.Command) -> None:
        async with self._turn(client):
            if not client.hung_up and await self._obey(client, command):
                await self._go_on(client, command)

    async def _obey(self, client: Client, command: c.Command) -> bool:
        """Whether it changed anything."""
        secret = None if client.key else new_secret()
        key = client.key or hashed(secret or "")
        command_id = f"{key[:16]}:{command.id}"  # each device has its own ids
        before = self.table.settings
        try:
            if await self.journal.has_done(command_id):
                client.send({"type": "done", "id": command.id})
                return False
            if isinstance(command, c.Move | c.GoOn) and command.turn != self._turn_shown:
                raise IllegalAction(Message("refusal.stale"))
            await self._commit(self.table.obey(key, command, self._company), command_id, client)
        except RummoliError as refusal:
            client.refuse(command.id, refusal)
            return False
        except StoreError as error:
            client.refuse(command.id, say("refusal.not_saved", fault=error))
            await self._recover(error)
            return False
        if secret:
            client.key = key
            client.send({"type": "key", "secret": secret})
        client.send({"type": "done", "id": command.id})
        self.audience.see_out(before, self.table.settings, key)
        return True

    async def _go_on(self, client: Client, command: c.Command) -> None:
        if isinstance(command, c.Move):
            client.looking_at = None
        else:
            self._introduce()
        moved = isinstance(command, c.Move | c.GoOn | c.Start)
        if moved and self.stage and not self.stage.caught_up:
            await self._step()
            return
        self._show(STILL)
        if self.table.settings.to_result:
            self._cue(None)
        self._wake(0)

    async def _step(self, suspense_over: bool = False) -> None:
        """Show the next beat, first making a move if there is none to show."""
        assert self.stage
        if self.stage.caught_up and not await self._act_unasked():
            return
        if self.stage.stop_is_next and not suspense_over:
            self._cue(SUSPENSE * self._pace, suspense_over=True)
            return
        beat = STILL if self.stage.caught_up else self.stage.advance()
        beat = replace(beat, seconds=beat.seconds * self._pace)
        if beat == STILL or self.stage.ledger.phase in ("between", "over"):
            self._introduce()
        self._show(beat)
        self._cue(beat.seconds)

    async def _act_unasked(self) -> bool:
        outcome = self.table.act_unasked(self._company, time_is_up=self._patience.time_is_up)
        if not outcome.entries:
            self._cue(None)
            return False
        try:
            await self._commit(outcome)
        except StoreError as error:
            for client in self.audience:
                client.refuse(None, say("refusal.not_saved", fault=error))
            await self._recover(error)
            return False
        return True

    async def _commit(
        self, outcome: Outcome, command_id: str | None = None, sender: Client | None = None
    ) -> None:
        await self.journal.write(outcome.entries, command_id)
        play = self.table.play
        if not play or not self.stage or self.table.settings.to_result:
            await self._set_stage()
        else:
            self.stage.recast(play.setup, self._viewers)
            for entry in outcome.entries:
                if isinstance(entry, StoredHand | Moved):
                    self.stage.queue(entry.events, play.match.ledger.deal)
        if outcome.news:
            self.audience.tell(outcome.news, but_not=sender)

    async def _recover(self, error: StoreError) -> None:
        """The table in memory has run ahead of the log, so it is read again."""
        logger.warning(say("serve.not_saved", table=self.journal.table, fault=error))
        await self._load()
        self._introduce()
        self._show(STILL)
        self._cue(RETRY)

    async def _load(self) -> bool:
        saved = await self.journal.read()
        if not saved:
            return False
        table = self.table = Table(saved, self.house.seed)
        if table.play and table.play.unsaved:
            await self.journal.write([Moved(events=tuple(table.play.unsaved))])
        if self.house.clock.now() - saved.listing.at > LONG_BREAK:
            rested = hosting.after_a_long_break(table.settings)
            if rested != table.settings:
                await self.journal.write(table.change(Change(rested)).entries)
        await self._set_stage()
        self._patience.start_afresh(self.journal.turn)
        self._loaded = True
        return True

    async def _set_stage(self) -> None:
        """Show the game as it stands."""
        self.stage, self._checkpoints = None, []
        if play := self.table.play:
            ledger = play.match.ledger
            self.stage = Stage(play.setup, self._viewers)
            self.stage.queue(ledger.events, ledger.deal)
            if ledger.checkpoint:  # otherwise the draw for dealer is still to be watched
                self.stage.catch_up()
            if ledger.phase == "over" and self.table.settings.to_result:
                self._checkpoints = await self.journal.checkpoints()

    def _introduce(self) -> None:
        """Bring everyone up to date with the rules and the people."""
        self.audience.drop_hung_up()
        host, here, address = self._company.host, self.audience.here, self.house.network.address
        for client in self.audience:
            client.update(welcome(self.table, client.key))
            client.update(roster(self.table, client.key, host=host, here=here, address=address))
        self._wait_for_people()

    def _show(self, beat: Beat, only: Client | None = None) -> None:
        turn, host, result = self._turn_shown, self._company.host, self._checkpoints
        for client in [only] if only else self.audience:
            if self.stage:
                hosting = client.key is not None and client.key == host
                client.send(
                    scene(
                        client,
                        self.table,
                        self.stage,
                        beat,
                        turn=turn,
                        hosting=hosting,
                        checkpoints=result,
                    )
                )
        if self.audience.drop_hung_up():
            self._introduce()
        self._wait_for_people()

    def _wait_for_people(self) -> None:
        if not any(self.audience):
            self._patience.stop()
            return
        turn = self._turn_shown if self._running else None
        self._patience.follow(self.table, self.audience.here, turn)
        for client in self.audience:
            client.update(*self._patience.notice(self.table.settings.seats_of(client.key)))

    @property
    def _company(self) -> Company:
        return self._patience.company(self.table, self.audience.here)

    @property
    def _viewers(self) -> set[int | None]:
        settings = self.table.settings
        return {None, *map(settings.only_seat_of, settings.members)}

    @property
    def _running(self) -> bool:
        return bool(self.stage) and self.audience.watching and not self.table.settings.paused

    @property
    def _pace(self) -> float:
        return PACES[self.table.settings.pace]

    @property
    def _turn_shown(self) -> int | None:
        return self.journal.turn if self.stage and self.stage.caught_up else None

    def _wake(self, seconds: float) -> None:
        """See that a step is pending if the table is running, and that none is if it is not."""
        if self._timer is None or not self._running:
            self._cue(seconds)

    def _cue(self, seconds: float | None, suspense_over: bool = False) -> None:
        """Replace the pending step. Only the lock's holder calls this, so none is cut short."""

        async def step_later(seconds: float) -> None:
            await self.house.clock.hold(seconds)
            async with self._turn():
                await self._step(suspense_over)

        if self._timer and self._timer is not asyncio.current_task():
            self._timer.cancel()
        self._timer = None
        if seconds is not None and self._running:
            self._timer = asyncio.create_task(step_later(seconds))

    @asynccontextmanager
    async def _turn(self, *visitors: Client) -> AsyncIterator[None]:
        """Hold the table. A fault closes this table alone, and its log is left as it is."""
        async with self._lock:
            try:
                yield
            except Exception as fault:
                # The fault's own text is left out: it could name a hidden card.
                where = "".join(traceback.format_tb(fault.__traceback__))
                kind, table = type(fault).__name__, self.journal.table
                logger.error(say("serve.set_aside", table=table, fault=kind, where=where))
                for client in {*self.audience, *visitors}:
                    if isinstance(fault, StoreError):  # which may pass, so they try again
                        client.hang_up()
                    else:
                        client.turn_away(say("refusal.set_aside"), for_good=False)
                self.audience.drop_hung_up()
                self._loaded = False
                self._patience.stop()
                self._cue(None)
