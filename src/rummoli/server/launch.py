"""Starting the server on this computer, or finding the one that is already running."""

import time
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from filelock import FileLock, Timeout

from rummoli.errors import RummoliError
from rummoli.server.addresses import PublicUrl
from rummoli.server.announcing import announce, announce_running, open_in_browser
from rummoli.server.keys import Owners
from rummoli.server.network import LOOPBACK, Network, listen
from rummoli.server.running import TableServer
from rummoli.server.store import Store
from rummoli.server.venue import Venue
from rummoli.words import Message

DATABASE = "tables.sqlite3"
SECONDS_TO_ANSWER = 10


def launch(
    folder: Path, port: int, *, open_browser: bool, lan: bool, public_url: str | None
) -> None:
    public = None if public_url is None else PublicUrl.read(public_url)
    lock, port_file = FileLock(folder / "server.lock"), folder / "server.port"
    owners = Owners(folder)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if running := _lock_or_find(lock, port_file):
            announce_running(running, secret := owners.issue())
            if lan or public:
                raise RummoliError(Message("serve.options_unused"))
            if open_browser:
                open_in_browser(running, secret, wait=True)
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
    server = TableServer(Venue(Store(folder / DATABASE), network, owners))
    # The socket is already listening, so a browser that gets there first just waits.
    announce(network, secret, folder)
    if open_browser:
        open_in_browser(port, secret, wait=False)
    with suppress(KeyboardInterrupt):
        server.run([listener])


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
