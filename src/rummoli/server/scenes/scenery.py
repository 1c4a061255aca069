"""What lasts from one beat to the next, for one hand in one language."""

import orjson

from rummoli import events as e
from rummoli.server.scenes import table as parts
from rummoli.server.scenes.fan import Fan
from rummoli.server.scenes.memo import Memo
from rummoli.server.scenes.packing import Packed, pack
from rummoli.server.scenes.pots import Board
from rummoli.server.script import Script
from rummoli.server.settings import Settings
from rummoli.server.stage import Stage
from rummoli.view import View
from rummoli.words import say

_NAME = b'{"name":%b,'


class Scenery:
    heading: Packed

    def __init__(self, script: Script) -> None:
        self.script = script
        self.board = Board()
        self.memo = Memo()
        self._fans: dict[int, Fan] = {}
        self._headed: object = None
        self._you = _NAME % orjson.dumps(say("you"))
        self._names = [_NAME % orjson.dumps(name) for name in script.crier.players]

    def follow(self, view: View, stage: Stage, settings: Settings) -> None:
        """`view` is a spectator's."""
        self.board.follow(view, stage.winners, stage.featured)
        headed = view.hand_number, view.phase, stage.seen[e.PhaseBegan], settings
        if headed != self._headed:
            self._headed, self.heading = headed, pack(parts.heading(view, settings))

    def fan(self, seat: int, view: View, stage: Stage) -> Fan:
        fan, picked_up = self._fans.get(seat), stage.ledger.picked_up[seat]
        if not fan or fan.picked_up is not picked_up:
            fan = self._fans[seat] = Fan(seat, picked_up, view.rules)
        fan.follow(view, stage.ledger.held[seat], stage.winners)
        return fan

    def calling_you(self, seat: int, rows: Packed) -> Packed:
        """In rows that each begin with a player's name.

        Nothing else can match: names differ, and quotation marks within one are escaped.
        """
        return rows.replace(self._names[seat], self._you)
