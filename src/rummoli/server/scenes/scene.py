"""Putting a scene together: once for a spectator, and then what is different for each device."""

from typing import TypeVar, cast

import orjson

from rummoli import events as e
from rummoli.narration.story import Narrator
from rummoli.refusals import why_no_card
from rummoli.server import seats, standing
from rummoli.server.bank import Bank
from rummoli.server.client import Client
from rummoli.server.lobby import same_again
from rummoli.server.protocol.scene import HandCard, Pot, Result, Scene, Step, Summary
from rummoli.server.scenes import cards, endings
from rummoli.server.scenes import table as parts
from rummoli.server.scenes.asking import asked_of, may_have_a_hint, seat_shown, view_for
from rummoli.server.scenes.banking import bankers_part, describe, next_entry
from rummoli.server.scenes.guiding import guide
from rummoli.server.stage import Beat, Stage
from rummoli.server.table import Table
from rummoli.view import View
from rummoli.words import say, spoken

T = TypeVar("T")


def _packed(part: T) -> T:
    """As JSON already, for a part that many scenes will have. It is only fit to be sent."""
    return cast(T, orjson.Fragment(orjson.dumps(part).decode()))


class Moment:
    """One beat, in the language being spoken. Its scenes share parts, so send each at once."""

    def __init__(self, table: Table, stage: Stage, beat: Beat, turn: int | None) -> None:
        self.table, self.stage, self.beat, self.turn = table, stage, beat, turn
        self.settings = table.settings
        self._language = spoken().language
        self._keep = stage.memo.keep
        view = self._public = view_for(table, stage, None)
        wanted, stopped = cards.next_card(view)
        claimed = stage.featured.cards if isinstance(stage.featured, e.Claimed) else ()
        frame = view.hand_number, view.phase, self.settings.last_hand, stage.seen[e.PhaseBegan]
        title, phase, steps = self._keep(("frame", self._language), frame, self._frame)
        self._scene: Scene = {
            "type": "scene",
            "hand_number": view.hand_number,
            "hand_title": title,
            "phase": phase,
            "steps": steps,
            "seats": parts.seats(view, stage.featured),
            "pots": self._pots(None),
            "widow": view.widow_count if view.phase in ("deal", "widow") else 0,
            "run": cards.faces(view.run or claimed),
            "wanted": cards.face(wanted) if wanted else None,
            "stopped": stopped,
            "headline": "",
            "calls": [],
            "status": "",
            "to_act": None if view.phase == "between" else view.to_act,
            "seat": None,
            "hand": [],
            "why_no_card": str(why_no_card(view)),
            "poker_hand": None,
            "cover": None,
            "choices": None,
            "hint": False,
            "tip": None,
            "banking": None,
            "reveal": None,
            "summary": None,
            "result": None,
            "log_from": 0,
            "log": [],
            "effects": [],
            "seconds": beat.seconds,
            "pace": self.settings.pace,
            "auto_play": False,
        }
        stage.crier.named.clear()
        self._tell(self._scene, stage.crier)
        self._named = stage.crier.named.copy()
        self._status = self._scene["status"] or parts.status(view, has_cards=True)
        question = table.play.match.question if table.play else None
        self._asked = question.seat if question and stage.caught_up else None
        self._is_plain = (
            bool(question)
            and view.phase in ("widow", "poker", "play")
            and not self.settings.to_result
        )

    def scene(self, client: Client, *, hosting: bool) -> Scene:
        stage, settings = self.stage, self.settings
        held = settings.seats_of(client.key)
        you = held[0] if len(held) == 1 else None
        scene = self._scene.copy()
        if you is not None:
            self._as_you(scene, you)
        if you is not None and self.only_looks_on(you):
            self._show_hand(scene, you)
            scene["status"], scene["auto_play"] = self._status, settings.occupants[you].auto_play
        else:
            self._take_part(scene, client, held, hosting)
        if self._public.phase not in ("widow", "play") or self.table.story:
            self._add_panels(scene, you, bool(held))
        log = stage.log[you]
        seen, lines = client.log_seen
        scene["log_from"], client.log_seen = lines if seen is log else 0, (log, len(log))
        scene["log"] = [
            {"text": str(sentence), "win": type(event) is e.Won and bool(event.seats)}
            for event, sentence in log[scene["log_from"] :]
        ]
        if stage.lesson:
            guide(scene, stage.lesson, stage, seated=bool(held) or hosting)
        return scene

    def only_looks_on(self, seat: int) -> bool:
        """It has nothing but its cards to tell it from a spectator, as in most scenes."""
        held, wanted = self.stage.ledger.held[seat], self._public.wanted
        idle = self._is_plain and seat != self._asked
        return idle and held != 0 and not (wanted and wanted.bit & held)

    def _take_part(self, scene: Scene, client: Client, held: list[int], hosting: bool) -> None:
        table, stage, settings, turn = self.table, self.stage, self.settings, self.turn
        if client.looking_at not in held or self._public.phase == "between":
            client.looking_at = None
        seat = seat_shown(client, settings)
        view = self._public if seat is None else view_for(table, stage, seat)
        if seat is not None:
            self._show_hand(scene, seat)
            self._show_moves(scene, view, held[0] if len(held) == 1 else None)
        scene["status"] = scene["status"] or parts.status(view, has_cards=bool(view.hand))
        scene["to_act"] = None if view.phase == "between" else view.to_act
        scene["auto_play"] = any(settings.occupants[each].auto_play for each in held)
        if not isinstance(table.game, Bank):
            asked = asked_of(table, stage, view, client.key, turn, hosting=hosting)
            scene["choices"], scene["cover"] = asked
            scene["hint"] = not stage.lesson and may_have_a_hint(view, table)
        elif hosting and turn is not None:
            scene["choices"] = None if settings.to_result else next_entry(table.game, turn)
            scene["banking"] = bankers_part(table.game, turn)

    def _frame(self) -> tuple[str, str, list[Step]]:
        view = self._public
        phase = say(f"phase.{view.phase}" if view.hand_number else "phase.deal")
        steps = _packed([] if self.settings.real_cards else parts.steps(view))
        return parts.hand_title(view, self.settings.last_hand), phase, steps

    def _pots(self, you: int | None) -> list[Pot]:
        view, stage = self._public, self.stage
        lit = parts.pots_lit(view, stage.featured)
        key = view.hand_number, tuple(view.board.values()), stage.seen[e.Won], lit
        slot = "pots", self._language, you
        return self._keep(slot, key, lambda: _packed(parts.pots(view, stage.narrators[you], lit)))

    def _tell(self, scene: Scene, narrator: Narrator) -> None:
        """What is being said."""
        view, stage, game = self._public, self.stage, self.table.game
        headline = parts.headline(view, narrator, stage.featured, stage.log[narrator.you])
        if self.settings.to_result and not self.table.story:
            headline, scene["status"] = say("call.skipping"), say("status.skipping")
        elif isinstance(game, Bank) and game.lines and view.phase in ("play", "final-poker"):
            headline = describe(game, game.lines[-1], view.hand_number)
            scene["status"] = say("bank.following")
        scene["headline"] = headline
        scene["calls"] = parts.calls(view, self.beat, stage.featured, headline)
        scene["effects"] = parts.effects(self.beat, narrator, view.dealer)

    def _as_you(self, scene: Scene, you: int) -> None:
        tiles = scene["seats"] = scene["seats"].copy()
        tiles[you] = {**tiles[you], "name": say("you")}
        log, public = self.stage.log[you], self.stage.log[None]
        # A headline may be made of the last two lines of the log.
        from_the_log = not isinstance(self.stage.featured, e.Played) and log[-2:] != public[-2:]
        if you in self._named or from_the_log:
            self._tell(scene, self.stage.narrators[you])
        if you in self.stage.winners:
            scene["pots"] = self._pots(you)

    def _show_hand(self, scene: Scene, seat: int) -> None:
        ledger = self.stage.ledger
        key = ledger.picked_up[seat].bits, ledger.held[seat], ledger.phase, self.stage.seen[e.Won]
        kept = self._keep(("hand", self._language, seat), key, self._hand, seat)
        scene["seat"], (scene["hand"], scene["poker_hand"]) = seat, kept

    def _hand(self, seat: int) -> tuple[list[HandCard], str | None]:
        return cards.hand(self.stage.view(seat, None))

    def _show_moves(self, scene: Scene, view: View, you: int | None) -> None:
        rows = cards.playable_rows(view)
        if view.phase == "play":
            scene["hand"] = cards.playable(scene["hand"], view, rows)
        if view.to_act != self._public.to_act:  # only this seat knows that it has the next card
            scene["seats"] = [
                {**tile, "active": seat == view.to_act} for seat, tile in enumerate(scene["seats"])
            ]
        if won := {pot for row in rows.values() for pot in view.pots_won_by(row)}:
            lit = (*parts.pots_lit(view, self.stage.featured), *won)
            scene["pots"] = parts.pots(view, self.stage.narrators[you], lit)

    def _add_panels(self, scene: Scene, you: int | None, seated: bool) -> None:
        """What lies over the table: cards turned up, a summary or the result."""
        view, stage, settings = self._public, self.stage, self.settings
        if self.table.story:
            scene["result"] = self._result(you, seated)
        if settings.to_result:
            return
        slot, key = (self._language, you), (len(view.events), settings.handovers)
        if stage.seen[e.Showed] or not view.hand_number:
            scene["reveal"] = self._keep(
                ("reveal", slot), key, cards.reveal, view, stage.narrators[you]
            )
        if stage.seen[e.HandEnded]:
            scene["summary"] = self._keep(("summary", slot), key, self._summary, you)

    def _summary(self, you: int | None) -> Summary:
        view, stage = self._public, self.stage
        items = self._keep(("items", self._language), len(view.events), endings.items, view)
        summary = endings.summary(view, stage.narrators[you], stage.log[you], items)
        moved = [seat for seat in self.settings.handovers if seat.hand == view.hand_number]
        summary["next"] += [str(seats.tell_of(handover)) for handover in moved]
        return summary

    def _result(self, you: int | None, seated: bool) -> Result:
        table, stage, settings, view = self.table, self.stage, self.settings, self._public
        assert table.game
        again = same_again(table.game.as_started, settings) if settings.alone and seated else None
        tally = [] if settings.alone else standing.in_words(table.tally, view.rules)
        return endings.result(view, stage.narrators[you], stage.log[you], table.story, tally, again)
