"""One table's entries in the log. Its current hand can be read without reading any other."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

from rummoli.events import GameWon, HandOpened
from rummoli.record import Hand, Setup
from rummoli.record.stored import Stored, StoredEvent, StoredHand, StoredSetup
from rummoli.server.settings import Settings
from rummoli.server.store import Listing, Row, Store


class Moved(Stored):
    events: tuple[StoredEvent, ...]


class Ready(Stored):
    """Someone has finished with the summary of the latest hand."""

    secret_hash: str


Entry = StoredSetup | Settings | StoredHand | Moved | Ready
_KINDS = {
    StoredSetup: "setup",
    Settings: "settings",
    StoredHand: "deal",
    Moved: "move",
    Ready: "ready",
}


@dataclass(frozen=True)
class Saved:
    listing: Listing
    settings: Settings
    setup: Setup | None = None  # none while the table gathers
    hand: Hand | None = None
    ready: set[str] = field(default_factory=set)


class Journal:
    def __init__(self, store: Store, table: str) -> None:
        self.store = store
        self.table = table
        self.turn = 0  # the sequence number of the latest deal or move
        self._next = 0

    async def write(self, entries: Sequence[Entry], command_id: str | None = None) -> None:
        rows = [
            Row(seq, _KINDS[type(entry)], entry.model_dump_json())
            for seq, entry in enumerate(entries, self._next)
        ]
        rows[0] = rows[0]._replace(command_id=command_id)
        await self.store.append(self.table, rows, _finished(entries[-1]))
        self._note(rows)

    async def read(self) -> Saved | None:
        listing = await self.store.listing(self.table)
        latest = await self.store.latest(self.table, "settings")
        if not listing or not latest:
            return None
        settings = Settings.model_validate_json(latest.body)
        if settings.plan:
            self._note([latest])
            return Saved(listing, settings)
        started = await self.store.latest(self.table, "setup")
        assert started
        setup = StoredSetup.model_validate_json(started.body).open()
        deal = await self.store.latest(self.table, "deal")
        rows = await self.store.since(self.table, max(started.seq, deal.seq if deal else 0))
        self._note(rows)
        ready = [Ready.model_validate_json(row.body) for row in rows if row.kind == "ready"]
        keys = {entry.secret_hash for entry in ready}
        return Saved(listing, _named(settings, setup), setup, _hand(rows), keys)

    async def checkpoints(self) -> list[HandOpened]:
        """How every hand began. It reads the whole game, so it is for the result only."""
        started = await self.store.latest(self.table, "setup")
        assert started
        rows = await self.store.every(self.table, "deal", after=started.seq)

        def parse() -> list[HandOpened]:
            firsts = (StoredHand.model_validate_json(row.body).events[0] for row in rows)
            return [event for event in firsts if isinstance(event, HandOpened)]

        return await asyncio.to_thread(parse)

    async def has_done(self, command_id: str) -> bool:
        return await self.store.has_command(self.table, command_id)

    def _note(self, rows: Sequence[Row]) -> None:
        self._next = rows[-1].seq + 1
        self.turn = max([self.turn, *(row.seq for row in rows if row.kind in ("deal", "move"))])


def _hand(rows: Sequence[Row]) -> Hand | None:
    if rows[0].kind != "deal":
        return None
    dealt = StoredHand.model_validate_json(rows[0].body)
    events = list(dealt.events)
    for row in rows:
        if row.kind == "move":
            events += Moved.model_validate_json(row.body).events
    return Hand(dealt.deal, tuple(events))


def _named(settings: Settings, setup: Setup) -> Settings:
    """A version 1 table has no names in its settings, and one person, in the first seat."""
    if settings.occupants[0].name:
        return settings
    pairs = zip(settings.occupants, setup.players, strict=True)
    occupants = tuple(who.but(name=name) for who, name in pairs)
    return settings.but(occupants=occupants, host=occupants[0].secret_hash)


def _finished(entry: Entry) -> bool | None:
    """Whether this entry ends the table's game or begins another. None if it does neither."""
    if isinstance(entry, Settings) and entry.plan:
        return False
    if isinstance(entry, StoredHand | Moved) and isinstance(entry.events[-1], GameWon):
        return True
    return None
