"""The real server on a loopback port, with a clock that the test chooses."""

import asyncio
import json
import threading
from contextlib import contextmanager
from dataclasses import dataclass

import httpx

from rummoli import Deal
from rummoli.server.app import create_app
from rummoli.server.launch import DATABASE, listen, server_for
from rummoli.server.store import Store


async def instant(seconds):
    await asyncio.sleep(0)


def faster(times):
    return lambda seconds: asyncio.sleep(seconds / times)


class HandClock:
    """Each wait lasts until the test ticks."""

    def __init__(self):
        self._changed = threading.Condition()
        self._waiting = None

    async def __call__(self, seconds):
        wait = asyncio.get_running_loop().create_future()
        with self._changed:
            self._waiting = wait
            self._changed.notify_all()
        try:
            await wait
        finally:
            with self._changed:
                self._changed.notify_all()

    def until_stopped(self):
        """Wait for the table to call off its wait."""
        with self._changed:
            assert self._changed.wait_for(lambda: self._waiting and self._waiting.cancelled(), 10)

    def tick(self, timeout=10):
        """End the table's wait. False if it did not come to one."""
        with self._changed:
            if not self._changed.wait_for(
                lambda: self._waiting and not self._waiting.done(), timeout
            ):
                return False
            wait, self._waiting = self._waiting, None
        wait.get_loop().call_soon_threadsafe(lambda: wait.done() or wait.set_result(None))
        return True


@dataclass
class Server:
    port: int
    store: Store | None = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/"

    def request(self, method, path, **options):
        return httpx.request(method, self.url + path, trust_env=False, verify=False, **options)

    def first_hand(self, ticket):
        """The deal and the events, straight from the database."""
        rows = self.store._db.execute(
            "SELECT body FROM log WHERE table_id = ? AND kind IN ('deal', 'move') ORDER BY seq",
            [ticket["table"]],
        )
        bodies = [json.loads(body) for (body,) in rows]
        return Deal(**bodies[0]["deal"]), [event for body in bodies for event in body["events"]]

    def open_table(self, **wish):
        response = self.request("POST", "api/tables", json=wish)
        assert response.status_code == 201, response.text
        return response.json()


@contextmanager
def serving(folder, clock=instant, seed=1, port=0):
    listener = listen(port)
    store = Store(folder / DATABASE)
    server = server_for(create_app(store, clock, seed))
    running = Server(listener.getsockname()[1], store)
    thread = threading.Thread(target=server.run, args=[[listener]])
    thread.start()
    try:
        assert running.request("GET", "healthz").status_code == 200
        yield running
    finally:
        server.should_exit = True
        thread.join()
