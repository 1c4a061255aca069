"""The rules in force and the people at the table, as one device is told them."""

from collections.abc import Collection

from rummoli.narration import names
from rummoli.narration.primer import primer
from rummoli.server import hosting, seats
from rummoli.server.house_rules import wish_for
from rummoli.server.lobby import empty_board, offer
from rummoli.server.protocol import VERSION
from rummoli.server.protocol.notices import Asking, Plan, Roster, Welcome
from rummoli.server.settings import Settings
from rummoli.server.table import Table


def welcome(table: Table, key: str | None) -> Welcome:
    return {
        "type": "welcome",
        "protocol": VERSION,
        "seat": table.settings.only_seat_of(key),
        "title": str(names.rules_title(table.rules)),
        "rules": wish_for(table.rules),
        "primer": [
            {"heading": str(heading), "sentences": list(map(str, sentences))}
            for heading, sentences in primer(table.rules)
        ],
        "pots": empty_board(table.rules, table.rules.pots),
    }


def roster(
    table: Table, key: str | None, *, host: str | None, here: Collection[str], address: str | None
) -> Roster:
    settings, open_seats = table.settings, table.open_seats
    seats_open = not settings.locked and bool(open_seats or not seats.is_full(settings))
    is_host = key is not None and key == host
    return {
        "type": "roster",
        "code": table.code if seats_open or key else None,
        "address": address,
        "seats_open": seats_open,
        "alone": settings.alone,
        "players": [
            {
                "name": who.name,
                "person": who.secret_hash is not None,
                "computer": who.level,
                "yours": key is not None and who.secret_hash == key,
                "away": who.secret_hash is not None and who.secret_hash not in here,
                "host": host is not None and who.secret_hash == host,
                "deals_first": who.deals_first and not table.play,
                "open": seat in open_seats,
            }
            for seat, who in enumerate(settings.occupants)
        ],
        "member": key is not None,
        "hosting": is_host,
        "asking": [
            _asking(settings, who.name)
            for who in settings.asking
            if is_host or who.secret_hash == key
        ],
        "plan": _plan(settings),
        "pace": settings.pace,
        "turn_seconds": settings.turn_seconds,
        "ends_at": settings.ends_at,
        "locked": settings.locked,
        "paused": settings.paused,
        "last_hand": bool(settings.last_hand),
    }


def _asking(settings: Settings, name: str) -> Asking:
    seat = settings.find(name)
    return {"name": name, "player": None if seat is None else settings.names[seat]}


def _plan(settings: Settings) -> Plan | None:
    if not settings.plan:
        return None
    return {
        "offer": offer(settings.plan),
        "max_hands": settings.plan.max_hands,
        "full": seats.is_full(settings),
        "why_not_start": hosting.why_not_start(settings),
    }
