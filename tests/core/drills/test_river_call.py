import numpy as np
import pytest

from core.drills.from_seed import deal
from core.drills.scenario import Level
from core.parsing.ranges import parse_range
from core.poker.cards import COMBOS, card_names
from tests.support.scenarios import in_two_parts, sample
from tests.support.treys_outs import score


def showdowns(spot, key):
    """Each combo's weight, and hero's share of a showdown with it, by treys."""
    weights = parse_range(spot[key]) if spot[key] else np.zeros(len(COMBOS))
    ours, seen = score(spot["hand"], spot["board"]), {*spot["hand"], *spot["board"]}
    hands = {card_names(COMBOS[combo].tolist()): weights[combo] for combo in np.flatnonzero(weights)}
    return [
        (weight, (np.sign(ours - score(hand, spot["board"])) + 1) / 2)
        for hand, weight in hands.items()
        if seen.isdisjoint(hand)
    ]


@pytest.mark.parametrize("level", Level)
@in_two_parts
def test_a_call_is_worth_what_treys_counts_against_the_stated_range(level, seeds):
    for scenario in sample("river-call", level, seeds):
        spot = scenario.spot
        value, bluffs = showdowns(spot, "value_range"), showdowns(spot, "bluff_range")
        assert all(share < 1 for _, share in value) and all(share == 1 for _, share in bluffs)
        weights, shares = zip(*value, *bluffs, strict=True)
        call = np.average(shares, weights=weights) * (spot["pot"] + 2 * spot["bet"]) - spot["bet"]
        assert [option.ev for option in scenario.options] == pytest.approx([0, call], abs=0.03 * spot["pot"])
        assert spot["hands"].startswith(f"{''.join(spot['hand'])} vs ")


@pytest.mark.parametrize(("concept", "best"), [("block-value", "call"), ("block-bluffs", "fold")])
def test_blockers_point_the_way_of_the_answer(concept, best):
    assert {deal("river-call", Level.ADVANCED, seed, concept).best.action for seed in range(8)} == {best}
