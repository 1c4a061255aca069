"""Rummoli and Michigan Rummy. The names exported here are public; see docs/library.md."""

from rummoli.actions import Action
from rummoli.cards import Card, Cards
from rummoli.deal import Deal
from rummoli.errors import IllegalAction, RummoliError
from rummoli.game import Game
from rummoli.rules import Rules
from rummoli.view import View

__version__ = "0.1.0"
__all__ = [
    "Action",
    "Card",
    "Cards",
    "Deal",
    "Game",
    "IllegalAction",
    "Rules",
    "RummoliError",
    "View",
]
