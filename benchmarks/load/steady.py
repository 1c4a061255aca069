"""So many tables at so many moves a second: CPU a move, latency, and memory a table."""

import asyncio
import gc
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from statistics import quantiles

from benchmarks.load.players import NAMES, Crowd, Score, Table
from benchmarks.load.servers import Server

OPENED_AT_ONCE = 10


@dataclass
class Figures:
    moves_a_second: float
    cpu_ms: float  # a move
    median_ms: float
    p99_ms: float
    kilobytes: float  # a table
    scenes_a_move: float  # to each seat
    faults: dict[str, int]


async def open_table(crowd: Crowd, number: int, which: str) -> Table:
    table = Table(crowd, number)
    if which == "bare":
        for seat in range(len(NAMES)):
            await table.sit(seat)
        return table
    while True:
        try:
            await table.gather()
        except ConnectionRefusedError:  # opening thousands at once can look like overload
            await asyncio.sleep(1)
        else:
            return table


@asynccontextmanager
async def playing(crowd: Crowd, count: int, which: str) -> AsyncIterator[list[Table]]:
    numbers, tables = iter(range(count)), []

    async def opener() -> None:
        for number in numbers:
            tables.append(await open_table(crowd, number, which))

    await asyncio.gather(*(opener() for _ in range(OPENED_AT_ONCE)))
    games = [asyncio.create_task(table.play()) for table in tables]
    gc.collect()
    gc.disable()  # or the clients' own pauses would count as the server's latency
    crowd.playing.set()
    try:
        yield tables
    finally:
        gc.enable()
        for game, table in zip(games, tables, strict=True):
            game.cancel()
            table.leave()
        await asyncio.sleep(1)  # for the sockets to close


async def watch(server: Server, crowd: Crowd, seconds: float, idle: float, tables: int) -> Figures:
    """`idle` is the server's memory before any table was opened."""
    score = crowd.score = Score()
    cpu, began = server.cpu_seconds, time.monotonic()
    await asyncio.sleep(seconds)
    cpu, moves = server.cpu_seconds - cpu, len(score.latencies)
    percentiles = quantiles(score.latencies, n=100)
    return Figures(
        moves / (time.monotonic() - began),
        1000 * cpu / moves,
        1000 * percentiles[49],
        1000 * percentiles[98],
        (server.kilobytes - idle) / tables,
        score.scenes / len(NAMES) / moves,
        dict(score.faults),
    )


async def measure(
    server: Server, which: str, tables: int, rate: float, settle: float, seconds: float
) -> Figures:
    crowd, idle = Crowd(server.port, tables / rate, spread=settle), server.kilobytes
    async with playing(crowd, tables, which):
        await asyncio.sleep(settle)
        return await watch(server, crowd, seconds, idle, tables)
