"""The pots on the board."""

from functools import lru_cache

from rummoli import events as e
from rummoli.narration import names
from rummoli.narration.story import Narrator
from rummoli.rules import POKER
from rummoli.server.protocol.scene import Pot
from rummoli.server.scenes.packing import packed
from rummoli.view import View
from rummoli.words import spoken

_ABOUT_A_POT = e.Won, e.Claimed


def pots_lit(view: View, featured: e.Event | None) -> tuple[str, ...]:
    lit = (POKER,) if view.phase == "poker" else ()
    return (*lit, featured.pot) if isinstance(featured, _ABOUT_A_POT) else lit


def pots(view: View, narrator: Narrator, lit: tuple[str, ...]) -> list[Pot]:
    """Each is packed."""
    wins = [event for event in view.events if type(event) is e.Won]
    winners = {win.pot: win.seats for win in wins if win.share}
    language, preset, board = spoken().language, view.rules.based_on, []
    for name, chips in view.board.items():
        hands = view.hand_number - view.last_won[name] if chips else 0
        if seats := winners.get(name):
            won = pot(name, preset, chips, hands, name in lit)
            won["won_by"] = str(narrator.about("table.won_by", seats))
            won["winner"] = str(narrator.name(seats[0]))
            board.append(packed(won))
        else:
            board.append(_still_to_win(language, name, preset, chips, hands, name in lit))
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
def _still_to_win(language: str, name: str, preset: str, chips: int, hands: int, lit: bool) -> Pot:
    return packed(pot(name, preset, chips, hands, lit))
