"""Computer players: a view in, an action out."""

from collections.abc import Callable
from random import Random
from typing import Protocol

from rummoli.bots.player import Player
from rummoli.bots.simple import Beginner, RandomPlayer
from rummoli.bots.steady import Steady
from rummoli.typed import values
from rummoli.view import View

__all__ = ["LEVELS", "Bot", "make"]


class Bot(Protocol):
    def choose(self, view: View) -> str:
        """One of `view.legal_actions`, or its spelling."""


_PLAYERS: dict[str, Callable[[Random], Player]] = {
    "random": RandomPlayer,
    "beginner": Beginner,
    "steady": Steady,
}
LEVELS = tuple(_PLAYERS)


def make(level: str, seed: int | None = None) -> Player:
    """A computer player. With a seed, the same views get the same answers."""
    return _PLAYERS[values.one_of(level, LEVELS, "level")](Random(seed))
