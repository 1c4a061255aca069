"""Time at a table. Tests pass a clock that is faster, or that they move by hand."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Hashable, Mapping
from dataclasses import dataclass


async def _sleep_until(due: float) -> None:
    while (left := due - time.time()) > 0:  # the clock may have been put back meanwhile
        await asyncio.sleep(left)


@dataclass(frozen=True)
class Clock:
    hold: Callable[[float], Awaitable[None]] = asyncio.sleep  # a pause in the show
    until: Callable[[float], Awaitable[None]] = _sleep_until  # a wait for a person
    now: Callable[[], float] = time.time


class Alarms:
    """Waits that run side by side. Each lasts for as long as its name is kept."""

    def __init__(self, clock: Clock, on_ring: Callable[[], Awaitable[None]]) -> None:
        self._clock = clock
        self._on_ring = on_ring
        self._set: dict[Hashable, tuple[float, asyncio.Task[None]]] = {}
        self._rung: set[Hashable] = set()

    def keep(self, wanted: Mapping[Hashable, float]) -> None:
        """Start those that are new, with their seconds, and call off any that are left out."""
        for name in self._set.keys() - wanted.keys():
            _, task = self._set.pop(name)
            self._rung.discard(name)
            if task is not asyncio.current_task():
                task.cancel()
        for name in wanted.keys() - self._set.keys():
            due = self._clock.now() + wanted[name]
            self._set[name] = due, asyncio.create_task(self._ring(name, due))

    def has_rung(self, name: Hashable) -> bool:
        return name in self._rung

    def due(self, name: Hashable) -> float | None:
        return self._set[name][0] if name in self._set else None

    async def _ring(self, name: Hashable, due: float) -> None:
        await self._clock.until(due)
        self._rung.add(name)
        await self._on_ring()
