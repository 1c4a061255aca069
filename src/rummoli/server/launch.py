"""Starting the server on this computer, or finding the one that is already running."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from filelock import FileLock, Timeout

from rummoli.errors import RummoliError
from rummoli.server.addresses import PublicUrl
from rummoli.server.announcing import announce, announce_running, open_in_browser
from rummoli.server.keys import OwnersFile
from rummoli.server.network import LOOPBACK, Network, listen
from rummoli.server.running import TableServer
from rummoli.server.store.opening import open_store
from rummoli.server.venue import Venue
from rummoli.words import Message

SECONDS_TO_ANSWER = 10


@dataclass(frozen=True)
class Options:
    folder: Path
    port: int
    open_browser: bool = False
    lan: bool = False
    public_url: str | None = None
    database: str | None = field(default=None, repr=False)


def launch(options: Options) -> None:
    public = None if options.public_url is None else PublicUrl.read(options.public_url)
    folder = options.folder
    lock, port_file = FileLock(folder / "server.lock"), folder / "server.port"
    with ExitStack() as stack:
        if options.database is None:
            with _in(folder):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                if running := _lock_or_find(lock, port_file):
                    _hand_over(running, options)
                    return
                stack.callback(lock.release)
                port_file.unlink(missing_ok=True)
        listener = stack.enter_context(listen(options.port))
        port = listener.getsockname()[1]
        network = Network(port, folder, public)
        if options.lan:
            network.listen_at_home()
        else:
            network.listen_as_before()
        store, owners = open_store(folder, options.database)
        stack.callback(store.close)
        with _in(folder):
            secret = owners.issue()
            if not store.shared:
                port_file.write_text(str(port))
        server = TableServer(Venue(store, network, owners))
        # The socket is already listening, so a browser that gets there first just waits.
        announce(network, secret, store.place)
        if options.open_browser:
            open_in_browser(port, secret, wait=False)
        with suppress(KeyboardInterrupt):
            server.run([listener])


@contextmanager
def _in(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        problem = Message("serve.bad_folder", folder=folder, reason=error.strerror)
        raise RummoliError(problem) from None


def _hand_over(port: int, options: Options) -> None:
    announce_running(port, secret := OwnersFile(options.folder).issue())
    if options.lan or options.public_url:
        raise RummoliError(Message("serve.options_unused"))
    if options.open_browser:
        open_in_browser(port, secret, wait=True)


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
