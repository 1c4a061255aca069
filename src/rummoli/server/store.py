"""The append-only log of every table, in SQLite. A row is on disk when `append` returns."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple, TypeVar

from rummoli.errors import RummoliError
from rummoli.words import Message

T = TypeVar("T")

VERSION = 1
_SCHEMA = f"""
BEGIN;
CREATE TABLE log (
    table_id TEXT NOT NULL,
    seq INTEGER NOT NULL,
    kind TEXT NOT NULL,
    body TEXT NOT NULL,
    command_id TEXT,
    at INTEGER NOT NULL,
    PRIMARY KEY (table_id, seq)
);
CREATE INDEX log_kinds ON log (table_id, kind, seq);
CREATE UNIQUE INDEX log_commands ON log (table_id, command_id) WHERE command_id IS NOT NULL;
PRAGMA user_version = {VERSION};
COMMIT;
"""
_SELECT = "SELECT seq, kind, body, command_id FROM log WHERE table_id = ?"


class Row(NamedTuple):
    seq: int
    kind: str
    body: str
    command_id: str | None = None


class StoreError(Exception):
    """The log could not be read or written. Nothing was added to it."""


class Store:
    """One connection, used from one thread so that the disk never holds up the event loop."""

    def __init__(self, file: Path) -> None:
        try:
            self._db = _open(file)
        except sqlite3.Error as error:
            raise RummoliError(Message("serve.bad_database", file=file, reason=error)) from None
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="store")

    def close(self) -> None:
        self._thread.shutdown()
        self._db.close()

    async def append(self, table: str, rows: Sequence[Row]) -> None:
        """All of the rows or none. A sequence number or command that is already there fails."""
        now = int(time.time())

        def insert() -> None:
            with self._db:
                values = [(table, *row, now) for row in rows]
                self._db.executemany("INSERT INTO log VALUES (?, ?, ?, ?, ?, ?)", values)

        await self._run(insert)

    async def latest(self, table: str, kind: str) -> Row | None:
        rows = await self._select("AND kind = ? ORDER BY seq DESC LIMIT 1", table, kind)
        return rows[0] if rows else None

    async def every(self, table: str, kind: str) -> list[Row]:
        return await self._select("AND kind = ? ORDER BY seq", table, kind)

    async def since(self, table: str, seq: int) -> list[Row]:
        return await self._select("AND seq >= ? ORDER BY seq", table, seq)

    async def has_command(self, table: str, command_id: str) -> bool:
        return bool(await self._select("AND command_id = ?", table, command_id))

    async def _select(self, condition: str, *values: object) -> list[Row]:
        query = f"{_SELECT} {condition}"
        return await self._run(lambda: [Row(*row) for row in self._db.execute(query, values)])

    async def _run(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except sqlite3.Error as error:
            raise StoreError(error) from error


def _open(file: Path) -> sqlite3.Connection:
    db = sqlite3.connect(file, check_same_thread=False)
    try:
        [version] = db.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise RummoliError(Message("serve.newer_database", file=file))
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        if version == 0:
            db.executescript(_SCHEMA)
    except BaseException:
        db.close()
        raise
    return db
