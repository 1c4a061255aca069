"""Finding sockets that have died without closing. A timer for each would cost more than a game."""

import time
from collections import OrderedDict
from typing import Protocol

QUIET_SECONDS = 10  # before a ping, and as long again for its answer


class Socket(Protocol):
    def ping(self) -> None: ...

    def give_up(self) -> None: ...


class Pulse:
    def __init__(self) -> None:
        # When each is next looked at, soonest first, and whether it has been pinged.
        self._due: OrderedDict[Socket, tuple[float, bool]] = OrderedDict()

    def heard(self, socket: Socket) -> None:
        self._wait_for(socket, pinged=False)

    def forget(self, socket: Socket) -> None:
        self._due.pop(socket, None)

    def check(self) -> None:
        now = time.monotonic()
        while self._due:
            socket, (due, pinged) = next(iter(self._due.items()))
            if due > now:
                return
            if pinged:
                self.forget(socket)
                socket.give_up()
            else:
                self._wait_for(socket, pinged=True)
                socket.ping()

    def _wait_for(self, socket: Socket, *, pinged: bool) -> None:
        self._due[socket] = time.monotonic() + QUIET_SECONDS, pinged
        self._due.move_to_end(socket)
