"""Policies that do no sums: the twins of `random` and `beginner`, and a fixed yardstick."""

from rummoli.kernel.bits import count, lowest, nth, suit_of
from rummoli.kernel.house import SOLD, SOLD_OR_KEPT, SWAPPED, House
from rummoli.kernel.luck import below
from rummoli.kernel.poker import PAIR, STRAIGHT, TWO_PAIR, strength
from rummoli.kernel.table import (
    BID,
    CALL,
    CHECK,
    FOLD,
    IN,
    KEEP,
    LEAD,
    OUT,
    PASS,
    SELL,
    STAKE,
    SWAP,
    WIDOW,
    Table,
)
from rummoli.kernel.widow import holds_a_pot, is_barred

SMALL_RAISE = 3
BEGINNERS_TOP_BID = 2
YARDSTICKS_TOP_BID = 3


def random_lead(table: Table) -> int:
    return nth(table.leads, below(table, count(table.leads)))


def random_call(table: Table, house: House) -> int:
    """Every kind of call is as likely as any other, and a bid or bet is one of the lowest few."""
    if table.topic == WIDOW:
        barred = is_barred(table, house, table.to_act)
        kind = barred + below(table, (3 if house.widow == SOLD_OR_KEPT else 2) - barred)
        return SWAP if kind == 0 else SELL if kind == 1 and house.widow != SWAPPED else KEEP
    if table.topic == STAKE:
        return OUT if below(table, 2) else IN
    calls = 2 if table.topic != BID and owed(table) else 1
    kind = below(table, calls + (table.most > table.wager))
    if kind == calls:
        return table.wager + 1 + below(table, min(table.most - table.wager, SMALL_RAISE))
    return PASS if table.topic == BID else CHECK if calls == 1 else FOLD if kind else CALL


def beginner(table: Table, house: House) -> int:
    hand = table.held[table.to_act]
    if table.topic == LEAD:
        return _longest(hand, table.leads)
    if table.topic in (WIDOW, BID):
        return _widow_call(table, house, not holds_a_pot(house, hand), BEGINNERS_TOP_BID)
    poker = strength(table.picked_up[table.to_act], house.ace_low_straight)
    if table.topic == STAKE:
        return IN if poker >= PAIR else OUT
    if not owed(table):
        return table.wager + 1 if poker >= STRAIGHT else CHECK
    return CALL if poker >= TWO_PAIR else FOLD


def yardstick(table: Table, house: House) -> int:
    """Wants the widow when it holds no single-card pot, and leads a suit in which it holds one.

    Otherwise it plays as a beginner does.
    """
    hand = table.held[table.to_act]
    paying = hand & house.single_pay_cards
    if table.topic in (WIDOW, BID):
        return _widow_call(table, house, not paying, YARDSTICKS_TOP_BID)
    leads = 0
    while paying and table.topic == LEAD:
        leads |= table.leads & suit_of(lowest(paying))
        paying &= paying - 1
    return _longest(hand, leads) if leads else beginner(table, house)


def _widow_call(table: Table, house: House, wanted: bool, top_bid: int) -> int:
    if table.topic == BID:
        return table.wager + 1 if wanted and table.wager < top_bid else PASS
    return SWAP if wanted and not is_barred(table, house, table.to_act) else no_swap(house)


def _longest(hand: int, leads: int) -> int:
    best, longest = 0, 0
    while leads:
        length = count(hand & suit_of(lowest(leads)))
        if length > longest:
            best, longest = lowest(leads), length
        leads &= leads - 1
    return best


def no_swap(house: House) -> int:
    return SELL if house.widow in (SOLD, SOLD_OR_KEPT) else KEEP


def owed(table: Table) -> int:
    return table.wager - table.staked[table.to_act]
