"""The poker pot: who stays in for it, and who takes it."""

from rummoli.kernel.bits import count, left_of
from rummoli.kernel.house import ALL, BETTING, SHOWDOWN, House
from rummoli.kernel.poker import strength
from rummoli.kernel.table import BET, FOLD, IN, NOTHING, STAKE, Table, ask, award, pay


def begin_poker(table: Table, house: House) -> None:
    table.still_in = table.seated
    table.to_speak = 0 if house.poker == SHOWDOWN else table.seated
    table.wager = 0
    if house.poker == BETTING:
        table.most = house.bet_limit
        for seat in range(table.players):
            if table.seated >> seat & 1:
                table.most = min(table.most, table.chips[seat])
    if table.to_speak:
        ask(table, left_of(table.dealer, table.seated), BET if house.poker == BETTING else STAKE)


def call_stake(table: Table, house: House, call: int) -> None:
    seat = table.to_act
    table.to_speak ^= 1 << seat
    if call == IN:
        _put_in(table, house, 1)
    else:
        table.still_in ^= 1 << seat
    _ask_next(table)


def call_bet(table: Table, house: House, call: int) -> None:
    seat = table.to_act
    if call > 0:
        table.wager = call
        table.to_speak = table.still_in
    table.to_speak ^= 1 << seat
    if call == FOLD:
        table.still_in ^= 1 << seat
    else:
        _put_in(table, house, table.wager - table.staked[seat])
    if count(table.still_in) == 1:
        table.to_speak = 0
    _ask_next(table)


def _put_in(table: Table, house: House, chips: int) -> None:
    pay(table, table.to_act, house.poker_pot, chips)
    table.staked[table.to_act] += chips


def _ask_next(table: Table) -> None:
    if table.to_speak:
        table.to_act = left_of(table.to_act, table.to_speak)
    else:
        table.topic = NOTHING


def show_poker_hands(table: Table, house: House) -> None:
    winners = best_hands(table, house, table.still_in, house.poker_cards == ALL)
    if winners:
        award(table, house.poker_pot, winners)
        table.poker_winner = left_of(table.dealer, winners)


def best_hands(table: Table, house: House, seats: int, all_cards: bool) -> int:
    """The seats that win or tie. Whoever has no cards takes no part."""
    best, winners = -1, 0
    for seat in range(table.players):
        cards = table.picked_up[seat] if all_cards else table.held[seat]
        if seats >> seat & 1 and cards:
            shown = strength(cards, house.ace_low_straight)
            winners = winners * (shown <= best) | (shown >= best) << seat
            best = max(best, shown)
    return winners
