"""Chips a hand that one computer player wins from three of another, against one of their own.

Each game is played twice on the same cards, with the challenger in one seat and then without, and
the seat rotates. Intervals are 95%, taken across games.
"""

import argparse
import statistics

import rummoli
from rummoli import bots
from rummoli.rules import PRESETS

PLAYERS = ["Ann", "Bo", "Cy", "Di"]
HANDS = 8


def worth(rules: rummoli.Rules, levels: list[str], seed: int, seat: int) -> int:
    game = rummoli.Game(rules, PLAYERS, seed=seed)
    players = [bots.make(level, seed=seed * 4 + place) for place, level in enumerate(levels)]
    while not game.is_over:
        game.apply(players[game.to_act].choose(game.view(game.to_act)))
    return game.chips[seat] - game.debts[seat]


def edge(rules: rummoli.Rules, challenger: str, field: str, games: int) -> str:
    gains = []
    for seed in range(games):
        seat, levels = seed % 4, [field] * 4
        without = worth(rules, levels, seed, seat)
        levels[seat] = challenger
        gains.append((worth(rules, levels, seed, seat) - without) / HANDS)
    margin = 1.96 * statistics.stdev(gains) / games**0.5
    return f"{statistics.mean(gains):+.2f} ± {margin:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    games = parser.parse_args().games
    print(f"{'':16} {'steady v beginner':>18} {'beginner v random':>18}")
    for preset in PRESETS:
        # Loans keep every game the same length.
        rules = rummoli.Rules.preset(preset).replace(when_broke="loan", max_hands=HANDS)
        steady = edge(rules, "steady", "beginner", games)
        print(f"{preset:16} {steady:>18} {edge(rules, 'beginner', 'random', games):>18}")


if __name__ == "__main__":
    main()
