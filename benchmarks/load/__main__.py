"""Real WebSocket clients, on loopback, play real games at a server in another process. Linux only.

A move is one command that is written to disk: a call, a row of cards, or being ready for the next
hand. Its latency runs from its sending to the arrival of the scene at the last of the four seats.
"""

import argparse
import resource
import tempfile

import uvloop

from benchmarks.load import trials
from benchmarks.load.servers import running
from benchmarks.load.steady import measure, sockets_short


def compare(options: argparse.Namespace, database: list[str]) -> None:
    rate, found = options.rate or options.tables, {}
    print(f"{options.tables:,} tables, {rate:,} moves a second, {options.seconds} s")
    if database:
        sharing = "split over" if options.split else "whole, at"
        print(f"Tables {sharing} {options.servers} server(s). PostgreSQL's costs are left out.")
    print(f"{'':8} moves/s  CPU ms a move  median ms  99th ms  wait ms  KB a table  scenes a move")
    for which, extra, servers in (("bare", [], 1), ("rummoli", database, options.servers)):
        with running(which, *extra, servers=servers) as site:
            times = options.settle, options.seconds
            run = measure(site, which, options.tables, rate, *times, split=options.split)
            f = found[which] = uvloop.run(run)
        costs = f"{f.cpu_ms:14.2f} {f.median_ms:10.1f} {f.p99_ms:8.1f} {f.wait_ms:8.0f}"
        sizes = f"{f.kilobytes:11.0f} {f.scenes_a_move:14.2f}"
        print(f"{which:8} {f.moves_a_second:7.0f} {costs} {sizes} {f.faults or ''}", flush=True)
        if f.resting_cpu is not None:
            moving = f.cpu_ms - 1000 * f.resting_cpu / f.moves_a_second
            print(f"{'':8} At rest, {f.resting_cpu:.0%} of a core. Less that, {moving:.2f} a move.")
    bare, ours = found.values()
    cpu, memory = ours.cpu_ms / bare.cpu_ms, ours.kilobytes / bare.kilobytes
    print(f"Against the bare server: {cpu:.2f} times the CPU, {memory:.2f} times the memory.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trial", choices=["steady", "overload", "soak", "opening"])
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--rate", type=int, help="moves a second in all; one a table by default")
    parser.add_argument("--seconds", type=int, default=40, help="40 is about a hand")
    parser.add_argument("--settle", type=int, default=20, help="seconds of play before that")
    parser.add_argument("--database", metavar="URL", help="an empty PostgreSQL on this computer")
    parser.add_argument("--servers", type=int, default=1, help="how many share it, costs summed")
    parser.add_argument("--split", action="store_true", help="spread each table over the servers")
    options = parser.parse_args()
    if (options.servers > 1 or options.split) and not (
        options.database and options.trial == "steady"
    ):
        parser.error("--servers and --split are for steady, with a --database")
    if options.servers < (fewest := 2 if options.split else 1):
        parser.error(f"that needs --servers {fewest} or more")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    short = sockets_short(options.tables)
    if short > (options.tables if options.trial == "steady" else 0):
        parser.error(f"that is too many sockets for a limit of {most_files:,} open files")
    if short:
        print(f"With a limit of {most_files:,} open files, {short:,} tables get three people.")
    database = ["--database", options.database] if options.database else []
    if options.trial == "steady":
        compare(options, database)
    elif options.trial == "opening":
        with tempfile.TemporaryDirectory(dir=".", prefix=".load-") as folder:
            uvloop.run(trials.opening(folder))
    else:
        with running("rummoli", *database) as site:
            uvloop.run(getattr(trials, options.trial)(site, options.tables, options.seconds))


if __name__ == "__main__":
    main()
