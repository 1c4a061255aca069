"""Choosing a store. psycopg is an extra, so it is imported only when it is asked for."""

from pathlib import Path

from rummoli.errors import RummoliError
from rummoli.server.keys import Owners, OwnersFile
from rummoli.server.store.interface import Store
from rummoli.server.store.sqlite import SqliteStore
from rummoli.words import Message

DATABASE = "tables.sqlite3"


def open_store(folder: Path, url: str | None = None) -> tuple[Store, Owners]:
    """PostgreSQL if there is a URL, and otherwise the folder."""
    if url is None:
        return SqliteStore(folder / DATABASE), OwnersFile(folder)
    need_psycopg()
    from rummoli.server.store.postgres import PostgresStore
    from rummoli.server.store.postgres.owners import SharedOwners

    store = PostgresStore(url)
    return store, SharedOwners(store)


def need_psycopg() -> None:
    try:
        import psycopg  # noqa: F401
    except ImportError:
        raise RummoliError(Message("store.no_extra")) from None
