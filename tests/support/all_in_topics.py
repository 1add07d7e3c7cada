"""A call of a shove, worked out again from `spot` and the words on screen."""

import re

import numpy as np

from core.parsing.blinds import parse_blinds
from core.parsing.ranges import parse_range
from core.poker.cards import cards_named, combo_of
from core.poker.preflop import boards_against
from core.poker.ranges import range_of_classes


def closing_calls(scenarios, pictured=False):
    """Calls from the big blind, each with the weights that turn its `heads_up_endings` into call less fold.

    They are −1 for the fold, then the exact chances of each result against the range on screen: as it
    is written, or as it is pictured, where a hand may shove only part of the time.
    """
    for scenario in scenarios:
        spot = scenario.spot
        if "shover" in spot and "caller" not in spot and spot["hero"] == spot["players"] - 1:
            stated = parse_range(re.search(r"shoves .*`(.*)`", "\n".join(scenario.given))[1])
            grid = np.array(scenario.ranges[0].figure.weights)
            assert np.array_equal(range_of_classes(grid >= 0.5) > 0, stated > 0)
            shoves = range_of_classes(grid) if pictured else stated
            won, tied, dealt = boards_against(np.array([combo_of(*cards_named(spot["hand"]))]), shoves)[:, 0]
            yield scenario, np.array([-dealt, won, tied, dealt - won - tied]) / dealt


def heads_up_endings(spot):
    """[(hero folds, wins, ties, loses), seat]: the stacks after a shove into the big blind."""
    blinds, shover = parse_blinds(spot["blinds"]).value, spot["shover"]
    behind = np.array(spot["stacks"], dtype=float) - blinds.ante
    behind[-1] -= blinds.big_blind_ante
    if shover != len(behind) - 2:
        behind[-2] -= blinds.small
    dead, risked = sum(spot["stacks"]) - behind.sum(), min(behind[shover], behind[-1])
    endings = np.tile(behind, (4, 1))
    endings[:, [shover, -1]] += [
        (dead + blinds.big, -blinds.big),
        (-risked, dead + risked),
        (dead / 2, dead / 2),
        (dead + risked, -risked),
    ]
    return endings
