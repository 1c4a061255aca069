"""Kills a busy server with SIGKILL again and again, and checks that nothing was lost.

    python -m tools.crash --kills 100 --tables 100

Each table has three people on real sockets and a computer player. After every restart, each command
that was acknowledged and each card that anyone was shown must be in the log, and every table must
send a scene whose chips add up. A command that got no answer is sent again, as a browser would.
"""

import argparse
import asyncio
import itertools
import json
import sqlite3
import tempfile
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from rummoli.server.store.opening import DATABASE
from tests.support.family import PEOPLE, total_chips
from tests.support.process import started
from tests.support.seat import seated, usual_answer
from tests.support.serving import Server, run_apart

CHIPS = 5000
SECONDS_TO_RESUME = 60
_ids = itertools.count()


@dataclass
class Table:
    address: dict[str, str]  # each family has its own, as behind a proxy
    tickets: list[dict]
    acknowledged: set[str] = field(default_factory=set)
    shown: set[tuple[int, str]] = field(default_factory=set)  # a hand's number and a card
    unanswered: dict[str, dict] = field(default_factory=dict)  # by secret


@dataclass
class Tally:
    kills: int = 0
    acknowledged: int = 0
    cards_shown: int = 0
    sent_again: int = 0
    lost: int = 0
    not_resumed: int = 0


def set_table(server: Server, number: int) -> Table:
    address = {"x-forwarded-for": f"198.18.{number // 256}.{number % 256}"}
    wish = {"gather": True, "pace": "fastest", "house": {"starting_chips": CHIPS}}
    host = server.request("POST", "api/tables", json=wish, headers=address).json()
    tickets = []
    for name in PEOPLE:
        with seated(
            server, {"table": host["table"]} if tickets else host, additional_headers=address
        ) as seat:
            seat.do("join", name=name)
            tickets.append(seat.ticket)
    with seated(server, host) as seat:
        seat.do("add-computer")
        seat.do("start")
    return Table(address, tickets)


async def play(port: int, table: Table, ticket: dict, resumed: asyncio.Event) -> None:
    url, secret = f"ws://127.0.0.1:{port}/api/tables/{ticket['table']}", ticket["secret"]
    with suppress(WebSocketException, OSError):
        async with connect(url, additional_headers=table.address, proxy=None) as socket:
            await socket.send(json.dumps({"type": "hello", "secret": secret}))
            if secret in table.unanswered:
                await socket.send(json.dumps(table.unanswered[secret]))
            async for text in socket:
                notice = json.loads(text)
                if notice["type"] in ("done", "refused"):
                    table.unanswered.pop(secret, None)
                if notice["type"] == "done":
                    table.acknowledged.add(notice["id"])
                if notice["type"] != "scene":
                    continue
                if total_chips(notice) == 4 * CHIPS:
                    resumed.set()
                hand = int(notice["hand_title"].split()[1])
                table.shown.update((hand, face["card"]) for face in notice["run"])
                if notice["choices"] and secret not in table.unanswered:
                    table.unanswered[secret] = {"id": str(next(_ids)), **usual_answer(notice)}
                    await socket.send(json.dumps(table.unanswered[secret]))


def missing(folder: Path, table: Table) -> int:
    """How many things that the players were told are not in the log exactly once."""
    query = "SELECT kind, body, command_id FROM log WHERE table_id = ? ORDER BY seq"
    with closing(sqlite3.connect(f"file:{folder / DATABASE}?mode=ro", uri=True)) as db:
        rows = db.execute(query, [table.tickets[0]["table"]]).fetchall()
    hand, played = 0, []
    for kind, body, _ in rows:
        hand += kind == "deal"
        if kind == "move":
            played += [
                (hand, e["card"]) for e in json.loads(body)["events"] if e["kind"] == "played"
            ]
    commands = {command.partition(":")[2] for _, _, command in rows if command}
    twice = len(played) - len(set(played))
    return len(table.acknowledged - commands) + len(table.shown - set(played)) + twice


async def one_life(port: int, tables: list[Table], tally: Tally, kill, seconds: float) -> None:
    seats = [(table, ticket, asyncio.Event()) for table in tables for ticket in table.tickets]
    tally.sent_again += sum(len(table.unanswered) for table in tables)
    players = [asyncio.create_task(play(port, *seat)) for seat in seats]
    with suppress(TimeoutError):
        async with asyncio.timeout(SECONDS_TO_RESUME):
            await asyncio.gather(*(resumed.wait() for *_, resumed in seats))
            # The kill must land on play, however slow the machine.
            while not any(table.shown for table in tables):
                await asyncio.sleep(0.05)
    tally.not_resumed += sum(not resumed.is_set() for *_, resumed in seats)
    await asyncio.sleep(seconds)
    kill()
    await asyncio.gather(*players)


def run(folder: Path, kills: int, tables: int, seed: int) -> Tally:
    chance, tally, opened = Random(seed), Tally(), []
    for life in range(kills + 1):
        with started("serve", "--port", 0, "--data", folder, "--no-browser") as (process, server):
            opened = opened or [set_table(server, number) for number in range(tables)]
            # Only now, so that it is the server and not this script that recovers the database.
            tally.lost += sum(missing(folder, table) for table in opened)
            seconds = chance.uniform(0.5, 2.5) if life < kills else 0
            run_apart(one_life(server.port, opened, tally, process.kill, seconds))
        if life < kills:
            tally.kills += 1
            tally.acknowledged = sum(len(table.acknowledged) for table in opened)
            tally.cards_shown = sum(len(table.shown) for table in opened)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1, help="for the moments of the kills")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        tally = run(Path(folder), args.kills, args.tables, args.seed)
    for name, count in vars(tally).items():
        print(f"{name.replace('_', ' '):14}{count:8,}")
    raise SystemExit(bool(tally.lost or tally.not_resumed))


if __name__ == "__main__":
    main()
