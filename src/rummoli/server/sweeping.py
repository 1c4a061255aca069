"""When Python searches for garbage. Left alone, it would stop every table for half a second or so
every few seconds, and find nothing: only sockets and rooms that have closed leave any behind.
"""

import gc

# Young objects are searched now and then, and the old ones hardly ever.
_THRESHOLDS = (20_000, 10, 1000)
FEWEST_CLOSED = 400


class Sweeper:
    def __init__(self) -> None:
        self._closed = 0

    def note_closed(self, still_open: int) -> None:
        """A search costs in proportion to what is open, so that many closings pay for each."""
        self._closed += 1
        if self._closed >= max(FEWEST_CLOSED, still_open) and gc.get_threshold() == _THRESHOLDS:
            self._closed = 0
            gc.collect()


def take_over() -> None:
    """For a process that does nothing but serve. What it has made so far will last."""
    gc.freeze()
    gc.set_threshold(*_THRESHOLDS)
