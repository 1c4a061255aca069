"""The columns that a table lists and a plot draws: for each row, a figure from each report."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from rummoli.sim.estimates import Estimate
from rummoli.sim.report import Report


@dataclass(frozen=True)
class Measure:
    name: str  # its key in the catalogue
    of: Callable[[Report], Mapping[Any, Estimate]]
    is_share: bool = False
    is_gain: bool = False


POT_WON = Measure("won", lambda report: report.pots_won, is_share=True)
POT_SIZE = Measure("size", lambda report: report.pot_sizes)
SEAT_CHIPS = Measure(
    "chips_a_hand",
    lambda report: {place: seat.chips_a_hand for place, seat in enumerate(report.seats)},
    is_gain=True,
)
SEAT_WINS = Measure(
    "wins",
    lambda report: {place: seat.wins for place, seat in enumerate(report.seats)},
    is_share=True,
)
BOT_CHIPS = Measure(
    "chips_a_hand",
    lambda report: {name: bot.chips_a_hand for name, bot in report.bots.items()},
    is_gain=True,
)
BOT_EDGE = Measure(
    "edge", lambda report: {name: bot.edge for name, bot in report.bots.items()}, is_gain=True
)
BOT_WINS = Measure(
    "wins", lambda report: {name: bot.wins for name, bot in report.bots.items()}, is_share=True
)
