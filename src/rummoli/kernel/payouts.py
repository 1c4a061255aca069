"""Pots that pay for cards, and settling up after the play."""

from rummoli.kernel.bits import count, lowest
from rummoli.kernel.house import ONE_PLAYER, House
from rummoli.kernel.table import NOBODY, Table, award, pay


def pay_held_cards(table: Table, house: House) -> None:
    """Each pot goes to whoever holds all it needs. Holders of a run get one share each."""
    holders = 0
    for way in range(house.ways):
        for seat in range(table.players):
            holders |= (house.way_cards[way] & ~table.held[seat] == 0) << seat
        pot = house.way_pot[way]
        if way + 1 == house.ways or house.way_pot[way + 1] != pot:
            award(table, pot, holders)
            holders = 0


def pots_won_by(house: House, card: int, played: int, own: int) -> int:
    """The pots that this card completes, given all the cards played and its player's hand."""
    counted = played & own if house.combinations == ONE_PLAYER else played
    pots, ways = 0, house.ways_with[card]
    while ways:
        way = lowest(ways)
        pots |= (house.way_cards[way] & ~counted == 0) << house.way_pot[way]
        ways &= ways - 1
    return pots


def settle(table: Table, house: House) -> None:
    for seat in range(table.players):
        pay(table, seat, house.centre_pot, house.chips_per_card_left * count(table.held[seat]))
    if table.went_out != NOBODY:
        award(table, house.centre_pot, 1 << table.went_out)
