"""A person's seat, played over a real WebSocket."""

import itertools
import json
import socket
from contextlib import contextmanager

from websockets.sync.client import connect

_ids = itertools.count()


def open_socket(server, table, **options):
    plain = socket.create_connection(("127.0.0.1", server.port))
    plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    url = f"ws://127.0.0.1:{server.port}/api/tables/{table}"
    return connect(url, sock=plain, max_queue=None, **options)


@contextmanager
def seated(server, ticket):
    with open_socket(server, ticket["table"]) as connection:
        connection.send(json.dumps({"type": "hello", "secret": ticket["secret"]}))
        yield Seat(connection)


class Seat:
    def __init__(self, connection):
        self.connection = connection
        self.heard = []  # every byte, in order
        self.scenes = []

    def until(self, wanted):
        while True:
            self.heard.append(self.connection.recv(timeout=30))
            notice = json.loads(self.heard[-1])
            if notice["type"] == "scene":
                self.scenes.append(notice)
            if wanted(notice):
                return notice

    def scene(self, wanted=lambda scene: True):
        return self.until(lambda notice: notice["type"] == "scene" and wanted(notice))

    def asked(self):
        """The next scene that waits for this seat."""
        return self.scene(lambda scene: scene["choices"] or scene["result"])

    def send(self, **command):
        """Send a command and return the answer to it."""
        self.connection.send(json.dumps({"id": f"c{next(_ids)}", **command}))
        return self.until(lambda notice: notice["type"] in ("done", "refused"))

    def answer(self, scene, **extra):
        return self.send(**usual_answer(scene), **extra)

    def play_until(self, wanted):
        while not wanted(scene := self.asked()):
            assert self.answer(scene)["type"] == "done"
        return scene


def usual_answer(scene):
    button, turn = scene["choices"]["buttons"][0], scene["choices"]["turn"]
    return {
        "move": {"type": "move", "turn": turn, "action": button["action"]},
        "go-on": {"type": "go-on", "turn": turn},
        "skip": {"type": "skip"},
    }[button["command"]]


def at_rest(scene):
    """What a scene shows, less how it got there."""
    passing = ("effects", "seconds", "log", "log_from")
    return {key: value for key, value in scene.items() if key not in passing}
