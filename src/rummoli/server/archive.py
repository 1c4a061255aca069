"""A table's games as read back from the log: finished hands only, and no seed."""

import asyncio
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rummoli.cards import NO_CARDS
from rummoli.deal import Deal
from rummoli.events import Event
from rummoli.exports.finished import finished
from rummoli.record import Hand, Record
from rummoli.record.stored import StoredSetup
from rummoli.server.journal import hands_in, lines_in
from rummoli.server.settings import Settings
from rummoli.server.store import Row, Store


async def games(store: Store, table: str) -> list[Record]:
    """The earliest comes first. The latest may have no finished hand yet."""
    rows = await store.since(table, 0)
    return await asyncio.to_thread(lambda: [_read(part) for part in _by_game(rows)])


async def game(store: Store, table: str, number: int) -> Record | None:
    """One game, counting from 1, without the cost of parsing the others."""
    rows = await store.since(table, 0)
    wanted = (_read(part) for n, part in enumerate(_by_game(rows), 1) if n == number)
    return await asyncio.to_thread(lambda: next(wanted, None))


def _by_game(rows: Sequence[Row]) -> Iterator[Sequence[Row]]:
    starts = [place for place, row in enumerate(rows) if row.kind == "setup"]
    return (rows[start:end] for start, end in pairwise([*starts, len(rows)]))


def _read(rows: Sequence[Row]) -> Record:
    setup = StoredSetup.model_validate_json(rows[0].body).open()
    # A version 1 table has no names in its settings, and no last hand.
    if (settings := _last_settings(rows)) and all(settings.names):
        setup = settings.amend(setup)
    return finished(Record(setup, (*hands_in(rows), *_banked_hands(rows, len(setup.players)))))


def _banked_hands(rows: Sequence[Row], seats: int) -> list[Hand]:
    """With real cards, no deal is known."""
    hands: list[list[Event]] = []
    for line in lines_in(rows):
        if line.entry.kind == "ante":
            hands.append([])
        hands[-1].extend(line.events)
    return [Hand(Deal([NO_CARDS] * seats), tuple(events)) for events in hands]


def _last_settings(rows: Sequence[Row]) -> Settings | None:
    """Those with a plan belong to the gathering for the next game, whose seats may differ."""
    bodies = (row.body for row in reversed(rows) if row.kind == "settings")
    return next((each for each in map(Settings.model_validate_json, bodies) if not each.plan), None)
