"""The twin of `rummoli.bots.steady`."""

from rummoli.kernel.bits import count, lowest
from rummoli.kernel.house import House, ante_in_all
from rummoli.kernel.luck import fraction
from rummoli.kernel.odds import (
    chance_to_beat,
    chance_to_beat_all,
    lead_worth,
    own_strength,
    widow_gain,
)
from rummoli.kernel.simple import no_swap, owed
from rummoli.kernel.table import (
    BID,
    CALL,
    CHECK,
    FOLD,
    IN,
    LEAD,
    OUT,
    PASS,
    SELL,
    STAKE,
    SWAP,
    WIDOW,
    Table,
)
from rummoli.kernel.widow import is_barred

BLUFFS = 0.07
# Someone who has put chips in is taken to hold one of the better hands, unless bluffing.
WEAKEST_BETTING_HAND = 0.55
SUSPECTED_BLUFFS = 0.25
# The share of the widow's worth that is bid for it, and of the board that it tends to fetch.
BID_SHARE = 0.8
SALE_SHARE = 0.03


def steady(table: Table, house: House) -> int:
    if table.topic == LEAD:
        return _lead(table, house)
    if table.topic in (WIDOW, BID):
        gain = widow_gain(table, house)
        return _bid(table, house, gain) if table.topic == BID else _dealers_call(table, house, gain)
    return _stake(table, house) if table.topic == STAKE else _bet(table, house)


def _dealers_call(table: Table, house: House, gain: float) -> int:
    on_board = 0
    for pot in range(house.pots):
        on_board += table.board[pot]
    price = SALE_SHARE * on_board if no_swap(house) == SELL else 0.0
    return SWAP if gain > price and not is_barred(table, house, table.to_act) else no_swap(house)


def _bid(table: Table, house: House, gain: float) -> int:
    spare = table.chips[table.to_act] - ante_in_all(house, table.hand_number) - 1
    top = min(round(BID_SHARE * gain), max(spare, 1))
    return PASS if top <= table.wager else table.wager + max(1, (top - table.wager) // 2)


def _stake(table: Table, house: House) -> int:
    rivals = table.still_in ^ 1 << table.to_act
    pot = table.board[house.poker_pot] + 1 + count(rivals & table.to_speak) / 2
    worthwhile = chance_to_beat_all(table, house, rivals) * pot >= 0.8
    return IN if worthwhile or fraction(table) < BLUFFS else OUT


def _bet(table: Table, house: House) -> int:
    winning, owing, pot = _chance_to_win(table, house), owed(table), table.board[house.poker_pot]
    bluffing = owing == 0 and fraction(table) < BLUFFS
    if table.most > table.wager and (bluffing or winning > (0.7 if owing else 0.5)):
        boldness = (0.6 + (1 - 0.6) * fraction(table)) * (1.0 if bluffing else winning)
        return table.wager + 1 + round(boldness * min(table.most - table.wager - 1, pot))
    if not owing:
        return CHECK
    return CALL if winning * (pot + owing) >= owing else FOLD


def _chance_to_win(table: Table, house: House) -> float:
    ours, winning = own_strength(table, house), 1.0
    rivals = table.still_in ^ 1 << table.to_act
    while rivals:
        rival = lowest(rivals)
        any_hand = chance_to_beat(house, ours, count(table.picked_up[rival]))
        winning *= chance_against_a_bet(any_hand) if table.staked[rival] else any_hand
        rivals &= rivals - 1
    return winning


def chance_against_a_bet(any_hand: float) -> float:
    """From the chance of beating any hand, that of beating one that chips were put on."""
    good_hand = max(0.0, any_hand - WEAKEST_BETTING_HAND) / (1 - WEAKEST_BETTING_HAND)
    return SUSPECTED_BLUFFS * any_hand + (1 - SUSPECTED_BLUFFS) * good_hand


def _lead(table: Table, house: House) -> int:
    leads, best, most = table.leads, -1, 0.0
    while leads:
        worth = lead_worth(table, house, lowest(leads))
        if best < 0 or worth > most:
            best, most = lowest(leads), worth
        leads &= leads - 1
    return best
