"""The games on offer, and opening a table for one."""

import hashlib
import secrets

from rummoli import bots
from rummoli.errors import inside
from rummoli.narration.names import pot_label
from rummoli.record import Setup
from rummoli.record.stored import StoredSetup
from rummoli.rules import PRESETS, Rules
from rummoli.seating import check_player_count, sit_down
from rummoli.server.journal import Journal, Occupant, Settings
from rummoli.server.protocol import Lobby, NewTable, Preset, Ticket
from rummoli.server.store import Store
from rummoli.typed import values
from rummoli.words import english, say

LENGTHS = (3, 6, 12, 24)
# Playing until one is left takes over a hundred hands, so such a game is offered at this length.
AN_EVENING = 12


def lobby() -> Lobby:
    templates = english().templates
    return {
        "words": {key: templates[key] for key in templates if key.startswith(("ui.", "unit."))},
        "presets": [_offer(Rules.preset(name)) for name in PRESETS],
        "levels": list(bots.LEVELS),
    }


def _offer(rules: Rules) -> Preset:
    usual = AN_EVENING if rules.when_broke == "eliminated" else 0
    return {
        "name": rules.based_on,
        "title": say(f"preset.{rules.based_on}.title"),
        "blurb": say(f"preset.{rules.based_on}.blurb"),
        "min_players": rules.min_players,
        "max_players": rules.max_players,
        "lengths": list(dict.fromkeys([usual, *LENGTHS, 0])),
        "ending": say(f"table.ending.{rules.when_broke}"),
        "pots": [
            {
                "name": pot,
                "label": str(pot_label(pot, rules)),
                "chips": 0,
                "hands": 0,
                "won_by": None,
                "lit": False,
            }
            for pot in rules.pots
        ],
    }


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


async def open_table(store: Store, wish: NewTable, seed: int | None) -> Ticket:
    """Seat one person with computer players."""
    rules = Rules.preset(wish.preset).with_house(wish.house)
    check_player_count(rules, wish.players)
    with inside("level"):
        level = values.one_of(wish.level, bots.LEVELS, "level")
    names = say("table.names").split()[: wish.players]
    setup = sit_down(rules, names, seed=seed)
    ticket: Ticket = {"table": secrets.token_hex(8), "secret": secrets.token_urlsafe(32)}
    person = Occupant(secret_hash=hashed(ticket["secret"]), auto_play=wish.auto_play)
    computers = [Occupant(level=level)] * (wish.players - 1)
    settings = Settings(occupants=(person, *computers), pace=wish.pace)
    await Journal(store, ticket["table"]).write([StoredSetup.of(setup), settings])
    return ticket


def same_again(setup: Setup, settings: Settings) -> NewTable:
    preset = Rules.preset(setup.rules.based_on)
    return NewTable(
        preset=preset.based_on,
        house={key: now for key, now in setup.rules.options.items() if now != preset.options[key]},
        players=len(setup.players),
        level=next(seat.level for seat in settings.occupants if seat.level),
        pace=settings.pace,
        auto_play=settings.occupants[0].auto_play,
    )
