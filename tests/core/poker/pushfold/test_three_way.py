import numpy as np
import pytest

from core.parsing.ranges import parse_range
from core.poker.cards import CLASS_NAMES, COMBOS
from core.poker.evaluator import rank_hands
from core.poker.pushfold.payoffs import THREE_WAY_ORDERS
from core.poker.pushfold.three_way import order_weights
from core.poker.pushfold.tree import tree_for
from core.poker.pushfold.values import held_ranges
from core.poker.ranges import class_weights

DEALS = 60_000


def dealt_orders(ranges):
    """How often each order comes up, and the card-removal weight, by dealing."""
    rng = np.random.default_rng(0)
    holes = np.hstack([COMBOS[rng.choice(len(COMBOS), DEALS, p=each / each.sum())] for each in ranges])
    holes = holes[np.diff(np.sort(holes)).all(axis=1)]
    keys = rng.random((len(holes), 52), dtype=np.float32)
    np.put_along_axis(keys, holes, 2, axis=1)
    boards = keys.argpartition(5, axis=1)[:, :5]
    ranks = np.stack([rank_hands(np.hstack((hole, boards))) for hole in np.hsplit(holes, 3)], axis=1)

    def comparisons(scores):
        return np.sign(scores[:, :, None] - scores[:, None]).reshape(-1, 9)

    matches = (comparisons(ranks)[:, None] == comparisons(-THREE_WAY_ORDERS)).all(axis=2)
    return matches.mean(axis=0), len(holes) / DEALS / (1225 / 1326 * 1128 / 1326)


@pytest.mark.parametrize(
    ("role", "players"),
    [
        (0, ("A5s", "77+, ATs+, KQs, AJo+", "TT+, AQs+, AKo")),
        (1, ("40%", "KQo", "12%")),
        (2, ("any two", "25%", "76s")),
        (2, ("20%", "8%", "22")),
        (0, ("AKo", "QQ+, AK", "KK+")),
        (1, ("KK", "AA", "QQ")),
    ],
)
def test_the_packaged_table_agrees_with_fresh_deals(role, players):
    ranges = [parse_range(text) for text in players]
    tree = tree_for(3)
    strategy = np.ones((len(tree.nodes), 169))
    strategy[[tree.index[node] for node in ((0,), (0, 1), (0, 1, 2))]] = list(map(class_weights, ranges))
    weights = order_weights(tree, held_ranges(strategy))[0, role, :, CLASS_NAMES.index(players[role])]
    orders, removal = dealt_orders(ranges)
    assert weights / weights.sum() == pytest.approx(orders, abs=0.01)
    assert weights.sum() == pytest.approx(removal, abs=0.015)
