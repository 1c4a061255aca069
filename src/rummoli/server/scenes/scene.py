"""Putting a scene together: once for a spectator, and then what is different for each device."""

from rummoli import events as e
from rummoli.cards import cards_of
from rummoli.refusals import why_no_card
from rummoli.server import seats, standing
from rummoli.server.bank import Bank
from rummoli.server.client import Client
from rummoli.server.lobby import same_again
from rummoli.server.protocol.scene import Pot, Result, Scene, Step, Summary
from rummoli.server.scenes import cards, endings
from rummoli.server.scenes import table as parts
from rummoli.server.scenes.asking import asked_of, may_have_a_hint, seat_shown, view_for
from rummoli.server.scenes.banking import bankers_part, describe, next_entry
from rummoli.server.scenes.fan import Fan, playable_rows
from rummoli.server.scenes.guiding import guide
from rummoli.server.scenes.packing import packed, unpacked
from rummoli.server.scenes.pots import pots, pots_lit
from rummoli.server.script import Teller
from rummoli.server.stage import Beat, Stage
from rummoli.server.table import Table
from rummoli.view import View
from rummoli.words import say, spoken


class Moment:
    """One beat, in the language being spoken. Its scenes share parts, so send each at once."""

    def __init__(self, table: Table, stage: Stage, beat: Beat, turn: int | None) -> None:
        self.table, self.stage, self.beat, self.turn = table, stage, beat, turn
        self.settings = table.settings
        script = self.script = stage.script(spoken().language)
        self._keep = script.memo.keep
        view = self._public = view_for(table, stage, None)
        wanted, stopped = cards.next_card(view)
        claimed = stage.featured.cards if isinstance(stage.featured, e.Claimed) else ()
        frame = view.hand_number, view.phase, self.settings.last_hand, stage.seen[e.PhaseBegan]
        title, phase, steps = self._keep("frame", frame, self._frame)
        self._you = say("you")
        self._lit = pots_lit(view, stage.featured)
        # The pots and the hands are made afresh only when these change.
        self._pots_key = tuple(view.board.values()), stage.seen[e.Won], self._lit
        self._fans_key = view.phase, stage.seen[e.Won], stage.seen[e.Dealt], stage.seen[e.TookWidow]
        self._scene: Scene = {
            "type": "scene",
            "hand_number": view.hand_number,
            "hand_title": title,
            "phase": phase,
            "steps": steps,
            "seats": parts.seats(view, stage.featured),
            "pots": self._pots(script.crier),
            "widow": view.widow_count if view.phase in ("deal", "widow") else 0,
            "run": cards.run(script.language, view.run or claimed),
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
        script.crier.named.clear()
        self._tell(self._scene, script.crier)
        self._named = script.crier.named.copy()
        self._status = self._scene["status"] or parts.status(view, has_cards=True)
        question = table.play.match.question if table.play else None
        self._asked = question.seat if question and stage.caught_up else None
        at_play = view.phase not in ("between", "over") and not self.settings.to_result
        self._is_plain = at_play and table.play is not None
        self._has_panels = view.phase not in ("widow", "play") or bool(table.story)

    def scene(self, client: Client, *, hosting: bool) -> Scene:
        stage, settings = self.stage, self.settings
        held = settings.seats_of(client.key)
        you = held[0] if len(held) == 1 else None
        teller = self.script.crier if you is None else self.script.tellers[you]
        scene = self._scene.copy()
        if you is not None:
            self._as_you(scene, you, teller)
        if you is not None and self.only_looks_on(you):
            self._show_hand(scene, you)
            scene["status"], scene["auto_play"] = self._status, settings.occupants[you].auto_play
        else:
            self._take_part(scene, client, teller, hosting)
        if self._has_panels:
            self._add_panels(scene, teller, bool(held))
        log, lines = client.log_seen
        start = scene["log_from"] = lines if log is teller.lines else 0
        client.log_seen = teller.lines, len(teller.lines)
        scene["log"] = []
        for place in range(start, len(teller.lines)):
            event = teller.told[place]
            win = type(event) is e.Won and bool(event.seats)
            scene["log"].append({"text": teller.lines[place], "win": win})
        if stage.lesson:
            scene = unpacked(scene)
            guide(scene, stage.lesson, stage, seated=bool(held) or hosting)
        return scene

    def only_looks_on(self, seat: int) -> bool:
        """It has nothing but its cards to tell it from a spectator, as in most scenes."""
        view = self._public
        idle = self._is_plain and seat != self._asked and seat in view.seated
        return idle and not (view.wanted and view.wanted.bit & self.stage.ledger.held[seat])

    def _take_part(self, scene: Scene, client: Client, teller: Teller, hosting: bool) -> None:
        table, stage, settings, turn = self.table, self.stage, self.settings, self.turn
        held = settings.seats_of(client.key)
        if client.looking_at not in held or self._public.phase == "between":
            client.looking_at = None
        seat = seat_shown(client, settings)
        view = self._public if seat is None else view_for(table, stage, seat)
        if seat is not None:
            self._show_moves(scene, view, self._show_hand(scene, seat), teller)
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
        steps = packed([] if self.settings.real_cards else parts.steps(view))
        return parts.hand_title(view, self.settings.last_hand), phase, steps

    def _pots(self, teller: Teller) -> list[Pot]:
        memo, view = self.script.memo, self._public
        return memo.keep(("pots", teller.you), self._pots_key, pots, view, teller, self._lit, memo)

    def _tell(self, scene: Scene, narrator: Teller) -> None:
        """What is being said."""
        view, stage, game = self._public, self.stage, self.table.game
        headline = parts.headline(view, narrator, stage.featured)
        if self.settings.to_result and not self.table.story:
            headline, scene["status"] = say("call.skipping"), say("status.skipping")
        elif isinstance(game, Bank) and game.lines and view.phase in ("play", "final-poker"):
            headline = describe(game, game.lines[-1], view.hand_number)
            scene["status"] = say("bank.following")
        scene["headline"] = headline
        scene["calls"] = parts.calls(view, self.beat, stage.featured, headline)
        scene["effects"] = parts.effects(self.beat, narrator, view.dealer)

    def _as_you(self, scene: Scene, you: int, teller: Teller) -> None:
        tiles = scene["seats"] = scene["seats"].copy()
        tile = tiles[you] = tiles[you].copy()
        tile["name"] = self._you
        if type(self.stage.featured) is e.Played and self._is_plain:
            if you in self._named:
                scene["headline"] = parts.headline(self._public, teller, self.stage.featured)
        # A headline may be made of the last two lines of the log.
        elif you in self._named or teller.lines[-2:] != self.script.crier.lines[-2:]:
            self._tell(scene, teller)
        if you in self.stage.winners:
            scene["pots"] = self._pots(teller)

    def _show_hand(self, scene: Scene, seat: int) -> Fan:
        held = self.stage.ledger.held[seat]
        # Poker that is played with the cards left is named afresh after each.
        key = (self._fans_key, held) if self._public.rules.poker_cards == "left" else self._fans_key
        fan = self._keep(seat, key, self._fan, seat)
        fan.cut_to(held)
        scene["seat"], scene["hand"], scene["poker_hand"] = seat, fan.cards, fan.poker_hand
        return fan

    def _fan(self, seat: int) -> Fan:
        return Fan(self.stage.view(seat, None))

    def _show_moves(self, scene: Scene, view: View, fan: Fan, teller: Teller) -> None:
        if view.phase != "play":
            return
        rows = playable_rows(view)
        scene["hand"] = fan.playable(view, rows)
        if view.to_act != self._public.to_act:  # only this seat knows that it has the next card
            scene["seats"] = [
                {**tile, "active": seat == view.to_act} for seat, tile in enumerate(scene["seats"])
            ]
        if won := [pot for row in rows.values() for pot in view.pots_won_by(cards_of(row))]:
            scene["pots"] = pots(view, teller, (*self._lit, *won), self.script.memo)

    def _add_panels(self, scene: Scene, teller: Teller, seated: bool) -> None:
        """What lies over the table: cards turned up, a summary or the result."""
        view, stage, settings = self._public, self.stage, self.settings
        if self.table.story:
            scene["result"] = self._result(teller, seated)
        if settings.to_result:
            return
        if stage.seen[e.Showed] or not view.hand_number:
            scene["reveal"] = cards.reveal(view, teller)
        if stage.seen[e.HandEnded]:
            key = len(view.events), settings.handovers
            scene["summary"] = self._keep(("summary", teller.you), key, self._summary, teller)

    def _summary(self, teller: Teller) -> Summary:
        view = self._public
        items = self._keep("items", len(view.events), endings.items, view)
        summary = endings.summary(view, teller, items)
        moved = [seat for seat in self.settings.handovers if seat.hand == view.hand_number]
        summary["next"] += [str(seats.tell_of(handover)) for handover in moved]
        return packed(summary)

    def _result(self, teller: Teller, seated: bool) -> Result:
        table, settings, view = self.table, self.settings, self._public
        assert table.game
        again = same_again(table.game.as_started, settings) if settings.alone and seated else None
        tally = [] if settings.alone else standing.in_words(table.tally, view.rules)
        return endings.result(view, teller, table.story, tally, again)
