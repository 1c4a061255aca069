"""A table in memory. It takes one thing at a time, and shows nothing that is not yet on disk."""

import asyncio
import hmac
import logging
import traceback
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace

from rummoli.errors import IllegalAction
from rummoli.events import HandOpened
from rummoli.record.stored import StoredHand
from rummoli.server.client import Client
from rummoli.server.journal import Entry, Journal, Moved
from rummoli.server.lobby import hashed, same_again
from rummoli.server.play import Play
from rummoli.server.protocol import Command, GoOn, Move, Prefer
from rummoli.server.scenes import endings
from rummoli.server.scenes.scene import scene
from rummoli.server.scenes.table import welcome
from rummoli.server.stage import PACES, SUSPENSE, Beat, Stage
from rummoli.server.store import StoreError
from rummoli.view import view_of
from rummoli.words import Message, say

# Waits for so many seconds. Tests pass one that is faster, or that they step by hand.
Clock = Callable[[float], Awaitable[None]]

ON_RETURN = 1.5  # seconds to take in the table before play goes on
RETRY = 3.0
STILL = Beat((), 0.0)

logger = logging.getLogger("rummoli")


class Room:
    play: Play
    stage: Stage

    def __init__(self, journal: Journal, clock: Clock) -> None:
        self.journal = journal
        self.clock = clock
        self.seats: dict[Client, int] = {}
        self._loaded = False
        self._checkpoints: list[HandOpened] = []
        self._lock = asyncio.Lock()  # first come, first served: it is the table's queue
        self._timer: asyncio.Task[None] | None = None

    async def join(self, client: Client, secret: str) -> None:
        async with self._turn(client):
            seat = self._seat_with(secret) if self._loaded or await self._load() else None
            if seat is None:
                client.turn_away(say("refusal.no_table"))
                return
            first = not self._watched
            self.seats[client] = seat
            client.send(welcome(self.play.setup.rules, seat))
            if first and not self.stage.caught_up:
                await self._step()
                return
            self._send_scene(client, STILL)
            if first:
                self._cue(ON_RETURN * self._pace)

    async def leave(self, client: Client) -> None:
        async with self._lock:
            self.seats.pop(client, None)
            if not self._watched:
                self._cue(None)

    async def watch(self, client: Client, on: bool) -> None:
        async with self._lock:
            before, client.watching = self._watched, on
            if self._watched != before:
                self._cue(ON_RETURN * self._pace)

    async def handle(self, client: Client, command: Command) -> None:
        async with self._turn(client):
            if client not in self.seats:
                return
            key = f"{self.seats[client]}:{command.id}"  # each seat has its own ids
            try:
                if await self.journal.has_done(key):
                    client.send({"type": "done", "id": command.id})
                else:
                    await self._obey(client, command, key)
            except IllegalAction as refusal:
                client.send({"type": "refused", "id": command.id, "reason": str(refusal)})
            except StoreError as error:
                await self._recover(error, command.id)

    async def _obey(self, client: Client, command: Command, key: str) -> None:
        if isinstance(command, Move | GoOn) and command.turn != self._turn_shown:
            raise IllegalAction(Message("refusal.stale"))
        await self._commit([self.play.obey(self.seats[client], command)], key)
        client.send({"type": "done", "id": command.id})
        if not self.stage.caught_up and not isinstance(command, Prefer):
            await self._step()
            return
        self._broadcast(STILL)
        if self._timer is None or self.play.settings.to_result:
            self._cue(0)

    async def _step(self, suspense_over: bool = False) -> None:
        """Show the next beat, first making a move if there is none to show."""
        if self.stage.caught_up:
            if not (entries := self.play.act_unasked()):
                self._cue(None)
                return
            try:
                await self._commit(entries)
            except StoreError as error:
                await self._recover(error, None)
                return
        if self.stage.stop_is_next and not suspense_over:
            self._cue(SUSPENSE * self._pace, suspense_over=True)
            return
        beat = STILL if self.stage.caught_up else self.stage.advance()
        beat = replace(beat, seconds=beat.seconds * self._pace)
        self._broadcast(beat)
        self._cue(beat.seconds)

    async def _commit(self, entries: Sequence[Entry], command_id: str | None = None) -> None:
        await self.journal.write(entries, command_id)
        if self.play.settings.to_result:
            await self._show_as_it_stands()
            return
        for entry in entries:
            if isinstance(entry, StoredHand | Moved):
                self.stage.queue(entry.events, self.play.match.ledger.deal)

    async def _recover(self, error: StoreError, command_id: str | None) -> None:
        """The game in memory has run ahead of the log, so it is read again."""
        logger.warning(say("serve.not_saved", table=self.journal.table, fault=error))
        await self._load()
        for client in self.seats:
            reason = say("refusal.not_saved", fault=error)
            client.send({"type": "refused", "id": command_id, "reason": reason})
        self._broadcast(STILL)
        self._cue(RETRY)

    async def _load(self) -> bool:
        if saved := await self.journal.read():
            self.play = Play(saved)
            if self.play.unsaved:
                await self.journal.write([Moved(events=tuple(self.play.unsaved))])
            await self._show_as_it_stands()
        self._loaded = saved is not None
        return self._loaded

    async def _show_as_it_stands(self) -> None:
        ledger = self.play.match.ledger
        self.stage = Stage(self.play.setup, self.play.people)
        self.stage.queue(ledger.events, ledger.deal)
        if ledger.checkpoint:  # otherwise the draw for dealer is still to be watched
            self.stage.catch_up()
        if ledger.phase == "over" and self.play.settings.to_result:
            self._checkpoints = await self.journal.checkpoints()

    def _seat_with(self, secret: str) -> int | None:
        for seat, who in enumerate(self.play.settings.occupants):
            if who.secret_hash and hmac.compare_digest(who.secret_hash, hashed(secret)):
                return seat
        return None

    @property
    def _watched(self) -> bool:
        return any(client.watching for client in self.seats)

    @property
    def _pace(self) -> float:
        return PACES[self.play.settings.pace]

    @property
    def _turn_shown(self) -> int | None:
        return self.journal.turn if self.stage.caught_up else None

    def _cue(self, seconds: float | None, suspense_over: bool = False) -> None:
        """Replace the pending step. Only the lock's holder calls this, so none is cut short."""

        async def step_later(seconds: float) -> None:
            await self.clock(seconds)
            async with self._turn():
                await self._step(suspense_over)

        if self._timer and self._timer is not asyncio.current_task():
            self._timer.cancel()
        self._timer = None
        if seconds is not None and self._watched:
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
                for client in {*self.seats, *visitors}:
                    if isinstance(fault, StoreError):  # which may pass, so they try again
                        client.hang_up()
                    else:
                        client.turn_away(say("refusal.set_aside"), for_good=False)
                self.seats.clear()
                self._loaded = False
                self._cue(None)

    def _broadcast(self, beat: Beat) -> None:
        for client in self.seats:
            self._send_scene(client, beat)
        self.seats = {client: seat for client, seat in self.seats.items() if not client.hung_up}

    def _send_scene(self, client: Client, beat: Beat) -> None:
        seat, stage, play = self.seats[client], self.stage, self.play
        question = play.match.question if stage.caught_up else None
        view = view_of(seat, play.setup.rules, play.setup.players, stage.ledger, question)
        narrator, log = stage.narrators[seat], stage.log[seat]
        result = None
        if self._checkpoints:
            again = same_again(play.setup, play.settings)
            result = endings.result(view, narrator, log, self._checkpoints, again)
        seen, lines = client.log_seen
        client.log_seen = log, len(log)
        client.send(
            scene(
                view,
                narrator,
                play.settings,
                featured=stage.featured,
                beat=beat,
                log=log,
                log_from=lines if seen is log else 0,
                turn=self._turn_shown,
                result=result,
            )
        )
