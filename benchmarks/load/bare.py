"""The baseline: Starlette, uvicorn and SQLite as they come, with no game.

A move is committed, in a group with any others, then acknowledged and passed on to the table's
seats with a note of whose turn is next.
"""

import asyncio
import json
import sqlite3
import sys
from collections import defaultdict

import uvicorn
from starlette.applications import Starlette
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket

tables: dict[str, list[WebSocket]] = defaultdict(list)
waiting: list[tuple[tuple[str, int, str], asyncio.Future[None]]] = []
writers: list[asyncio.Task[None]] = []


def commit(rows: list[tuple[str, int, str]]) -> None:
    with database:
        database.executemany("INSERT INTO log VALUES (?, ?, ?)", rows)


async def write() -> None:
    while batch := waiting.copy():
        waiting.clear()
        await asyncio.to_thread(commit, [row for row, _ in batch])
        for _, done in batch:
            done.set_result(None)
    writers.clear()


async def show(seats: list[WebSocket], turn: int) -> None:
    for seat, socket in enumerate(seats):
        buttons = [{"command": "move", "action": "10S"}]
        choices = {"turn": turn, "buttons": buttons} if turn % len(seats) == seat else None
        scene = {"type": "scene", "played": "10S", "choices": choices, "result": None}
        await socket.send_text(json.dumps(scene, separators=(",", ":")))


async def serve(socket: WebSocket) -> None:
    await socket.accept()
    await socket.receive_text()
    table = socket.path_params["table"]
    seats = tables[table]
    seats.append(socket)
    if len(seats) == int(socket.headers["x-people"]):
        await show(seats, 0)
    async for text in socket.iter_text():
        move = json.loads(text)
        waiting.append(((table, move["turn"], text), asyncio.get_running_loop().create_future()))
        if not writers:
            writers.append(asyncio.create_task(write()))
        await waiting[-1][1]
        await socket.send_text(
            json.dumps({"type": "done", "id": move["id"]}, separators=(",", ":"))
        )
        await show(seats, move["turn"] + 1)


if __name__ == "__main__":
    file, port = sys.argv[1:]
    database = sqlite3.connect(file, check_same_thread=False)
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = FULL")
    database.execute("CREATE TABLE log (id TEXT, seq INTEGER, body TEXT, PRIMARY KEY (id, seq))")
    app = Starlette(routes=[WebSocketRoute("/api/tables/{table}", serve)])
    options = {"ws": "websockets-sansio", "ws_per_message_deflate": False, "log_level": "critical"}
    uvicorn.run(app, port=int(port), **options)
