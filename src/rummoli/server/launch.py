"""Starting the server on this computer, or finding the one that is already running."""

import asyncio
import io
import os
import socket
import sys
import threading
import time
import webbrowser
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

import uvicorn
from filelock import FileLock, Timeout

from rummoli.errors import RummoliError
from rummoli.server.addresses import PublicUrl, qr_code
from rummoli.server.app import create_app
from rummoli.server.house import House
from rummoli.server.keys import Owners
from rummoli.server.network import LOOPBACK, Network, listen
from rummoli.server.protocol import LARGEST_MESSAGE
from rummoli.server.store import Store
from rummoli.words import Message, say

DATABASE = "tables.sqlite3"
SECONDS_TO_ANSWER = 10
PING_SECONDS = 10


def launch(
    folder: Path, port: int, *, open_browser: bool, lan: bool, public_url: str | None
) -> None:
    public = None if public_url is None else PublicUrl.read(public_url)
    lock, port_file = FileLock(folder / "server.lock"), folder / "server.port"
    owners = Owners(folder)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if running := _lock_or_find(lock, port_file):
            _show_the_way(running, owners.issue(), open_browser, asked_more=lan or bool(public))
            return
        port_file.unlink(missing_ok=True)
        listener = listen(port)
        port = listener.getsockname()[1]
        port_file.write_text(str(port))
        secret = owners.issue()
    except OSError as error:
        raise RummoliError(
            Message("serve.bad_folder", folder=folder, reason=error.strerror)
        ) from None
    network = Network(port, folder, public)
    if lan:
        network.listen_at_home()
    else:
        network.listen_as_before()
    server = TableServer(House(Store(folder / DATABASE), network, owners))
    # The socket is already listening, so a browser that gets there first just waits.
    _announce(network, secret, folder)
    if open_browser:
        _open(_owners_link(_here(port), secret), wait=False)
    with suppress(KeyboardInterrupt):
        server.run([listener])


class TableServer(uvicorn.Server):
    """It can take on more sockets while it runs."""

    def __init__(self, house: House) -> None:
        self.network = house.network
        config = uvicorn.Config(
            create_app(house),
            ws="websockets-sansio",
            # Above the protocol's limit, so that a message just over it gets a reason.
            ws_max_size=8 * LARGEST_MESSAGE,
            ws_per_message_deflate=False,  # it would more than double each socket's memory
            ws_ping_interval=PING_SECONDS,
            ws_ping_timeout=PING_SECONDS,
            log_level="warning",
            server_header=False,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        self.network.accept = self._accept
        await super().startup(sockets)
        await self.network.serve()

    async def _accept(self, listener: socket.socket) -> asyncio.Server:
        def connection() -> asyncio.Protocol:
            return self.config.http_protocol_class(  # type: ignore[call-arg]
                config=self.config, server_state=self.server_state, app_state=self.lifespan.state
            )

        server = await asyncio.get_running_loop().create_server(connection, sock=listener)
        self.servers.append(server)
        return server


def _lock_or_find(lock: FileLock, port_file: Path) -> int | None:
    """Take the folder, or give the port of the server that has it, which may be just starting."""
    deadline = time.monotonic() + SECONDS_TO_ANSWER
    while time.monotonic() < deadline:
        with suppress(Timeout):
            lock.acquire(timeout=0.2)
            return None
        with suppress(OSError, ValueError, HTTPException):
            port = int(port_file.read_text())
            connection = HTTPConnection(LOOPBACK, port, timeout=2)
            connection.request("GET", "/healthz")
            if connection.getresponse().status == 200:
                return port
    raise RummoliError(Message("serve.not_answering", folder=port_file.parent))


def _announce(network: Network, secret: str, folder: Path) -> None:
    lines = [say("serve.ready", url=_here(network.port), folder=folder)]
    if network.public:
        lines.append(say("serve.public", url=network.public))
    if network.at_home:
        lines.append(say("serve.phones", urls=network.home_urls))
        lines += _drawn(network.home_urls[0])
    places = [_here(network.port), *([str(network.public)] if network.public else [])]
    lines.append(say("serve.owner"))
    lines += [f"  {_owners_link(place, secret)}" for place in places]
    print(*lines, say("serve.stop"), sep="\n", flush=True)


def _show_the_way(port: int, secret: str, open_browser: bool, *, asked_more: bool) -> None:
    link = _owners_link(_here(port), secret)
    print(say("serve.running", url=_here(port)), say("serve.owner"), f"  {link}", sep="\n")
    sys.stdout.flush()
    if asked_more:
        raise RummoliError(Message("serve.options_unused"))
    if open_browser:
        _open(link, wait=True)


def _drawn(url: str) -> list[str]:
    """A QR code as lines of text, if this terminal has the characters for it."""
    code, text = qr_code(url), io.StringIO()
    if code:
        code.terminal(text, border=2, compact=True)
    try:
        text.getvalue().encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return []
    # The blocks are the code's light squares, so a light terminal needs telling.
    coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    return [f"\x1b[97;40m{row}\x1b[0m" if coloured else row for row in text.getvalue().splitlines()]


def _here(port: int) -> str:
    return f"http://{LOOPBACK}:{port}/"


def _owners_link(address: str, secret: str) -> str:
    """The secret is after the #, which a browser does not send and so no proxy can log."""
    return f"{address}#owner/{secret}"


def _open(url: str, *, wait: bool) -> None:
    # Some browsers keep the caller waiting until they are closed.
    threading.Thread(target=webbrowser.open, args=[url], daemon=not wait).start()
