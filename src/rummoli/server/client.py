"""One open socket, as a room sees it."""

import asyncio

from pydantic_core import to_json

from rummoli.server.protocol.notices import Notice

OUTBOX_SIZE = 512


class Client:
    def __init__(self) -> None:
        self.outbox: asyncio.Queue[str | None] = asyncio.Queue()  # None hangs up
        self.hung_up = False
        self.key: str | None = None  # the hash of its secret; a spectator has none
        self.watching = True
        self.looking_at: int | None = None  # the seat that a shared device has uncovered
        self._told: dict[str, object] = {}
        self.log_seen: tuple[object, int] = (None, 0)  # which log, and how many of its lines

    def send(self, notice: Notice) -> None:
        """Never waits. A client that falls too far behind is dropped, and catches up on return."""
        if self.outbox.qsize() >= OUTBOX_SIZE:
            while not self.outbox.empty():
                self.outbox.get_nowait()
            self.hang_up()
        if not self.hung_up:
            self.outbox.put_nowait(to_json(notice).decode())

    def update(self, notice: Notice, gist: object = None) -> None:
        """Send it unless it says the same as the last one of its type."""
        gist = notice if gist is None else gist
        if self._told.get(notice["type"]) != gist:
            self._told[notice["type"]] = gist
            self.send(notice)

    def refuse(self, command_id: str | None, reason: object) -> None:
        self.send({"type": "refused", "id": command_id, "reason": str(reason)})

    def turn_away(self, reason: str, *, for_good: bool = True) -> None:
        self.send({"type": "turned-away", "reason": reason, "for_good": for_good})
        self.hang_up()

    def hang_up(self) -> None:
        self.hung_up = True
        self.outbox.put_nowait(None)
