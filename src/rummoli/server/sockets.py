"""A browser's WebSocket, from its hello to its close."""

import asyncio
import json
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress

from pydantic import ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect

from rummoli.server.client import Client
from rummoli.server.journal import Journal
from rummoli.server.protocol import INCOMING, Hello, Watching
from rummoli.server.room import Clock, Room
from rummoli.server.store import Store
from rummoli.words import say

HELLO_SECONDS = 30


class Rooms:
    """A table is in memory only while someone has it open."""

    def __init__(self, store: Store, clock: Clock) -> None:
        self.store = store
        self.clock = clock
        self.open: dict[str, Room] = {}
        self._visitors: Counter[str] = Counter()

    @contextmanager
    def visit(self, table: str) -> Iterator[Room]:
        if table not in self.open:
            self.open[table] = Room(Journal(self.store, table), self.clock)
        self._visitors[table] += 1
        try:
            yield self.open[table]
        finally:
            self._visitors[table] -= 1
            if not self._visitors[table]:
                del self._visitors[table], self.open[table]

    async def serve(self, socket: WebSocket) -> None:
        await socket.accept()
        client = Client()
        sender = asyncio.create_task(_send(socket, client))
        messages = _received(socket)
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                hello = Hello.model_validate_json(await anext(messages))
        except (ValidationError, TimeoutError, StopAsyncIteration):
            client.turn_away(say("refusal.no_hello"))
            await sender
            return
        with self.visit(socket.path_params["table"]) as room:
            try:
                await room.join(client, hello.secret)
                async for message in messages:
                    await _pass_on(message, client, room)
            finally:
                sender.cancel()
                await room.leave(client)


async def _pass_on(message: str, client: Client, room: Room) -> None:
    try:
        command = INCOMING.validate_json(message)
    except ValidationError as error:
        client.send({"type": "refused", "id": _id_in(message), "reason": explain(error)})
        return
    if isinstance(command, Watching):
        await room.watch(client, command.on)
    else:
        await room.handle(client, command)


def explain(error: ValidationError) -> str:
    fault = error.errors()[0]
    place = ".".join(map(str, fault["loc"]))
    return say("refusal.malformed", fault=f"{place}: {fault['msg']}" if place else fault["msg"])


def _id_in(message: str) -> str | None:
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        found = json.loads(message)["id"]
        return found if isinstance(found, str) and found.isprintable() else None
    return None


async def _received(socket: WebSocket) -> AsyncIterator[str]:
    """Text frames. A binary frame comes out empty, and so is refused like any other nonsense."""
    while (frame := await socket.receive())["type"] == "websocket.receive":
        yield frame.get("text") or ""


async def _send(socket: WebSocket, client: Client) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # the browser has gone
        while (text := await client.outbox.get()) is not None:
            await socket.send_text(text)
        await socket.close()
