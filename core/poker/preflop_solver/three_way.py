"""The chance of beating two rivals, from the chances p and q of beating each:

    p·q + ρ·√(p(1 − p)·q(1 − q))

The correlation ρ is high for a hand that wins only by hitting the board, and low for aces. One ρ for each
class is good to about 1.3 points of equity. For the all-ins that matter, ρ is taken from the three-way table
for the ranges at hand.
"""

from functools import cache

import numpy as np

from core.poker.preflop_solver.hand_classes import CLASSES, DEALT, Singles, matchup_tables, padded
from core.poker.pushfold.payoffs import THREE_WAY_ORDERS
from core.poker.pushfold.three_way import order_table
from core.poker.ranges import class_weights, top_range

_TYPICAL_RANGES = (0.1, 0.25)


@cache
def _tables() -> tuple[Singles, Singles]:
    """The core [y, (first hand's share, card removal), x, z], and the basis."""
    core, basis = order_table(rough=False)
    best = THREE_WAY_ORDERS == 0
    sums = np.stack((best[:, 0] / best.sum(axis=1), np.ones(len(best))), dtype=np.float32)
    return np.ascontiguousarray(np.tensordot(sums, core, axes=(1, 1)).transpose(2, 0, 1, 3)), basis


def correlations_against(first: Singles, second: Singles) -> Singles:
    """[case, class]: ρ against two ranges, each given as [case, class] chances."""
    core, basis = _tables()
    rank = len(core)
    halfway = ((first[:, :CLASSES] @ basis) @ core.reshape(rank, -1)).reshape(len(first), -1, rank)
    reduced = (halfway @ (second[:, :CLASSES] @ basis)[:, :, None]).reshape(-1, rank)
    won, dealt = (reduced @ basis.T).reshape(len(first), 2, CLASSES).transpose(1, 0, 2)
    p, q = (equities_against(held)[:, :CLASSES] for held in (first, second))
    spread = np.sqrt(p * (1 - p) * q * (1 - q))
    return padded(np.clip((won / np.maximum(dealt, 1e-3) - p * q) / spread, -0.2, 1))


def equities_against(held: Singles) -> Singles:
    """[case, class], from [case, class] chances."""
    tables = matchup_tables()
    equities: Singles = (held @ tables.equity) / (held @ tables.removal)
    return equities


@cache
def typical_correlations() -> Singles:
    """[class]"""
    first, second = (padded(class_weights(top_range(share)))[None] * DEALT for share in _TYPICAL_RANGES)
    typical: Singles = correlations_against(first / first.sum(), second / second.sum())[0]
    return typical
