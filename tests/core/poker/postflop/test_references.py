"""The solver against another solver's values, and against a river game that shares none of its code."""

import random
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from pokerkit import calculate_icm

from benchmarks.postflop import REFERENCES, reference_spot
from core.poker.cards import DECK, card_names, cards_named
from core.poker.postflop.cost import estimate
from core.poker.postflop.solver import solve
from core.poker.postflop.spot import Sizes, Spot
from core.poker.table import Blinds, Table
from tests.support.plain_river import River
from tests.support.postflop import combo

SPOTS = {reference["id"]: reference for reference in REFERENCES["spots"]}


@pytest.mark.parametrize("name", SPOTS)
def test_the_tree_and_ranges_are_the_size_of_the_peers(name):
    spot = reference_spot(SPOTS[name])
    assert estimate(spot).decision_nodes == SPOTS[name]["decision_nodes"]
    assert [len(hands) for hands in spot.hands] == SPOTS[name]["combos"]


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.slow] * (name in ("turn-1", "flop-2"))) for name in SPOTS]
)
def test_the_value_is_the_peers(name):
    spot = reference_spot(SPOTS[name])
    accuracy, tolerance = (0.005, 0.0015) if name.startswith("flop") else (0.001, 0.0005)
    solution = solve(spot, accuracy)
    assert solution.exploitability <= accuracy
    assert solution.ev[0] == pytest.approx(SPOTS[name]["ev_oop"], abs=tolerance * spot.pot)


def random_river(seed, pays=tuple, **more):
    """The same game twice. A short deck makes for many ties and blockers."""
    rng = random.Random(seed)
    cards = card_names(rng.sample(DECK[24:], 15))
    board, hands = "".join(cards[:5]), ["".join(hand) for hand in combinations(cards[5:], 2)]
    ranges = [{hand: rng.choice((0.25, 0.6, 1)) for hand in rng.sample(hands, 10)} for _ in range(2)]
    weights = np.zeros((2, 1326))
    for player in range(2):
        weights[player, [combo(hand) for hand in ranges[player]]] = list(ranges[player].values())
    spot = Spot(cards_named(board), tuple(weights), 100, 260, (Sizes((0.5, 1.25), (2.5,)),), **more)
    return spot, River(board, ranges, 100, 260, (0.5, 1.25), 2.5, pays)


def strategy_of(solution):
    decisions = {tuple(step.to or step.move for step in line): solution.at(line) for line in solution.lines}
    return lambda history, hand: decisions[history].strategy[:, combo(hand)]


@pytest.mark.parametrize("seed", range(5))
def test_a_small_river_has_the_value_that_a_linear_program_finds(seed):
    spot, river = random_river(seed)
    assert solve(spot, 0.0001).ev[0] == pytest.approx(river.value_by_linear_program(), abs=0.02)


def test_exploitability_is_the_mean_gain_of_the_two_best_responses():
    spot, river = random_river(1)
    rough = solve(spot, accuracy=0.2)
    gains = sum(river.value(player, strategy_of(rough), best=True) for player in range(2)) - spot.pot
    assert rough.exploitability > 0.002
    assert rough.exploitability == pytest.approx(gains / 2 / spot.pot, abs=0.0002)


@pytest.mark.parametrize(("seed", "bounty"), [(0, 0), (1, 0), (2, 0), (3, 15)])
def test_under_icm_neither_player_can_gain_money_by_leaving_the_solution(seed, bounty):
    """In position has 260 behind, and is covered. A knockout pays the whole bounty."""
    payouts = (50, 30, 20)

    @cache
    def money(won):
        stacks = [700 + won[0], 260 + won[1], 90, 400]
        prizes = calculate_icm(payouts, [stack or 1e-9 for stack in stacks])
        paid = bounty * (stacks[1] == 0)
        shared = [(4 * bounty - paid) * stack / sum(stacks) for stack in stacks]
        return prizes[0] + shared[0] + paid, prizes[1] + shared[1]

    bounties = (bounty,) * 4 if bounty else ()
    table = Table((90, 260, 400, 700), Blinds(5, 10), payouts, bounties=bounties, progressive=False)
    spot, river = random_river(seed, money, table=table, seats=(3, 1))
    solution = solve(spot, 0.0005)
    strategy = strategy_of(solution)
    lost = money((0, 100))[0], money((100, 0))[1]
    for player in range(2):
        followed, chip = river.value(player, strategy), solution.chip_worth[player]
        assert followed - lost[player] == pytest.approx(solution.ev[player] * chip, abs=0.05 * chip)
        assert river.value(player, strategy, best=True) - followed < 0.0012 * spot.pot * chip
    in_chips = strategy_of(solve(random_river(seed)[0], 0.0005))
    gains = [river.value(p, in_chips, best=True) - river.value(p, in_chips) for p in range(2)]
    assert max(gains / np.array(solution.chip_worth)) > 0.005 * spot.pot
