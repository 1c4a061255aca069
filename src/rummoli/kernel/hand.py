"""One hand, which stops at each question and goes on from the answer."""

from rummoli.kernel.betting import begin_poker, call_bet, call_stake, show_poker_hands
from rummoli.kernel.house import AFTER, BEFORE, DEAD, HELD, NO_POKER, House, ante, ante_in_all
from rummoli.kernel.payouts import pay_held_cards, settle
from rummoli.kernel.stops import begin_play, play_run
from rummoli.kernel.table import BID, LEAD, NOBODY, NOTHING, STAKE, WIDOW, Table
from rummoli.kernel.widow import call_bid, call_widow, offer_widow

(
    DEALING,
    OFFERING_WIDOW,
    PAYING_HELD_CARDS,
    POKER_BEFORE,
    SHOWING_BEFORE,
    PLAYING,
    SETTLING,
    POKER_AFTER,
    SHOWING_AFTER,
) = range(9)


def begin_hand(table: Table, house: House) -> None:
    """Once `picked_up` and `widow` are dealt: takes the ante, and plays to the first question."""
    _ante(table, house)
    table.hand_number += 1
    clear_table(table, house)
    _carry_on(table, house)


def act(table: Table, house: House, answer: int) -> None:
    """Takes a legal answer, and plays to the next question. The hand is over if there is none."""
    if table.topic == LEAD:
        play_run(table, house, answer)
    elif table.topic == WIDOW:
        call_widow(table, house, answer)
    elif table.topic == BID:
        call_bid(table, house, answer)
    elif table.topic == STAKE:
        call_stake(table, house, answer)
    else:
        call_bet(table, house, answer)
    if table.topic == NOTHING:
        _carry_on(table, house)


def _carry_on(table: Table, house: House) -> None:
    while table.topic == NOTHING and table.step < SHOWING_AFTER:
        table.step += 1
        step = table.step
        poker_now = house.poker != NO_POKER and house.poker_when == (
            BEFORE if step < PLAYING else AFTER
        )
        if step == OFFERING_WIDOW and house.widow != DEAD:
            offer_widow(table)
        elif step == PAYING_HELD_CARDS and house.pay_when == HELD:
            pay_held_cards(table, house)
        elif step in (POKER_BEFORE, POKER_AFTER) and poker_now:
            begin_poker(table, house)
        elif step in (SHOWING_BEFORE, SHOWING_AFTER) and poker_now:
            show_poker_hands(table, house)
        elif step == PLAYING:
            begin_play(table, house)
        elif step == SETTLING:
            settle(table, house)


def _ante(table: Table, house: House) -> None:
    each, in_all = ante(house, table.hand_number), ante_in_all(house, table.hand_number)
    antes = 0
    if house.dealer_antes_double and table.chips[table.dealer] > 2 * in_all:
        table.chips[table.dealer] -= in_all
        antes += 1
    for seat in range(table.players):
        if table.seated >> seat & 1:
            table.chips[seat] -= in_all
            antes += 1
    for pot in range(house.pots):
        table.board[pot] += antes * each
    if not house.centre_ante:
        table.board[house.centre_pot] -= antes * each


def clear_table(table: Table, house: House) -> None:
    for seat in range(table.players):
        table.held[seat] = table.picked_up[seat]
        table.staked[seat] = 0
    for pot in range(house.pots):
        table.paid_out[pot] = 0
    table.step, table.topic = DEALING, NOTHING
    table.played = table.wager = table.price = table.pots_won = table.free_leads = 0
    table.taker = table.poker_winner = table.went_out = NOBODY
