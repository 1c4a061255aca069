"""Who is at a table, and how the host has set it. A device is known by the hash of its secret."""

import unicodedata
from collections import Counter
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Self

from pydantic import Field

from rummoli.errors import IllegalAction
from rummoli.record import Setup
from rummoli.record.stored import Stored
from rummoli.rules import Rules
from rummoli.server.protocol import Pace
from rummoli.words import Message

_BLANK = " \u034f\u115f\u1160\u2800\ufe0e\ufe0f"


class Part(Stored):
    def but(self, **changes: object) -> Self:
        # Not `model_copy`, which would bring the cached properties along.
        fields: dict[str, Any] = {name: getattr(self, name) for name in type(self).model_fields}
        fields.update(changes)
        return self.model_construct(**fields)


class Occupant(Part):
    """With both a level and a secret, a computer player is minding a person's seat.

    With neither, it is a person who plays with real cards.
    """

    name: str = ""  # in a version 1 database, names are only in the setup
    level: str | None = None
    secret_hash: str | None = None
    auto_play: bool = False
    deals_first: bool = False
    left: bool = False  # after the game, whose result keeps their name

    @property
    def is_computer(self) -> bool:
        return bool(self.level and not self.secret_hash)


class Handover(Part):
    """A seat that changed hands while it held cards."""

    hand: int
    name: str
    before: str
    shared_with: str | None  # who else plays on the device that it went to
    to_host: bool


class BigPot(Part):
    names: tuple[str, ...]
    pot: str
    chips: int


class Tally(Part):
    """Over the games that a table has finished. The waits are in hands, for each run pot."""

    games: int = 0
    wins: dict[str, int] = Field(default_factory=dict)
    biggest: BigPot | None = None
    waiting: dict[str, int] = Field(default_factory=dict)
    longest_wait: dict[str, int] = Field(default_factory=dict)

    def renamed(self, before: str, name: str) -> Self:
        wins = Counter[str]()
        for winner, games in self.wins.items():
            wins[name if winner == before else winner] += games
        big = self.biggest
        big = big and big.but(names=tuple(name if who == before else who for who in big.names))
        return self.but(wins=dict(wins), biggest=big)


class Settings(Part):
    """Whatever can change at a table besides the game. The latest entry holds."""

    occupants: tuple[Occupant, ...]
    pace: Pace
    plan: Rules | None = None  # the rules on offer, while the table gathers
    host: str | None = None
    asking: tuple[Occupant, ...] = ()  # for a seat, which takes the host's consent
    handovers: tuple[Handover, ...] = ()  # in the latest hand that had any
    locked: bool = True
    paused: bool = False
    turn_seconds: int = 0
    ends_at: int | None = None
    last_hand: int = 0
    to_result: bool = False  # nobody wants to watch any more
    real_cards: bool = False
    tally: Tally = Tally()  # of the games before this one
    left_over: dict[str, int] = Field(default_factory=dict)  # on the board after the last of them
    carry: bool = False
    hints: bool = False  # a new table turns them on

    @cached_property
    def members(self) -> frozenset[str]:
        keys = {self.host, *(who.secret_hash for who in (*self.occupants, *self.asking))}
        return frozenset(key for key in keys if key)

    @cached_property
    def _seats(self) -> dict[str | None, list[int]]:
        seats: dict[str | None, list[int]] = {}
        for seat, who in enumerate(self.occupants):
            if who.secret_hash:
                seats.setdefault(who.secret_hash, []).append(seat)
        return seats

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(who.name for who in self.occupants)

    @property
    def alone(self) -> bool:
        return self.locked and len(self.members) == 1 == len(self.seats_of(self.host))

    def has_a_place(self, key: str) -> bool:
        """Unlike someone who is only asking for one."""
        return key == self.host or bool(self.seats_of(key))

    def seats_of(self, key: str | None) -> list[int]:
        return self._seats.get(key) or []

    def only_seat_of(self, key: str | None) -> int | None:
        """The seat that is "you". A shared device calls everyone by name."""
        seats = self.seats_of(key)
        return seats[0] if len(seats) == 1 else None

    def find(self, name: str) -> int | None:
        seats = (seat for seat, who in enumerate(self.occupants) if same_name(who.name, name))
        return next(seats, None)

    def seat_of(self, name: str) -> int:
        seat = self.find(name)
        if seat is None:
            raise IllegalAction(Message("refusal.nobody_called", name=name))
        return seat

    def amend(self, setup: Setup) -> Setup:
        """The game under today's names. A last hand that is called is a limit like any other."""
        rules = setup.rules.replace(max_hands=self.last_hand) if self.last_hand else setup.rules
        return replace(setup, rules=_shared(rules), players=self.names)

    def with_seat(self, seat: int, **changes: object) -> Self:
        occupants = list(self.occupants)
        occupants[seat] = occupants[seat].but(**changes)
        return self.but(occupants=tuple(occupants))


@lru_cache(maxsize=256)
def _shared(rules: Rules) -> Rules:
    """Tables with the same rules use one copy, and so whatever has been worked out from it."""
    return rules


class Change(NamedTuple):
    settings: Settings
    news: Message | None = None  # for everyone at the table


def same_name(first: str, second: str) -> bool:
    """Whether they would be taken for each other, whatever their case, width or spacing."""

    def as_seen(name: str) -> str:
        folded = unicodedata.normalize("NFKC", name).casefold()
        return "".join(c for c in folded if c.isprintable() and c not in _BLANK)

    return as_seen(first) == as_seen(second)
