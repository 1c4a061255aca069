"""A table in memory. It takes one thing at a time, and shows nothing that is not yet on disk."""

import asyncio
import logging
import traceback
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from rummoli.errors import IllegalAction, RummoliError
from rummoli.server import hosting
from rummoli.server.bank import Bank
from rummoli.server.client import Client
from rummoli.server.hints import give_hint
from rummoli.server.journal import Journal, Moved
from rummoli.server.keys import hashed, new_secret
from rummoli.server.protocol import commands as c
from rummoli.server.settings import Change
from rummoli.server.show import Show
from rummoli.server.stage import STILL, SUSPENSE, Beat
from rummoli.server.store import StoreError
from rummoli.server.table import Outcome, Table
from rummoli.server.venue import Venue
from rummoli.words import Message, english, speaking

# In seconds.
ON_RETURN = 1.5  # to take in the table before play goes on
CHIPS_MOVE = 1.4  # after a banker's entry
RETRY = 3.0
LONG_BREAK = 3 * 3600

logger = logging.getLogger("rummoli")
_say = english().say  # whoever's request led to the line


class Room:
    table: Table

    def __init__(self, table: str, venue: Venue) -> None:
        self.journal = Journal(venue.store, table)
        self.venue = venue
        self.show = Show(self.journal, venue, self.look_again)
        self.audience = self.show.audience
        self._loaded = False
        self._finished = False  # as the store has it
        self._lock = asyncio.Lock()  # first come, first served: it is the table's queue
        self._timer: asyncio.Task[None] | None = None

    async def join(self, client: Client) -> None:
        async with self._held(client):
            if not self._loaded and not await self._load():
                client.turn_away(Message("refusal.no_table"))
                return
            idle = not self.show.running
            if not self.audience.admit(client, self.table.settings):
                return
            self.show.introduce()
            if idle and self.show.running and self.show.stage and not self.show.stage.ledger.events:
                await self._step()
            else:
                self.show.send_scene(STILL, only=client)
                self._wake(ON_RETURN * self.show.pace)

    async def leave(self, client: Client) -> None:
        client.hang_up()
        await self.look_again()

    async def look_again(self) -> None:
        """Someone has gone, a wait has run out, or the server has a new address."""
        async with self._held():
            if self._loaded:
                self.show.introduce()
                self._wake(0)

    async def gesture(self, client: Client, gesture: c.Gesture) -> None:
        async with self._held(client):
            if client.hung_up:
                return
            try:
                self._gesture(client, gesture)
            except IllegalAction as refusal:
                client.refuse(None, refusal.message)

    def _gesture(self, client: Client, gesture: c.Gesture) -> None:
        settings = self.table.settings
        match gesture:
            case c.Watching(on=on):
                client.watching = on
                self.show.wait_for_people()
                self._wake(ON_RETURN * self.show.pace)
            case c.Look(seat=seat):
                if seat is not None and seat not in settings.seats_of(client.key):
                    raise IllegalAction(Message("refusal.not_your_seat"))
                client.looking_at = seat
                self.show.send_scene(STILL, only=client)
            case c.GotIt(after=after):
                stage = self.show.stage
                if not client.key or not settings.has_a_place(client.key):
                    raise IllegalAction(Message("refusal.only_watching"))
                if stage and stage.reading and after == len(stage.ledger.events):
                    stage.reading = False
                    self.show.send_scene(STILL)
                    self._wake(0)
            case c.AskHint(turn=turn):
                give_hint(client, turn, self.show, self.venue.thinkers)
            case c.React(reaction=reaction):
                self.audience.react(client, reaction, settings)
            case c.Nudge():
                self.audience.nudge(client, self.show.patience.overdue, settings)

    async def handle(self, client: Client, command: c.Command) -> None:
        async with self._held(client):
            if client.hung_up:
                return
            try:
                await self._obey(client, command)
            except RummoliError as refusal:
                client.refuse(command.id, refusal.message)
            except StoreError as error:
                client.refuse(command.id, Message("refusal.not_saved", fault=error))
                await self._recover(error)

    async def _obey(self, client: Client, command: c.Command) -> None:
        secret = (command.secret if isinstance(command, c.Join) else None) or new_secret()
        key, before = client.key or hashed(secret), self.table.settings
        command_id = f"{key[:16]}:{command.id}"  # each device has its own ids
        returning = not client.key and key in before.members  # its first join got no answer
        outcome = Outcome([])
        if not returning and not await self.journal.has_done(command_id):
            if isinstance(command, c.OnATurn) and command.turn != self.show.turn:
                raise IllegalAction(Message("refusal.stale"))
            with speaking(client.language):  # which names any new computer player
                outcome = self.table.obey(key, command, self.show.company)
            if isinstance(command, c.Delete):
                await self._delete(client, command)
                return
        if outcome.entries:
            await self._commit(outcome, command_id, client)
        after = self.table.settings
        if newcomer := not client.key and key in after.members:
            client.key = key
            client.send({"type": "secret", "secret": secret})
        client.send({"type": "done", "id": command.id})
        self.audience.see_out(before, after, key)
        if after.asking != before.asking and after == before.but(asking=after.asking):
            self.show.introduce()  # which spares everyone a scene
        elif outcome.entries or newcomer:
            await self._go_on(client, command)

    async def _delete(self, client: Client, command: c.Delete) -> None:
        await self.venue.store.delete(self.journal.table)
        client.send({"type": "done", "id": command.id})
        for everyone in self.audience:
            everyone.turn_away(Message("refusal.deleted"), for_good=True)
        self._close()

    async def _go_on(self, client: Client, command: c.Command) -> None:
        if isinstance(command, c.Move):
            client.looking_at = None
        else:
            self.show.introduce()
        moved = isinstance(command, c.Move | c.GoOn | c.Start)
        if moved and self.show.stage and not self.show.stage.caught_up:
            await self._step()
            return
        if isinstance(command, c.Enter) and isinstance(bank := self.table.game, Bank):
            self.show.send_scene(Beat(bank.lines[-1].events, CHIPS_MOVE))
        else:
            self.show.send_scene(STILL)
        if self.table.settings.to_result:
            self._cue(None)
        self._wake(0)

    async def _step(self, suspense_over: bool = False) -> None:
        """Show the next beat, first making a move if there is none to show."""
        assert self.show.stage
        if self.show.stage.caught_up and not await self._act_unasked():
            return
        if self.show.stage.stop_is_next and not suspense_over:
            self._cue(SUSPENSE * self.show.pace, suspense_over=True)
            return
        beat = STILL if self.show.stage.caught_up else self.show.stage.advance()
        beat = replace(beat, seconds=beat.seconds * self.show.pace)
        if beat == STILL or self.show.stage.ledger.phase in ("between", "over"):
            self.show.introduce()
        self.show.send_scene(beat)
        self._cue(beat.seconds)

    async def _act_unasked(self) -> bool:
        puzzle = self.table.puzzle
        thought = await self.venue.thinkers.move(*puzzle) if puzzle else None
        outcome = self.table.act_unasked(
            self.show.company, time_is_up=self.show.patience.time_is_up, thought=thought
        )
        if not outcome.entries:
            self._cue(None)
            return False
        try:
            await self._commit(outcome)
        except StoreError as error:
            for client in self.audience:
                client.refuse(None, Message("refusal.not_saved", fault=error))
            await self._recover(error)
            return False
        return True

    async def _commit(
        self, outcome: Outcome, command_id: str | None = None, sender: Client | None = None
    ) -> None:
        finished = None if self.table.finished == self._finished else self.table.finished
        await self.journal.write(outcome.entries, command_id, finished)
        self._finished = self.table.finished
        await self._read_story()
        self.show.follow(outcome.entries)
        if outcome.news:
            self.audience.tell(outcome.news, but_not=sender)

    async def _recover(self, error: StoreError) -> None:
        """The table in memory has run ahead of the log, so it is read again."""
        logger.warning(_say("serve.not_saved", table=self.journal.table, fault=error))
        await self._load()
        self.show.introduce()
        self.show.send_scene(STILL)
        self._cue(RETRY)

    async def _load(self) -> bool:
        saved = await self.journal.read()
        if not saved:
            return False
        table = self.table = self.show.table = Table(saved, self.venue.seed)
        if table.play and table.play.unsaved:
            await self.journal.write([Moved(events=tuple(table.play.unsaved))])
        if self.venue.clock.now() - saved.listing.at > LONG_BREAK:
            rested = hosting.after_a_long_break(table.settings)
            if entries := table.change(Change(rested)).entries:
                await self.journal.write(entries)
        await self._read_story()
        self.show.set_stage()
        self.show.patience.start_afresh(self.journal.turn)
        self._loaded, self._finished = True, table.finished
        return True

    async def _read_story(self) -> None:
        at_result = self.table.finished and self.table.settings.to_result
        self.table.story = (self.table.story or await self.journal.story()) if at_result else ()

    def _wake(self, seconds: float) -> None:
        """See that a step is pending if the table is running, and that none is if it is not."""
        if self._timer is None or not self.show.running:
            self._cue(seconds)

    def _cue(self, seconds: float | None, suspense_over: bool = False) -> None:
        """Replace the pending step. Only the lock's holder calls this, so none is cut short."""

        async def step_later(seconds: float) -> None:
            await self.venue.clock.hold(seconds)
            async with self._held():
                await self._step(suspense_over)

        if self._timer and self._timer is not asyncio.current_task():
            self._timer.cancel()
        self._timer = None
        if seconds is not None and self.show.running:
            self._timer = asyncio.create_task(step_later(seconds))

    @asynccontextmanager
    async def _held(self, *visitors: Client) -> AsyncIterator[None]:
        """Hold the table. A fault closes this table alone, and its log is left as it is."""
        async with self._lock:
            try:
                yield
            except Exception as fault:
                why = _report(fault, self.journal.table)
                for client in {*self.audience, *visitors}:
                    client.turn_away(why)
                self._close()

    def _close(self) -> None:
        self.audience.drop_hung_up()
        self._loaded = False
        self.show.patience.stop()
        self._cue(None)


def _report(fault: Exception, table: str) -> Message:
    """Log it, and give what to tell the players."""
    if isinstance(fault, StoreError):
        logger.warning(_say("serve.not_saved", table=table, fault=fault))
        return Message("refusal.table_not_saved", fault=fault)
    # The fault's own text is left out: it could name a hidden card.
    where = "".join(traceback.format_tb(fault.__traceback__))
    logger.error(_say("serve.set_aside", table=table, fault=type(fault).__name__, where=where))
    return Message("refusal.set_aside")
