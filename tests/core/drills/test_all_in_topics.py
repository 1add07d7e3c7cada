"""What all three push/fold topics must satisfy, worked out again from `spot`."""

import re

import pytest

from core.calculators.pushfold import calculate
from core.drills.scenario import Level
from core.parsing.blinds import parse_blinds
from core.parsing.locks import parse_locks
from core.parsing.stacks import parse_stacks
from core.poker.cards import cards_named, class_of
from core.poker.pushfold.game import Game
from core.poker.pushfold.solver import solve
from tests.support.dealt_all_ins import dealt_gain
from tests.support.scenarios import in_two_parts, sample

pytestmark = [
    pytest.mark.parametrize("level", Level),
    pytest.mark.parametrize("topic", ["push-fold", "call-shove", "bubble"]),
]


def options_of(spot):
    """The spot as a member would type it into the calculator."""
    typed = {
        key: " ".join(map(str, spot[key])) for key in ("stacks", "payouts", "others", "hand") if key in spot
    }
    return typed | {key: spot[key] for key in ("blinds", "seat", "against", "lock") if key in spot}


def test_evs_agree_with_dealt_cards(topic, level):
    for scenario in sample(topic, level, range(4)):
        spot = scenario.spot
        stacks, payouts, others = (tuple(spot.get(key, ())) for key in ("stacks", "payouts", "others"))
        game = Game(stacks, parse_blinds(spot["blinds"]).value, payouts, others)
        players = parse_stacks(options_of(spot)["stacks"])
        solution = solve(game, parse_locks(spot["lock"], game, players).value if "lock" in spot else ())
        node = tuple(spot[key] for key in ("shover", "caller", "hero") if key in spot)
        dealt, error = dealt_gain(game, solution.weights, node, cards_named(spot["hand"]), 30_000)
        big_blind = solution.payoffs.big_blind_worth[spot["hero"]]
        assert scenario.options[1].ev == pytest.approx(dealt, abs=3 * error + 0.1 * big_blind)


def test_evs_agree_with_the_calculator(topic, level):
    for scenario in sample(topic, level, range(4)):
        hand = calculate(**options_of(scenario.spot)).data["hand"]
        assert (hand["ev_bb"] > 0) == (scenario.best.label != "Fold")
        shown = scenario.options[1].ev * hand["ev_bb"] / (hand["ev_prize"] or hand["ev_bb"])
        # A drill's quick solve can leave a hand or two of an early seat's range unsettled.
        assert shown == pytest.approx(hand["ev_bb"], abs=0.15)


@in_two_parts
def test_every_hand_is_near_the_edge_of_its_range(topic, level, seeds):
    for scenario in sample(topic, level, seeds):
        grid, hand = scenario.answer_figure, class_of(*cards_named(scenario.spot["hand"]))
        assert grid.marked == hand
        assert grid.weights[hand] == (scenario.best.label != "Fold")
        assert max(option.loss for option in scenario.options) < (1 if level is Level.BEGINNER else 0.35)
        assert "equilibrium" in scenario.assumptions[-1]
        prizes = ["Stage:", "ICM pressure:"] if scenario.ev_unit == "prize" else []
        steps = ["M", *prizes, "Action:"]
        assert [line.split("**")[1] for line in scenario.working[: len(steps)]] == steps
        assert not any(
            stated.figure.marked or stated.figure.title == grid.title for stated in scenario.ranges
        )


@in_two_parts
def test_the_parts_of_a_shoves_ev_add_up_as_shown(topic, level, seeds):
    for scenario in sample(topic, level, seeds):
        for line in scenario.working:
            if line.startswith("**EV against folding"):
                steal, showdowns, total = numbers(line.replace("$", "").replace("−", "-"))
                assert steal + showdowns == pytest.approx(total), line
                assert total == pytest.approx(scenario.options[1].ev, abs=0.00501)


def numbers(line):
    return [float(text) for text in re.findall(r"-?\d+(?:\.\d+)?", line)]


@pytest.mark.slow
def test_the_stacks_vary(topic, level):
    assert len({tuple(scenario.spot["stacks"]) for scenario in sample(topic, level)}) > 190
