"""Nothing is lost: reloads, restarts, repeats, a full disk and damaged data."""

import asyncio
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from rummoli import RummoliError
from rummoli.server.client import Client
from rummoli.server.journal import Journal
from rummoli.server.launch import DATABASE
from rummoli.server.lobby import open_table
from rummoli.server.protocol import NewTable
from rummoli.server.room import Room
from rummoli.server.store import Store
from tests.support.games import TESTS
from tests.support.seat import at_rest, seated, usual_answer
from tests.support.serving import HandClock, instant, serving

FIXTURE_TICKET = {"table": "0123456789abcdef", "secret": "fixture"}


def sql(folder, statement, *values):
    with closing(sqlite3.connect(folder / DATABASE)) as db, db:
        return db.execute(statement, values).fetchall()


@pytest.mark.parametrize("preset", ["rummoli-classic", "michigan"])
def test_coming_back_at_every_question_gives_the_same_game(server, preset):
    wish = {"preset": preset, "house": {"max_hands": 2}}
    with seated(server, server.open_table(**wish)) as seat:
        seat.play_until(lambda scene: scene["result"])
    questions = [scene for scene in seat.scenes if scene["choices"] or scene["result"]]
    ticket = server.open_table(**wish)
    for expected in questions:
        with seated(server, ticket) as seat:
            assert at_rest(seat.asked()) == at_rest(expected)
        with seated(server, ticket) as seat:
            assert at_rest(seat.scene()) == at_rest(expected)
            if expected["choices"]:
                seat.answer(expected)


def test_a_repeated_command_applies_once_even_after_a_restart(tmp_path):
    with serving(tmp_path) as server, seated(server, ticket := server.open_table()) as seat:
        first = seat.asked()
        seat.answer(first, id="twice")
        second = seat.asked()
    with serving(tmp_path) as server, seated(server, ticket) as seat:
        assert at_rest(seat.scene()) == at_rest(second)
        rows = sql(tmp_path, "SELECT count(*) FROM log")
        assert seat.send(**usual_answer(second), id="twice") == {"type": "done", "id": "twice"}
    assert sql(tmp_path, "SELECT count(*) FROM log") == rows


def test_a_card_is_on_disk_before_it_is_shown(tmp_path):
    clock = HandClock()
    house = {"widow": "dead", "poker": "showdown"}
    with serving(tmp_path, clock) as server:
        ticket = server.open_table(house=house, auto_play=True)
        with seated(server, ticket) as seat:
            while not (scene := seat.scene())["run"]:
                clock.tick()
            [(body,)] = sql(tmp_path, "SELECT body FROM log ORDER BY seq DESC LIMIT 1")
    assert f'"card":"{scene["run"][0]["card"]}"' in body


def test_a_full_disk_refuses_the_move_and_play_goes_on_when_there_is_room(server, tmp_path):
    def cap(pages):
        server.store._db.execute(f"PRAGMA max_page_count = {pages}")

    with seated(server, server.open_table(house={"max_hands": 3})) as seat:
        scene = seat.asked()
        cap(1)
        seat.answer(scene)
        while not any('"refused"' in text for text in seat.heard):
            notice = seat.until(lambda notice: notice.get("reason") or notice.get("choices"))
            if "choices" in notice:
                seat.answer(notice)
        assert "disk is full" in seat.heard[-1]
        cap(1_000_000)
        end = seat.play_until(lambda scene: scene["result"])
    with seated(server, server.open_table(house={"max_hands": 3})) as untroubled:
        assert untroubled.play_until(lambda scene: scene["result"])["result"] == end["result"]


def test_a_damaged_table_is_set_aside_and_the_rest_go_on(server, tmp_path, caplog):
    bad, good = server.open_table(), server.open_table()
    with seated(server, bad) as seat:
        seat.asked()
    sql(tmp_path, "UPDATE log SET body = replace(body, 'widow', 'window') WHERE kind = 'deal'")
    before = sql(tmp_path, "SELECT * FROM log")
    with seated(server, bad) as seat:
        assert "data has been kept" in seat.until(lambda notice: True)["reason"]
    assert sql(tmp_path, "SELECT * FROM log") == before
    [logged] = caplog.messages
    assert f"Table {bad['table']} cannot be played" in logged
    assert ("journal.py" in logged, "window" in logged) == (True, False)
    with seated(server, good) as seat:
        assert seat.asked()["hand"]


def test_a_hand_that_the_engine_would_now_play_differently_is_voided_aloud(server, tmp_path):
    ticket = server.open_table(house={"max_hands": 1})
    with seated(server, ticket) as seat:
        seat.asked()
    sql(tmp_path, """UPDATE log SET body = replace(body, 'double":false', 'double":true')""")
    for _ in range(2):
        with seated(server, ticket) as seat:
            scene = seat.scene()
        assert "dealt again" in scene["headline"]
        assert [other["chips"] for other in scene["seats"]] == [75] * 4
    with seated(server, ticket) as seat:
        assert seat.play_until(lambda scene: scene["result"])["result"]["hands"] == [0, 1]


def test_a_version_1_database_opens_at_the_same_card_and_plays_on(tmp_path):
    with closing(sqlite3.connect(tmp_path / DATABASE)) as db:
        db.executescript((TESTS / "fixtures/tables-v1.sql").read_text())
    with serving(tmp_path) as server, seated(server, FIXTURE_TICKET) as seat:
        scene = seat.scene()
        found = (
            scene["hand_title"],
            [s["chips"] for s in scene["seats"]],
            usual_answer(scene)["action"],
        )
        assert (*found, scene["pace"]) == ("Hand 2 of 3", [54, 51, 87], "5C", "fast")
        seat.answer(scene)
        assert seat.play_until(lambda scene: scene["result"])["result"]["hands"] == [0, 1, 2, 3]


def test_a_database_that_cannot_be_used_is_left_alone(tmp_path):
    sql(tmp_path, "PRAGMA user_version = 2")
    with pytest.raises(RummoliError, match="newer release"):
        Store(tmp_path / DATABASE)
    (tmp_path / DATABASE).write_bytes(b"a shopping list " * 99)
    with pytest.raises(RummoliError, match="cannot be opened"):
        Store(tmp_path / DATABASE)
    assert (tmp_path / DATABASE).read_bytes() == b"a shopping list " * 99


def test_a_client_that_reads_nothing_is_dropped_and_the_table_waits(tmp_path, monkeypatch):
    monkeypatch.setattr("rummoli.server.client.OUTBOX_SIZE", 3)

    async def stall():
        store, client = Store(tmp_path / DATABASE), Client()
        ticket = await open_table(store, NewTable(), seed=1)
        room = Room(Journal(store, ticket["table"]), instant)
        await room.join(client, ticket["secret"])
        while others := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.wait(others)
        store.close()
        return room.seats, client.outbox.qsize(), client.outbox.get_nowait()

    with ThreadPoolExecutor() as thread:  # Playwright may have this thread's event loop
        assert thread.submit(asyncio.run, stall()).result() == ({}, 1, None)
