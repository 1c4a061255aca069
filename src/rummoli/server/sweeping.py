"""When Python searches for garbage.

Left alone, it would stop a big server for half a second a few times a minute, and find next to
nothing: a request, a socket or a room that has ended is freed at once.
"""

import gc
import sys
from math import inf

MOST_WASTE = 1.25
OVERHEAD = 1000  # a server with no connections holds about as much as this many add


class Sweeper:
    """Garbage shows as more memory for each connection than there has been since the last sweep."""

    def __init__(self) -> None:
        self._leanest = inf

    def look(self, connections: int) -> None:
        weight = _weight(connections)
        if weight > MOST_WASTE * self._leanest and not gc.isenabled():
            gc.collect()
            self._leanest = _weight(connections)
        else:
            self._leanest = min(weight, self._leanest)


def _weight(connections: int) -> float:
    return sys.getallocatedblocks() / (connections + OVERHEAD)


def take_over() -> None:
    """For a process that does nothing but serve. What it has made so far will last."""
    gc.freeze()
    gc.disable()
