"""What the three solver topics must satisfy, worked out again from `spot` and the words on screen."""

import re

import numpy as np
import pytest

from core.calculators.pushfold import calculate
from core.drills.scenario import Level
from core.parsing.blinds import parse_blinds
from core.parsing.locks import parse_locks
from core.parsing.ranges import parse_range
from core.parsing.stacks import parse_stacks
from core.poker.cards import cards_named, class_of, combo_of
from core.poker.preflop import boards_against
from core.poker.pushfold.game import Game
from core.poker.pushfold.solver import solve
from tests.support.dealt_all_ins import dealt_gain
from tests.support.scenarios import sample


def options_of(spot):
    """The spot as a member would type it into the calculator."""
    typed = {
        key: " ".join(map(str, spot[key])) for key in ("stacks", "payouts", "others", "hand") if key in spot
    }
    return typed | {key: spot[key] for key in ("blinds", "seat", "against", "lock") if key in spot}


def check_by_dealing(topic, level, scenarios=4):
    for scenario in sample(topic, level)[:scenarios]:
        spot = scenario.spot
        stacks, payouts, others = (tuple(spot.get(key, ())) for key in ("stacks", "payouts", "others"))
        game = Game(stacks, parse_blinds(spot["blinds"]).value, payouts, others)
        players = parse_stacks(options_of(spot)["stacks"])
        solution = solve(game, parse_locks(spot["lock"], game, players).value if "lock" in spot else ())
        node = tuple(spot[key] for key in ("shover", "caller", "hero") if key in spot)
        dealt, error = dealt_gain(game, solution.weights, node, cards_named(spot["hand"]), 30_000)
        big_blind = solution.payoffs.big_blind_worth[spot["hero"]]
        assert scenario.options[1].ev == pytest.approx(dealt, abs=3 * error + 0.1 * big_blind)


def check_against_the_calculator(topic, level, scenarios=4):
    for scenario in sample(topic, level)[:scenarios]:
        hand = calculate(**options_of(scenario.spot)).data["hand"]
        assert (hand["ev_bb"] > 0) == (scenario.best.label != "Fold")
        shown = scenario.options[1].ev * hand["ev_bb"] / (hand["ev_prize"] or hand["ev_bb"])
        assert shown == pytest.approx(hand["ev_bb"], abs=0.1)


def check_hands_and_grids(topic, level):
    scenarios = sample(topic, level)
    for scenario in scenarios:
        grid, hand = scenario.answer_figure, class_of(*cards_named(scenario.spot["hand"]))
        assert grid.marked == hand
        assert grid.weights[hand] == (scenario.best.label != "Fold")
        assert max(option.loss for option in scenario.options) < (1 if level is Level.BEGINNER else 0.35)
        assert "equilibrium" in scenario.assumptions[-1]
        steps = [line.split("**")[1] for line in scenario.working[:4]]
        assert steps == ["M", "Stage:", "ICM pressure:", "Action:"]
    assert len({tuple(scenario.spot["stacks"]) for scenario in scenarios}) > 190


def closing_calls(topic, level):
    """Calls from the big blind, each with the weights that turn its `heads_up_endings` into call less fold.

    They are −1 for the fold, then the exact chances of each result against the range on screen.
    """
    for scenario in sample(topic, level):
        spot = scenario.spot
        if "shover" in spot and "caller" not in spot and spot["hero"] == spot["players"] - 1:
            stated = parse_range(re.search(r"shoves .*`(.*)`", "\n".join(scenario.assumptions))[1])
            won, tied, dealt = boards_against(np.array([combo_of(*cards_named(spot["hand"]))]), stated)[:, 0]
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
