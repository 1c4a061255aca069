"""The pots on the board."""

from functools import lru_cache

from rummoli import events as e
from rummoli.narration import names
from rummoli.narration.story import Narrator
from rummoli.rules import POKER
from rummoli.server.memo import Memo
from rummoli.server.protocol.scene import Pot
from rummoli.server.scenes.packing import packed
from rummoli.view import View
from rummoli.words import speaking, spoken

_ABOUT_A_POT = e.Won, e.Claimed
_Plain = tuple[str, str, int, int, bool]  # the arguments of `pot`


def pots_lit(view: View, featured: e.Event | None) -> tuple[str, ...]:
    lit = (POKER,) if view.phase == "poker" else ()
    return (*lit, featured.pot) if isinstance(featured, _ABOUT_A_POT) else lit


def pots(view: View, narrator: Narrator, lit: tuple[str, ...], memo: Memo) -> list[Pot]:
    """Each is packed. `memo` is for this hand and language."""
    wins = [event for event in view.events if type(event) is e.Won]
    winners = {win.pot: win.seats for win in wins if win.share}
    language, preset, board = spoken().language, view.rules.based_on, []
    for name, chips in view.board.items():
        hands = view.hand_number - view.last_won[name] if chips else 0
        plain = name, preset, chips, hands, name in lit
        if seats := winners.get(name):
            slot = name, narrator.you if narrator.you in seats else None
            board.append(memo.keep(slot, (plain, seats), _won, plain, seats, narrator))
        else:
            board.append(_still_to_win(language, plain))
    return board


def pot(name: str, preset: str, chips: int = 0, hands: int = 0, lit: bool = False) -> Pot:
    return {
        "name": name,
        "label": str(names.label_in_preset(name, preset)),
        "chips": chips,
        "hands": hands,
        "won_by": None,
        "winner": None,
        "lit": lit,
    }


@lru_cache(maxsize=1024)
def _still_to_win(language: str, plain: _Plain) -> Pot:
    with speaking(language):
        return packed(pot(*plain))


def _won(plain: _Plain, seats: tuple[int, ...], narrator: Narrator) -> Pot:
    won = pot(*plain)
    won["won_by"] = str(narrator.about("table.won_by", seats))
    won["winner"] = str(narrator.name(seats[0]))
    return packed(won)
