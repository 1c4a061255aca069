"""The append-only log of every table, in SQLite. A row is on disk when `append` returns."""

import asyncio
import secrets
import sqlite3
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from rummoli.errors import RummoliError
from rummoli.words import Message

T = TypeVar("T")

SHORTEST_CODE = 6
_LAST_WRITTEN = "(SELECT at FROM log WHERE table_id = id ORDER BY seq DESC LIMIT 1)"
_SELECT = "SELECT seq, kind, body, command_id FROM log WHERE table_id = ?"


class Row(NamedTuple):
    seq: int
    kind: str
    body: str
    command_id: str | None = None


class Listing(NamedTuple):
    table: str
    code: str
    at: int  # when it was last written to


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

    async def append(self, table: str, rows: Sequence[Row], finished: bool | None = None) -> None:
        """All of the rows or none. A sequence number or command that is already there fails."""
        now = int(time.time())

        def insert() -> None:
            with self._db:
                values = [(table, *row, now) for row in rows]
                self._db.executemany("INSERT INTO log VALUES (?, ?, ?, ?, ?, ?)", values)
                if rows[0].seq == 0:
                    _list_table(self._db, table)
                if finished is not None:
                    change = "UPDATE tables SET finished = ? WHERE id = ?"
                    self._db.execute(change, (finished, table))

        await self._run(insert)

    async def delete(self, table: str) -> None:
        def erase() -> None:
            with self._db:
                self._db.execute("DELETE FROM log WHERE table_id = ?", [table])
                self._db.execute("DELETE FROM tables WHERE id = ?", [table])
            with suppress(sqlite3.Error):  # the write-ahead log still has copies
                self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

        await self._run(erase)

    async def listing(self, table: str) -> Listing | None:
        return next(iter(await self._listings("id = ?", table)), None)

    async def with_code(self, code: str) -> Listing | None:
        return next(iter(await self._listings("code = ?", code)), None)

    async def listings(self, *, finished: bool) -> list[Listing]:
        """The latest played comes first."""
        return await self._listings("finished = ? ORDER BY 3 DESC, rowid DESC", finished)

    async def latest(self, table: str, kind: str) -> Row | None:
        rows = await self._select("AND kind = ? ORDER BY seq DESC LIMIT 1", table, kind)
        return rows[0] if rows else None

    async def since(self, table: str, seq: int) -> list[Row]:
        return await self._select("AND seq >= ? ORDER BY seq", table, seq)

    async def has_command(self, table: str, command_id: str) -> bool:
        return bool(await self._select("AND command_id = ?", table, command_id))

    async def _select(self, condition: str, *values: object) -> list[Row]:
        query = f"{_SELECT} {condition}"
        return await self._run(lambda: [Row(*row) for row in self._db.execute(query, values)])

    async def _listings(self, condition: str, *values: object) -> list[Listing]:
        query = f"SELECT id, code, {_LAST_WRITTEN} FROM tables WHERE {condition}"
        return await self._run(lambda: [Listing(*row) for row in self._db.execute(query, values)])

    async def _run(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except sqlite3.Error as error:
            raise StoreError(error) from error


def _list_table(db: sqlite3.Connection, table: str) -> None:
    """Give it a code: digits, which anyone can say, and enough that a guess seldom hits."""
    [count] = db.execute("SELECT coalesce(max(rowid), 0) FROM tables").fetchone()
    least = 10 ** (max(SHORTEST_CODE, len(str(count)) + 3) - 1)
    while True:
        code = str(least + secrets.randbelow(9 * least))
        if not db.execute("SELECT 1 FROM tables WHERE code = ?", [code]).fetchone():
            db.execute("INSERT INTO tables VALUES (?, ?, FALSE)", (table, code))
            return


def _add_log(db: sqlite3.Connection) -> None:
    db.execute("""
        CREATE TABLE log (
            table_id TEXT NOT NULL,
            seq INTEGER NOT NULL,
            kind TEXT NOT NULL,
            body TEXT NOT NULL,
            command_id TEXT,
            at INTEGER NOT NULL,
            PRIMARY KEY (table_id, seq)
        )""")
    db.execute("CREATE INDEX log_kinds ON log (table_id, kind, seq)")
    db.execute("""
        CREATE UNIQUE INDEX log_commands ON log (table_id, command_id)
        WHERE command_id IS NOT NULL""")


def _add_tables(db: sqlite3.Connection) -> None:
    db.execute("""
        CREATE TABLE tables (
            id TEXT PRIMARY KEY,
            code TEXT UNIQUE,
            finished INTEGER NOT NULL
        )""")
    for [table] in db.execute("SELECT DISTINCT table_id FROM log").fetchall():
        _list_table(db, table)
    db.execute("""
        UPDATE tables SET finished = TRUE WHERE id IN (
            SELECT table_id FROM log WHERE kind IN ('deal', 'move') AND body LIKE '%"game-won"%'
        )""")


# The database's version is how many of these it has had.
_UPGRADES = (_add_log, _add_tables)
VERSION = len(_UPGRADES)


def _open(file: Path) -> sqlite3.Connection:
    db = sqlite3.connect(file, check_same_thread=False)
    try:
        [version] = db.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise RummoliError(Message("serve.newer_database", file=file))
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA secure_delete = ON")
        for reached, upgrade in enumerate(_UPGRADES[version:], version + 1):
            with db:
                db.execute("BEGIN")
                upgrade(db)
                db.execute(f"PRAGMA user_version = {reached}")
    except BaseException:
        db.close()
        raise
    return db
