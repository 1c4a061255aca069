"""A short cut from a room to a socket.

Passing a message down through the queue, the task and the layers of ASGI costs more than making
it. While a peer is keeping up, a frame can go straight to its transport instead.
"""

import struct
from collections.abc import Callable, Sequence
from typing import Any, cast

from starlette.types import Scope
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from rummoli.server.pulse import Pulse

# Sends text frames in one write, or returns False if it would have to wait.
ShortCut = Callable[[Sequence[bytes]], bool]

_EXTENSION = "rummoli.short-cut"
_TEXT = 0x81  # in one frame
_PING = b"\x89\x00"


class Wire(WebSocketsSansIOProtocol):
    def __init__(self, pulse: Pulse, **options: Any) -> None:
        super().__init__(**options)
        self._pulse = pulse

    def data_received(self, data: bytes) -> None:
        self._pulse.heard(self)
        super().data_received(data)

    def connection_lost(self, exc: Exception | None) -> None:
        self._pulse.forget(self)
        super().connection_lost(exc)
        # Each of these leads back to its owner, which only a search for garbage would then free.
        self.conn.parser.close()
        if hasattr(self, "scope"):
            cast(Scope, self.scope)["extensions"].pop(_EXTENSION, None)

    def ping(self) -> None:
        if self.handshake_complete and not self.close_sent and not self.transport.is_closing():
            self.transport.write(_PING)

    def give_up(self) -> None:
        self.transport.abort()

    def handle_connect(self, event: Any) -> None:
        super().handle_connect(event)
        if hasattr(self, "scope"):  # the handshake was a good one
            cast(Scope, self.scope)["extensions"][_EXTENSION] = self._settle

    def _settle(self) -> ShortCut:
        """The handshake's headers would be a fifth of an open socket's memory."""
        self.request.headers.clear()
        self.response.headers.clear()
        self.scope["headers"] = ()
        return self._send_now

    def _send_now(self, texts: Sequence[bytes]) -> bool:
        if self.close_sent or self.transport.is_closing() or not self.writable.is_set():
            return False
        frames: list[bytes] = []
        for text in texts:
            frames += _header(len(text)), text
        self.transport.write(b"".join(frames))
        return True


def _header(size: int) -> bytes:
    if size < 126:
        return struct.pack("!BB", _TEXT, size)
    if size < 1 << 16:
        return struct.pack("!BBH", _TEXT, 126, size)
    return struct.pack("!BBQ", _TEXT, 127, size)


def short_cut(scope: Scope) -> ShortCut | None:
    """For a socket that has been accepted. Its headers cannot be read after this."""
    settle = scope.get("extensions", {}).get(_EXTENSION)
    return cast(ShortCut, settle()) if settle else None
