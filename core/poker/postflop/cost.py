"""What a solve will cost, worked out from the size of its tree without solving."""

from typing import NamedTuple

from core.poker.cards import COMBOS
from core.poker.postflop.quick_turn import count_terms, kinds_on
from core.poker.postflop.runouts import LANES, deal_runouts, padded
from core.poker.postflop.spot import IP, OOP, PLAYERS, Spot
from core.poker.postflop.tree import build_tree, count_decisions

# Fitted to solves on the machine that docs/performance.md describes.
_SECONDS_A_CELL = 1.3e-9
"""For one iteration of one hand's action or ending on one board."""
_SECONDS_A_PRODUCT = 2e-11
"""For one iteration of one entry of a quick flop's matrix at one ending."""
_SECONDS_A_DECISION = 1e-4
"""To build the tree."""
_SECONDS_A_QUICK_TURN = 2e-3
_SECONDS_A_MATCHUP = 2e-8
"""To work out one turn's matrices takes the first, and the second for each pair of hands."""


class Cost(NamedTuple):
    decision_nodes: int
    """In the betting tree, each counted once whatever cards come."""
    megabytes: float
    """The solve's arrays. Loading numba takes about 100 more."""
    seconds: float
    """On one free core, to within about a factor of two."""


def estimate(spot: Spot, accuracy: float = 0.005) -> Cost:
    trees = build_tree(spot)
    decisions = count_decisions(trees)
    size, iteration, setup = 0.0, 0.0, decisions * _SECONDS_A_DECISION
    for depth, (tree, runouts) in enumerate(zip(trees, deal_runouts(spot), strict=True)):
        boards, endings = len(runouts.boards), -(-len(tree.endings) // LANES) * LANES
        widths = [padded(int(len(hands) * 0.98**depth)) for hands in spot.hands]
        if spot.approximate and depth:
            some = runouts.boards[::5]
            kinds = [
                [kinds_on(board.cards, COMBOS[hands]).max() + 1 for board in some] for hands in spot.hands
            ]
            widths = [padded(max(counts)) for counts in kinds]
            size += 2 * 4 * boards * count_terms(spot) * widths[OOP] * widths[IP]
            products = boards * endings * sum(kinds[OOP]) * sum(kinds[IP]) / len(some) ** 2
            iteration += 2 * products * (count_terms(spot) - 1.5) * _SECONDS_A_PRODUCT
            matchups = len(spot.hands[OOP]) * len(spot.hands[IP])
            setup += boards * (_SECONDS_A_QUICK_TURN + matchups * _SECONDS_A_MATCHUP)
        for player in PLAYERS:
            actions = tree.sequences[player] - len(tree.entries)
            # Two floats an action, and the tables that describe a hand on a board.
            size += widths[player] * (boards * (8 * actions + 50) + 4 * tree.sequences[player])
            iteration += widths[player] * boards * (tree.sequences[player] + endings) * _SECONDS_A_CELL
    iterations = 33 * decisions**0.22 * (0.005 / accuracy) ** 0.65
    return Cost(decisions, float(size / 1e6), float(setup + iterations * iteration))
