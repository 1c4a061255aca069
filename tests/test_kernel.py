"""The kernel, held to the engine and to the table's computer players."""

from collections import Counter
from random import Random
from typing import Literal, get_args, get_origin

import pytest

from rummoli import Cards, Game, Rules
from rummoli.cards import DECK
from rummoli.kernel import poker
from rummoli.kernel.house import CHOICES, IRRELEVANT, SUPPORTED
from rummoli.kernel.policies import POLICIES, STEADY, choose, play_out
from rummoli.kernel.translating import action_of, table_of
from rummoli.poker import strength
from rummoli.rules import OPTIONS, PRESETS
from tests.support.games import NAMES, random_game
from tests.support.twins import Twins, copy_of, table_player


def games(chance, random_games):
    """Every preset at its smallest, usual and largest table, then house rules on short stacks."""
    for rules in map(Rules.preset, PRESETS):
        for players in (rules.min_players, 4, rules.max_players):
            yield Twins(Game(rules, NAMES[:players], seed=chance.getrandbits(32)))
    for _ in range(random_games):
        yield Twins(random_game(chance))


def test_every_option_and_value_is_marked():
    assert sorted([*SUPPORTED, *IRRELEVANT]) == sorted(OPTIONS)
    assert {option: set(values) for option, values in CHOICES.items()} == {
        option: set(get_args(kind))
        for option, kind in OPTIONS.items()
        if get_origin(kind) is Literal
    }


def test_the_same_deals_and_choices_give_the_same_cards_and_chips():
    chance, seen = Random(1), Counter()
    for twins in games(chance, 1000):
        for view in twins.questions(hands=40):
            choices = view.legal_actions
            twins.answer(chance.choice(choices if chance.random() < 0.2 else choices[:4]))
            seen[view.topic] += 1
            seen["no chips"] += not view.chips[view.seat]
            seen["eliminated"] += len(view.seated) < len(view.players)
            seen["in debt"] += any(view.debts)
        seen["final poker"] += twins.ledger.final
    assert len(seen) == 9
    assert min(seen.values()) > 100


@pytest.mark.parametrize("level", ["random", "beginner", "steady"])
def test_a_policy_chooses_as_the_tables_player_does(level):
    chance, said = Random(level), set()
    for twins in games(chance, 200):
        for view in twins.questions(hands=12):
            twins.table.luck = chance.getrandbits(62)
            action = table_player(level, twins.table).choose(view)
            answer = choose(twins.table, twins.house, POLICIES.index(level))
            assert action_of(answer, twins.table.topic) == action
            said.add(action.verb)
            twins.answer(action if chance.random() < 0.7 else chance.choice(view.legal_actions[:5]))
    assert len(said) == 12


def test_a_table_set_up_from_a_view_plays_on_as_the_real_one_does():
    chance = Random(2)
    for twins in games(chance, 60):
        for view in twins.questions(hands=2):
            real, made = copy_of(twins.table), table_of(view)
            made.held, made.picked_up, made.widow = real.held[:], real.picked_up[:], real.widow
            for table in (real, made):
                table.luck, table.policy = 7, [STEADY, 0, 1] * 3
                play_out(table, twins.house)
            assert (made.chips, made.board, made.held) == (real.chips, real.board, real.held)
            twins.answer(chance.choice(view.legal_actions[:4]))


@pytest.mark.parametrize("ace_low", [False, True])
def test_poker_hands_rank_as_the_engine_ranks_them(ace_low):
    chance = Random(3)
    hands = [Cards(chance.sample(DECK, chance.randint(1, 18))) for _ in range(5000)]
    ranked = sorted(
        {(strength(hand, ace_low=ace_low), poker.strength(hand.bits, ace_low)) for hand in hands}
    )
    engines, kernels = zip(*ranked, strict=True)
    assert list(kernels) == sorted(set(kernels))
    assert len(set(engines)) == len(kernels)
    assert {(engine[0], kernel // poker.CATEGORY) for engine, kernel in ranked} == {
        (category, category) for category in range(9)
    }
