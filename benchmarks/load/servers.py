"""A server in a process of its own, and what it has cost so far. The costs are read from /proc."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

SECONDS_TO_START = 60


@dataclass
class Server:
    port: int
    pid: int

    @property
    def cpu_seconds(self) -> float:
        """Of all its threads, in the kernel too."""
        user, system = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    @property
    def kilobytes(self) -> float:
        resident = int(Path(f"/proc/{self.pid}/statm").read_text().split()[1])
        return resident * os.sysconf("SC_PAGE_SIZE") / 1000


@contextmanager
def running(which: str, *options: str, folder: str | None = None) -> Iterator[Server]:
    """`which` is "bare" or "rummoli". Its data is in the current folder, since /tmp may be RAM."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory(dir=".", prefix=".load-") as scratch:
        data = folder or scratch
        command = {
            "bare": ["benchmarks.load.bare", f"{data}/bare.sqlite3", str(port)],
            "rummoli": ["rummoli", "serve", "--no-browser", "--port", str(port), "--data", data],
        }[which]
        arguments = [sys.executable, "-m", *command, *options]
        with subprocess.Popen(arguments, stdout=subprocess.DEVNULL) as process:
            try:
                _wait_for(port)
                yield Server(port, process.pid)
            finally:
                process.kill()


def _wait_for(port: int) -> None:
    deadline = time.monotonic() + SECONDS_TO_START
    while time.monotonic() < deadline:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as probe:
            probe.sendall(b"GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
            if probe.recv(1):
                return
        time.sleep(0.1)
    raise TimeoutError("the server did not start")
