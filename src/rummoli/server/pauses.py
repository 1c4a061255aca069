"""The pauses of every table's show, which give way to players who are waiting for an answer."""

import asyncio
from collections import deque
from collections.abc import Awaitable

TICK = 0.02  # seconds
ENDED_AT_ONCE = 2  # a move takes five turns of the loop, so each must be short


class Pauses:
    """They end on a common tick, since tables served one after another cost less than apart.

    Only a few end in each turn of the event loop. On a busy server it is therefore the pauses that
    stretch, and not the time that a move takes to be shown.
    """

    def __init__(self) -> None:
        self._by_tick: dict[int, list[asyncio.Future[None]]] = {}
        self._due: deque[asyncio.Future[None]] = deque()

    def __call__(self, seconds: float) -> Awaitable[None]:
        if not seconds:  # someone is waiting for this step
            return asyncio.sleep(0)
        loop = asyncio.get_running_loop()
        pause, tick = loop.create_future(), round((loop.time() + seconds) / TICK)
        if tick in self._by_tick:
            self._by_tick[tick].append(pause)
        else:
            self._by_tick[tick] = [pause]
            loop.call_at(tick * TICK, lambda: self._line_up(self._by_tick.pop(tick)))
        return pause

    def _line_up(self, pauses: list[asyncio.Future[None]]) -> None:
        if not self._due:
            asyncio.get_running_loop().call_soon(self._end_some)
        self._due += pauses

    def _end_some(self) -> None:
        for _ in range(min(len(self._due), ENDED_AT_ONCE)):
            if not (pause := self._due.popleft()).cancelled():
                pause.set_result(None)
        if self._due:
            self._due[0].get_loop().call_soon(self._end_some)
