"""One table's entries in the log. Its current hand can be read without reading any other."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from rummoli.events import HandOpened
from rummoli.record import Hand, Setup
from rummoli.record.stored import Stored, StoredEvent, StoredHand, StoredSetup
from rummoli.server.protocol import Pace
from rummoli.server.store import Row, Store


class Occupant(Stored):
    """A computer player has a level, and a person has the hash of their seat's secret."""

    level: str | None = None
    secret_hash: str | None = None
    auto_play: bool = False


class Settings(Stored):
    """Whatever can change at a table besides the game. The latest entry holds."""

    occupants: tuple[Occupant, ...]
    pace: Pace
    to_result: bool = False  # nobody wants to watch any more


class Moved(Stored):
    events: tuple[StoredEvent, ...]


Entry = StoredSetup | Settings | StoredHand | Moved
_KINDS = {StoredSetup: "setup", Settings: "settings", StoredHand: "deal", Moved: "move"}


@dataclass(frozen=True)
class Saved:
    setup: Setup
    settings: Settings
    hand: Hand | None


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
        await self.store.append(self.table, rows)
        self._note(rows)

    async def read(self) -> Saved | None:
        setup = await self.store.latest(self.table, "setup")
        settings = await self.store.latest(self.table, "settings")
        if not setup or not settings:
            return None
        deal = await self.store.latest(self.table, "deal")
        rows = await self.store.since(self.table, (deal or settings).seq)
        self._note(rows)
        hand = None
        if deal:
            dealt = StoredHand.model_validate_json(deal.body)
            events = list(dealt.events)
            for row in rows:
                if row.kind == "move":
                    events += Moved.model_validate_json(row.body).events
            hand = Hand(dealt.deal, tuple(events))
        return Saved(
            StoredSetup.model_validate_json(setup.body).open(),
            Settings.model_validate_json(settings.body),
            hand,
        )

    async def checkpoints(self) -> list[HandOpened]:
        """How every hand began. It reads the whole game, so it is for the result only."""
        rows = await self.store.every(self.table, "deal")

        def parse() -> list[HandOpened]:
            firsts = (StoredHand.model_validate_json(row.body).events[0] for row in rows)
            return [event for event in firsts if isinstance(event, HandOpened)]

        return await asyncio.to_thread(parse)

    async def has_done(self, command_id: str) -> bool:
        return await self.store.has_command(self.table, command_id)

    def _note(self, rows: Sequence[Row]) -> None:
        self._next = rows[-1].seq + 1
        self.turn = max([self.turn, *(row.seq for row in rows if row.kind in ("deal", "move"))])
