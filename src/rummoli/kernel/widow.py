"""The spare hand: swapped, kept or sold."""

from rummoli.kernel.bits import left_of
from rummoli.kernel.house import House
from rummoli.kernel.table import BID, NOBODY, NOTHING, PASS, SELL, SWAP, WIDOW, Table, ask


def offer_widow(table: Table) -> None:
    ask(table, table.dealer, WIDOW)


def call_widow(table: Table, house: House, call: int) -> None:
    if call == SELL:
        table.still_in = table.seated ^ 1 << table.dealer
        _ask_next_bidder(table, house)
    else:
        _take_widow(table, table.dealer if call == SWAP else NOBODY)


def call_bid(table: Table, house: House, call: int) -> None:
    if call == PASS:
        table.still_in ^= 1 << table.to_act
    else:
        table.taker = table.to_act
        table.wager = call
    _ask_next_bidder(table, house)


def _ask_next_bidder(table: Table, house: House) -> None:
    """The auction ends when everyone but the high bidder has passed."""
    buyer = table.taker
    seat = left_of(table.to_act, table.still_in) if table.still_in else NOBODY
    if seat != buyer:
        table.most = 0 if is_barred(table, house, seat) else table.chips[seat]
        ask(table, seat, BID)
        return
    if buyer != NOBODY:
        table.price = table.wager
        table.chips[buyer] -= table.wager
        table.chips[table.dealer] += table.wager
    _take_widow(table, buyer)


def _take_widow(table: Table, seat: int) -> None:
    table.topic = NOTHING
    table.taker = seat
    if seat != NOBODY:
        table.picked_up[seat] = table.widow
        table.widow = table.held[seat]
        table.held[seat] = table.picked_up[seat]


def is_barred(table: Table, house: House, seat: int) -> bool:
    return house.widow_barred_by_pay_cards != 0 and holds_a_pot(house, table.held[seat])


def holds_a_pot(house: House, hand: int) -> bool:
    found = False
    for way in range(house.ways):
        found |= house.way_cards[way] & ~hand == 0
    return found
