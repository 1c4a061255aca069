"""What keeps a busy server going."""

import time

import orjson
import pytest

from rummoli.server import capacity
from rummoli.server.scenes.scene import Moment
from tests.support.family import gathered
from tests.support.seat import seated
from tests.support.serving import ROOMY, serving

POKER_LAST = {"poker": "showdown", "poker_when": "after", "first_lead": "dealer"}


def refused(server):
    answer = server.request("POST", "api/tables", json={})
    return answer.status_code == 503 and "server is full" in answer.json()["reason"]


def until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline


def test_a_strained_server_refuses_new_tables_while_games_go_on(tmp_path, monkeypatch):
    monkeypatch.setattr(capacity, "SECONDS_A_SAMPLE", 0.01)
    with serving(tmp_path, limits=ROOMY._replace(crowd=2, busiest=0)) as server:
        first, second = (server.open_table(house={"max_hands": 1}) for _ in range(2))
        with seated(server, first) as one:
            scene = one.asked()
            assert not refused(server)
            with seated(server, second) as other:
                until(lambda: refused(server))
                assert other.play_until(lambda scene: scene["result"])
            assert one.answer(scene)["type"] == "done"
            until(lambda: not refused(server))


def test_the_last_sockets_are_kept_for_games_in_progress(tmp_path, monkeypatch):
    monkeypatch.setattr(capacity, "_allow_many_files", lambda: capacity.SPARE_FILES + 3)
    with serving(tmp_path) as server, gathered(server) as family:
        assert refused(server)
        family.start().returns("Raj")


@pytest.mark.parametrize(
    ("preset", "house"),
    [
        ("rummoli-classic", {}),
        ("michigan", {}),
        ("three-in-one", {}),
        ("rummoli", {**POKER_LAST, "poker_cards": "left"}),
        ("rummoli", {"combinations": "last-card"}),
    ],
)
def test_the_short_way_to_a_scene_gives_the_same_as_the_long(server, monkeypatch, preset, house):
    scene, compared, differed = Moment.scene, [], []

    def both_ways(self, client, *, hosting):
        short = scene(self, client, hosting=hosting)
        log_seen = client.log_seen
        # The hand told afresh, everyone told for themselves, and no short cut.
        kept, self.stage._scripts, self.stage._public = self.stage._scripts, {}, None
        afresh = Moment(self.table, self.stage, self.beat, self.turn)
        afresh._named, afresh._is_plain = set(range(9)), False
        client.log_seen = afresh.script.crier.lines, short["log_from"]
        if short["seat"] is not None:
            client.log_seen = afresh.script.tellers[short["seat"]].lines, short["log_from"]
        ours, long = (
            orjson.loads(orjson.dumps(each, str))
            for each in (short, scene(afresh, client, hosting=hosting))
        )
        client.log_seen, self.stage._scripts = log_seen, kept
        compared.append(ours)
        differed.extend((part, ours[part], long[part]) for part in long if ours[part] != long[part])
        return short

    monkeypatch.setattr(Moment, "scene", both_ways)
    with gathered(server, preset=preset, house={"max_hands": 2, **house}) as family:
        family.start().play_until(lambda scene: scene["result"])
    assert differed[:1] == []
    assert len(compared) > 300
