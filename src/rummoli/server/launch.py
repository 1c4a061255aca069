"""Starting the server on this computer, or finding the one that is already running."""

import asyncio
import errno
import os
import socket
import threading
import time
import webbrowser
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

import uvicorn
from filelock import FileLock, Timeout
from starlette.types import ASGIApp

from rummoli.errors import RummoliError
from rummoli.server.app import create_app
from rummoli.server.protocol import LARGEST_MESSAGE
from rummoli.server.store import Store
from rummoli.words import Message, say

HOST = "127.0.0.1"
DATABASE = "tables.sqlite3"
SECONDS_TO_ANSWER = 10


def launch(folder: Path, port: int, *, open_browser: bool) -> None:
    lock, port_file = FileLock(folder / "server.lock"), folder / "server.port"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if running := _lock_or_find(lock, port_file):
            _announce("serve.running", running, folder, open_browser)
            return
        port_file.unlink(missing_ok=True)
        listener = listen(port)
        port = listener.getsockname()[1]
        port_file.write_text(str(port))
    except OSError as error:
        raise RummoliError(
            Message("serve.bad_folder", folder=folder, reason=error.strerror)
        ) from None
    app = create_app(Store(folder / DATABASE), asyncio.sleep)
    # The socket is already listening, so a browser that gets there first just waits.
    _announce("serve.ready", port, folder, open_browser)
    with suppress(KeyboardInterrupt):
        server_for(app).run([listener])


def server_for(app: ASGIApp) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        ws="websockets-sansio",
        ws_max_size=LARGEST_MESSAGE,
        ws_per_message_deflate=False,  # it would more than double each socket's memory
        log_level="warning",
        server_header=False,
        timeout_graceful_shutdown=3,
    )
    return uvicorn.Server(config)


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            other = port + 1 if port < 65535 else port - 1
            raise RummoliError(Message("serve.port_taken", port=port, other=other)) from None
        reason = os.strerror(error.errno or 0)
        raise RummoliError(Message("serve.cannot_listen", port=port, reason=reason)) from None


def _lock_or_find(lock: FileLock, port_file: Path) -> int | None:
    """Take the folder, or give the port of the server that has it, which may be just starting."""
    deadline = time.monotonic() + SECONDS_TO_ANSWER
    while time.monotonic() < deadline:
        with suppress(Timeout):
            lock.acquire(timeout=0.2)
            return None
        with suppress(OSError, ValueError, HTTPException):
            port = int(port_file.read_text())
            connection = HTTPConnection(HOST, port, timeout=2)
            connection.request("GET", "/healthz")
            if connection.getresponse().status == 200:
                return port
    raise RummoliError(Message("serve.not_answering", folder=port_file.parent))


def _announce(key: str, port: int, folder: Path, open_browser: bool) -> None:
    url = f"http://{HOST}:{port}/"
    print(say(key, url=url, folder=folder), flush=True)
    if open_browser:
        # Some browsers keep the caller waiting until they are closed.
        threading.Thread(target=webbrowser.open, args=[url], daemon=key == "serve.ready").start()
