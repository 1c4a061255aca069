"""Keeps other web sites out: a page elsewhere must not reach a server on this computer."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from rummoli.words import say

_THIS_COMPUTER = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?", re.IGNORECASE)
_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    # Always ask, so that an upgrade is never mixed with files cached from before it.
    "cache-control": "no-cache",
}


def guard(app: ASGIApp) -> ASGIApp:
    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if scope["type"] == "lifespan" or _is_ours(Headers(scope=scope)):
            await app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            await PlainTextResponse(say("refusal.other_site"), 403)(scope, receive, send)

    return guarded


def _is_ours(headers: Headers) -> bool:
    host = headers.get("host", "")
    return bool(_THIS_COMPUTER.fullmatch(host)) and headers.get("origin") in (
        None,
        f"http://{host}",
    )
