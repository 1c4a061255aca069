"""The routes of the history page: a table's finished hands, its downloads, and uploads."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from rummoli.events import GameWon
from rummoli.exports.deal_file import deal_file
from rummoli.exports.finished import has_cards
from rummoli.exports.saved_game import saved_game
from rummoli.exports.spreadsheet import ledger_csv
from rummoli.record import Record
from rummoli.server import archive, coaching, uploads
from rummoli.server.journal import Journal
from rummoli.server.keys import hashed
from rummoli.server.limits import Allowance, address_of
from rummoli.server.protocol.coaching import Review
from rummoli.server.protocol.history import Download, PastGames, UploadLimit
from rummoli.server.refusal import Refusal
from rummoli.server.replays import past_game, replay
from rummoli.server.venue import Venue
from rummoli.typed.files import MEGABYTE
from rummoli.words import ENGLISH, say, speaking, spoken

SECRET_HEADER = "rummoli-secret"
REVIEWS_KEPT = 50


class Export(NamedTuple):
    write: Callable[[Record], bytes]
    media_type: str
    needs_cards: bool


EXPORTS = {
    "json": Export(saved_game, "application/json", needs_cards=True),
    "toml": Export(deal_file, "application/toml", needs_cards=True),
    "csv": Export(ledger_csv, "text/csv", needs_cards=False),
}


def routes(venue: Venue) -> list[Route]:
    tables, sent = TableHistory(venue), Uploads(venue)
    return [
        Route("/api/tables/{table}/games", tables.games),
        Route("/api/tables/{table}/games/{game}/hands/{hand}", tables.hand),
        Route("/api/tables/{table}/games/{game}/files/{kind}", tables.download),
        Route("/api/tables/{table}/games/{game}/review", tables.review),
        Route("/api/saved-game/limit", sent.limit),
        Route("/api/saved-game", sent.games, methods=["POST"]),
        Route("/api/saved-game/hands/{hand}", sent.hand, methods=["POST"]),
    ]


class TableHistory:
    def __init__(self, venue: Venue) -> None:
        self._store = venue.store
        self._one_at_a_time = asyncio.Lock()  # as for uploads; each also reads a whole log
        self._reads = Allowance(venue.limits.history, venue.clock.now)
        self._reviews = Allowance(venue.limits.reviews, venue.clock.now)
        self._thinkers = venue.thinkers
        self._reviewed: dict[object, Review] = {}  # everyone at a table asks for the same

    async def games(self, request: Request) -> Response:
        table = await self._admit(request)
        async with self._one_at_a_time:
            games = await archive.games(self._store, table)

        def describe() -> Response:
            past = [past_game(game, _downloads(game, n)) for n, game in enumerate(games, 1)]
            return JSONResponse(PastGames(games=past))

        return await asyncio.to_thread(describe)

    async def hand(self, request: Request) -> Response:
        return await asyncio.to_thread(_hand, await self._game(request), _number(request, "hand"))

    async def review(self, request: Request) -> Response:
        game = await self._game(request)
        if not has_cards(game):
            raise Refusal(404, say("ui.history.real_cards"))
        if not game.hands or not isinstance(game.hands[-1].events[-1], GameWon):
            raise Refusal(409, say("coaching.unfinished"))
        table, address = request.path_params["table"], address_of(request)
        which = table, _number(request, "game"), game.setup.players, spoken().language
        if which not in self._reviewed:
            if not self._reviews.spend(address):
                raise Refusal(429, say("coaching.busy"))
            settings = await Journal(self._store, table).settings()
            seats = settings.occupants if settings else ()
            computers = [who.name for who in seats if who.is_computer]
            self._thinkers.numba.get_ready()
            lane = self._thinkers.reviews
            review = await lane.run(address, coaching.review, game, computers, spoken().language)
            self._reviewed = dict([*self._reviewed.items(), (which, review)][-REVIEWS_KEPT:])
        return JSONResponse(self._reviewed[which])

    async def download(self, request: Request) -> Response:
        game, kind = await self._game(request), request.path_params["kind"]
        offered = {each["kind"]: each for each in _downloads(game, _number(request, "game"))}
        if kind not in offered:
            raise Refusal(404, say("history.no_download"))
        headers = {"content-disposition": f'attachment; filename="{offered[kind]["file_name"]}"'}
        with speaking(ENGLISH):  # programs read these files
            data = await asyncio.to_thread(EXPORTS[kind].write, game)
        return Response(data, headers=headers, media_type=EXPORTS[kind].media_type)

    async def _game(self, request: Request) -> Record:
        table = await self._admit(request)
        async with self._one_at_a_time:
            game = await archive.game(self._store, table, _number(request, "game"))
        if not game:
            raise Refusal(404, say("history.no_game"))
        return game

    async def _admit(self, request: Request) -> str:
        """The table, if this device has a place at it."""
        if not self._reads.spend(address_of(request)):
            raise Refusal(429, say("history.many_reads"))
        table: str = request.path_params["table"]
        settings = await Journal(self._store, table).settings()
        if not settings:
            raise Refusal(404, say("refusal.no_table"))
        key = hashed(request.headers.get(SECRET_HEADER, ""))
        if not settings.has_a_place(key):
            raise Refusal(403, say("history.only_members"))
        return table


class Uploads:
    """Nothing is stored, so the page sends the file again for each hand."""

    def __init__(self, venue: Venue) -> None:
        self._uploads = Allowance(venue.limits.uploads, venue.clock.now)
        # Threads share one interpreter, and several at once would slow the tables in play.
        self._one_at_a_time = asyncio.Lock()

    async def limit(self, request: Request) -> Response:
        return JSONResponse(_upload_limit())

    async def games(self, request: Request) -> Response:
        return await self._open(
            request, lambda game: JSONResponse(PastGames(games=[past_game(game, [])]))
        )

    async def hand(self, request: Request) -> Response:
        return await self._open(request, lambda game: _hand(game, _number(request, "hand")))

    async def _open(self, request: Request, answer: Callable[[Record], Response]) -> Response:
        data = await self._receive(request)

        def work() -> Response:
            with uploads.opened(data) as game:
                return answer(game)

        async with self._one_at_a_time:
            return await asyncio.to_thread(work)

    async def _receive(self, request: Request) -> bytes:
        """Each megabyte, or part of one, counts as an upload."""
        data, paid_for = bytearray(), 0
        async for chunk in request.stream():
            data += chunk
            if len(data) > uploads.LARGEST_UPLOAD:
                raise Refusal(413, _upload_limit()["too_large"])
            while paid_for < max(len(data), 1):
                if not self._uploads.spend(address_of(request)):
                    raise Refusal(429, say("history.many_uploads"))
                paid_for += MEGABYTE
        return bytes(data)


def _upload_limit() -> UploadLimit:
    most = uploads.LARGEST_UPLOAD // MEGABYTE
    return {
        "largest": uploads.LARGEST_UPLOAD,
        "note": say("history.upload_note", most=most),
        "too_large": say("error.file_size", most=most),
    }


def _number(request: Request, name: str) -> int:
    """Games and hands count from 1, so 0 stands for anything that is not a number."""
    try:
        return int(request.path_params[name])
    except ValueError:
        return 0


def _hand(game: Record, number: int) -> Response:
    if not 1 <= number <= len(game.hands):
        raise Refusal(404, say("history.no_hand"))
    if not has_cards(game):
        raise Refusal(404, say("ui.history.real_cards"))
    return JSONResponse(replay(game.setup, game.hands[number - 1]))


def _downloads(game: Record, number: int) -> list[Download]:
    return [
        {
            "kind": kind,
            "file_name": say("history.file_name", n=number, kind=kind),
            "label": say(f"history.download.{kind}.label"),
            "note": say(f"history.download.{kind}.note"),
        }
        for kind, export in EXPORTS.items()
        if game.hands and (has_cards(game) or not export.needs_cards)
    ]
