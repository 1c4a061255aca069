"""A server seldom searches for garbage, so its ordinary work must leave none."""

import gc
import sys
import weakref

import pytest
from websockets.server import ServerProtocol

from rummoli.ledger import Ledger
from rummoli.narration.rulebook import Rulebook
from rummoli.server.client import Client
from rummoli.server.room import Room
from rummoli.server.sweeping import OVERHEAD, Sweeper
from rummoli.server.wire import Wire
from tests.support.family import gathered
from tests.support.serving import run_apart, serving
from tests.support.stores import until


@pytest.fixture(autouse=True)
def no_searching():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


def test_what_has_ended_is_freed_without_a_search(tmp_path, either_database):
    kinds = {Room, Client, Wire, ServerProtocol, Ledger, Rulebook}
    others = [each for each in gc.get_objects() if type(each) in kinds]

    def left():
        known = set(map(id, others))
        return {type(each) for each in gc.get_objects() if id(each) not in known} & kinds

    with serving(tmp_path, database=either_database) as server:
        assert server.request("GET", "rules").status_code == 200
        with gathered(server) as family:
            family.start().play_until(lambda scene: scene["summary"])
            family.returns("Raj")
            assert left() == kinds - {Rulebook}
        run_apart(until(lambda: not left()))


class Knot:
    def __init__(self):
        self.end = self


def test_a_sweep_comes_when_memory_outgrows_the_connections():
    sweeper, garbage = Sweeper(), weakref.ref(Knot())
    sweeper.look(0)
    sweeper.look(0)
    half_as_much_again = [[] for _ in range(sys.getallocatedblocks() // 2)]
    sweeper.look(OVERHEAD // 2)
    assert garbage()
    sweeper.look(0)
    assert not garbage()
    garbage = weakref.ref(Knot())
    sweeper.look(0)  # what the sweep left is not garbage
    assert garbage()
    del half_as_much_again
