"""Sitting down, and between hands: who is broke, whether the game goes on, and how it ends."""

from rummoli.kernel.betting import best_hands
from rummoli.kernel.bits import count, left_of
from rummoli.kernel.house import GAME_ENDS, LOAN, House, ante_in_all
from rummoli.kernel.table import Table, award, pay


def begin_game(table: Table, house: House, dealer: int) -> None:
    """For as many as `table.players`."""
    table.seated = (1 << table.players) - 1
    table.dealer = dealer
    table.hand_number = table.winners = 0
    for seat in range(table.players):
        table.chips[seat] = house.starting_chips
        table.debts[seat] = 0
    for pot in range(house.pots):
        table.board[pot] = 0


def between_hands(table: Table, house: House) -> bool:
    """Passes the deal, and says whether another hand is to be played."""
    goes_on = not 0 < house.max_hands <= table.hand_number and _see_to_the_broke(table, house)
    table.dealer = left_of(table.dealer, table.seated)
    return goes_on


def _see_to_the_broke(table: Table, house: House) -> bool:
    ante = ante_in_all(house, table.hand_number)
    broke = 0
    for seat in range(table.players):
        broke |= (table.chips[seat] <= ante) << seat
    broke &= table.seated
    if not broke:
        return True
    if house.when_broke == GAME_ENDS or (house.when_broke != LOAN and broke == table.seated):
        return False
    for seat in range(table.players):
        if broke >> seat & 1 and house.when_broke == LOAN:
            loans = (ante - table.chips[seat]) // house.starting_chips + 1
            table.chips[seat] += loans * house.starting_chips
            table.debts[seat] += loans * house.starting_chips
        elif broke >> seat & 1:
            table.seated ^= 1 << seat
            pay(table, seat, house.centre_pot, table.chips[seat])
    return count(table.seated) > 1


def end_game(table: Table, house: House) -> None:
    """With `final_poker`, its hands must be in `picked_up`."""
    if house.final_poker and count(table.seated) > 1:
        swept = 0
        for pot in range(house.pots):
            swept += table.board[pot]
            table.board[pot] = 0
        table.board[house.centre_pot] = swept
        award(table, house.centre_pot, best_hands(table, house, table.seated, True))
    most = 0
    for seat in range(table.players):
        if table.seated >> seat & 1:
            if not table.winners or worth(table, seat) > most:
                table.winners, most = 0, worth(table, seat)
            table.winners |= (worth(table, seat) == most) << seat


def worth(table: Table, seat: int) -> int:
    return table.chips[seat] - table.debts[seat]
