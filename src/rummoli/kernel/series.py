"""One game after another, counted. A seed and a game's number settle all its cards."""

from rummoli.kernel.dealing import deal, deal_final_poker
from rummoli.kernel.game import begin_game, between_hands, end_game
from rummoli.kernel.hand import begin_hand
from rummoli.kernel.house import House
from rummoli.kernel.luck import mix, reseed
from rummoli.kernel.policies import play_out
from rummoli.kernel.structs import Struct
from rummoli.kernel.table import BySeat, Table
from rummoli.kernel.tally import Score, Tally, count_game, count_hand


class Series(Struct):
    seed: int
    game: int  # the number of the one being played, or due next
    end: int  # the number of the first game not to play
    in_game: int
    game_seed: int
    bots: BySeat  # as they sit in game 0; everyone moves one seat after each game
    policies: BySeat  # by bot


def play_hands(
    series: Series, tally: Tally, score: Score, table: Table, house: House, hands: int
) -> None:
    """So many more hands, or to the end of the series."""
    for _ in range(hands):
        if series.game == series.end:
            return
        deal_next(series, score, table, house)
        begin_hand(table, house)
        play_out(table, house)
        finish_hand(series, tally, score, table, house)


def deal_next(series: Series, score: Score, table: Table, house: House) -> None:
    if not series.in_game:
        series.in_game, series.game_seed = 1, mix(series.seed, series.game)
        begin_game(table, house, 0)
        for seat in range(table.players):
            score.bot[seat] = series.bots[(seat + series.game) % table.players]
            table.policy[seat] = series.policies[score.bot[seat]]
    for seat in range(table.players):
        score.chips_before[seat] = table.chips[seat]
    reseed(table, series.game_seed, table.hand_number)
    deal(table)


def finish_hand(series: Series, tally: Tally, score: Score, table: Table, house: House) -> None:
    count_hand(tally, score, table, house)
    if between_hands(table, house):
        return
    if house.final_poker:
        reseed(table, series.game_seed, -1)
        deal_final_poker(table)
    end_game(table, house)
    close_game(series, tally, score, table, house)


def close_game(series: Series, tally: Tally, score: Score, table: Table, house: House) -> None:
    """Counts the game being played, whether or not it is over."""
    if series.in_game:
        count_game(tally, score, table, house)
        series.in_game = 0
        series.game += 1
