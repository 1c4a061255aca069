"""The routes."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp
from starlette.websockets import WebSocket

from rummoli.errors import RummoliError
from rummoli.server.guard import guard
from rummoli.server.lobby import lobby, open_table
from rummoli.server.protocol import LARGEST_MESSAGE, NewTable
from rummoli.server.room import Clock
from rummoli.server.sockets import Rooms, explain
from rummoli.server.store import Store, StoreError
from rummoli.words import say

WEB = Path(__file__).parent.parent / "web"


def create_app(store: Store, clock: Clock, seed: int | None = None) -> ASGIApp:
    """The app closes the store when it stops. A seed, for tests, fixes every table's cards."""
    # Windows may have these registered as plain text, which browsers will not run.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        yield
        store.close()

    async def new_table(request: Request) -> Response:
        body = b""
        async for chunk in request.stream():
            body += chunk
            if len(body) > LARGEST_MESSAGE:
                return _refuse(say("refusal.too_large", most=LARGEST_MESSAGE), 413)
        try:
            wish = NewTable.model_validate_json(body)
            return JSONResponse(await open_table(store, wish, seed), 201)
        except ValidationError as error:
            return _refuse(explain(error), 400)
        except RummoliError as error:
            return _refuse(str(error), 400)
        except StoreError as error:
            return _refuse(say("refusal.table_not_saved", fault=error), 503)

    routes = [
        Route("/healthz", lambda _: PlainTextResponse("ok")),
        Route("/api/lobby", lambda _: JSONResponse(lobby())),
        Route("/api/tables", new_table, methods=["POST"]),
        WebSocketRoute("/api/tables/{table}", Rooms(store, clock).serve),
        WebSocketRoute("/{elsewhere:path}", WebSocket.close),
        Mount("/", StaticFiles(directory=WEB, html=True)),
    ]
    return guard(
        Starlette(routes=routes, middleware=[Middleware(GZipMiddleware)], lifespan=lifespan)
    )


def _refuse(reason: str, status: int) -> Response:
    return JSONResponse({"reason": reason}, status)
