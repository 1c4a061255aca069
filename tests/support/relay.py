"""A network between browser and server that can lose its connections without closing them."""

import select
import socket
import threading
from contextlib import contextmanager, suppress


class Relay:
    def __init__(self, target):
        self.target = target
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.open = True
        self._partners = {}
        self._web_sockets = set()
        self._lost = set()
        self._lock = threading.Lock()

    def lose_web_sockets(self):
        """Both ends still think that they are connected."""
        with self._lock:
            for end in self._web_sockets & self._partners.keys():
                other = self._partners.pop(end)
                self._lost |= {other, self._partners.pop(other)}

    def close_the_lost(self):
        with self._lock:
            for end in self._lost:
                end.close()

    def run(self):
        while self.open:
            with self._lock:
                ends = list(self._partners)
            ready, _, _ = select.select([self.listener, *ends], [], [], 0.02)
            with self._lock:
                for end in ready:
                    self._accept() if end is self.listener else self._pass_on(end)
        for end in (self.listener, *self._partners, *self._lost):
            end.close()

    def _accept(self):
        near, _ = self.listener.accept()
        far = socket.create_connection(("127.0.0.1", self.target))
        self._partners |= {near: far, far: near}

    def _pass_on(self, end):
        if end not in self._partners:
            return
        with suppress(OSError):
            if data := end.recv(65536):
                if b"Upgrade: websocket" in data and data.startswith(b"GET"):
                    self._web_sockets.add(end)
                self._partners[end].sendall(data)
                return
        other = self._partners.pop(end)
        self._partners.pop(other).close()
        other.close()


@contextmanager
def relayed(server):
    relay = Relay(server.port)
    thread = threading.Thread(target=relay.run)
    thread.start()
    try:
        yield relay
    finally:
        relay.open = False
        thread.join()
