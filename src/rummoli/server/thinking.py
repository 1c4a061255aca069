"""Rollouts, run in other processes so that they never hold up a table."""

import asyncio
import logging
import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from typing import TypeVar, TypeVarTuple

import anyio
from anyio import to_process

from rummoli import bots
from rummoli.actions import Action
from rummoli.errors import RummoliError
from rummoli.server.logs import log
from rummoli.view import View
from rummoli.words import Message

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# The others answer in less time than it would take to send them the question.
SLOW_LEVELS = ("sharp",)
MOST_WORKERS = 4
MOST_WAITING = 16
_NICENESS = 10
_NUMBA = "RUMMOLI_NUMBA"


class Thinkers:
    """Workers start when first wanted. A move or a hint never waits behind a long job."""

    def __init__(self) -> None:
        spare_cores = max(1, (os.cpu_count() or 1) - 1)
        self._quick = anyio.CapacityLimiter(min(spare_cores, MOST_WORKERS))
        self._long = anyio.CapacityLimiter(1)
        self._compiling: asyncio.Task[None] | None = None
        self._compiled = False

    async def move(self, level: str, seed: int | None, view: View) -> Action | None:
        """None if the workers are swamped or broken, so that the game can go on without them."""
        try:
            return await self.quickly(_choose, level, seed, view)
        except RummoliError:
            return None

    async def quickly(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Nobody waits for numba, whose first compiling is slow: the interpreter stands in."""
        if not self._compiling and os.environ.get(_NUMBA) != "0" and find_spec("numba"):
            self._compiling = asyncio.create_task(self._compile())
        return await _run(self._quick, self._compiled, work, *arguments)

    async def at_length(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        return await _run(self._long, self._compiled, work, *arguments)

    async def _compile(self) -> None:
        with suppress(RummoliError):
            await _run(anyio.CapacityLimiter(1), True, bots.warm_up)
            self._compiled = True


async def _run(
    lane: anyio.CapacityLimiter,
    compiled: bool,
    work: Callable[[*Arguments], T],
    *arguments: *Arguments,
) -> T:
    if lane.statistics().tasks_waiting >= MOST_WAITING:
        raise RummoliError(Message("coaching.busy"))
    job = partial(_in_a_worker, compiled, work, *arguments)
    try:
        return await to_process.run_sync(job, cancellable=True, limiter=lane)
    except Exception as fault:
        # Its text is left out: it could name a hidden card.
        log(logging.WARNING, Message("coaching.worker_failed", fault=type(fault).__name__))
        raise RummoliError(Message("coaching.busy")) from None


def _in_a_worker(compiled: bool, work: Callable[..., T], *arguments: object) -> T:
    os.environ[_NUMBA] = "1" if compiled else "0"
    if hasattr(os, "nice"):  # the tables come first
        os.nice(max(0, _NICENESS - os.nice(0)))
    return work(*arguments)


def _choose(level: str, seed: int | None, view: View) -> Action:
    return bots.make(level, seed).choose(view)
