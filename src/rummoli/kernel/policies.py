"""Computer players inside the kernel. Each looks only at what its seat may know."""

from rummoli.kernel.bits import count, lowest
from rummoli.kernel.hand import act
from rummoli.kernel.house import SOLD_OR_KEPT, House
from rummoli.kernel.simple import beginner, no_swap, owed, random_call, random_lead, yardstick
from rummoli.kernel.steady import steady
from rummoli.kernel.table import BID, CHECK, LEAD, NOTHING, OUT, PASS, STAKE, WIDOW, Table
from rummoli.kernel.widow import is_barred

POLICIES = ("random", "beginner", "steady", "yardstick")
RANDOM, BEGINNER, STEADY, YARDSTICK = range(len(POLICIES))
FREE = -100  # not an answer: there is a choice


def play_out(table: Table, house: House) -> None:
    """To the end of the hand, with each seat following its policy."""
    while table.topic != NOTHING:
        act(table, house, choose(table, house, table.policy[table.to_act]))


def choose(table: Table, house: House, policy: int) -> int:
    answer = forced(table, house)
    if answer != FREE:
        return answer
    if policy == RANDOM:
        return random_lead(table) if table.topic == LEAD else random_call(table, house)
    if policy == STEADY:
        return steady(table, house)
    return beginner(table, house) if policy == BEGINNER else yardstick(table, house)


def forced(table: Table, house: House) -> int:
    """The only legal answer, or `FREE`."""
    if table.topic == LEAD:
        return lowest(table.leads) if count(table.leads) == 1 else FREE
    if table.topic == WIDOW:
        no_choice = house.widow != SOLD_OR_KEPT and is_barred(table, house, table.to_act)
        return no_swap(house) if no_choice else FREE
    if table.topic == STAKE:
        return FREE if table.chips[table.to_act] else OUT
    if table.most > table.wager:
        return FREE
    return PASS if table.topic == BID else FREE if owed(table) else CHECK
