from itertools import product
from math import prod

import pytest

from core.drills.scenario import Level
from tests.support.scenarios import sample
from tests.support.spots import lap_cost, numbers

pytestmark = pytest.mark.parametrize("level", Level)


def spots(level, *concepts):
    found = [(each, each.spot) for each in sample("steal", level) if each.concept in concepts]
    assert len(found) > 8
    return found


def gain_over_folding(spot, size, folds):
    """By following hero's stack through each outcome."""
    posted = numbers(spot["blinds"])[0] if spot["hero"] == spot["players"] - 2 else 0
    after_folding = spot["stack"] - posted
    after_winning = after_folding + lap_cost(spot["blinds"], spot["players"])
    return folds * after_winning + (1 - folds) * (spot["stack"] - size) - after_folding


def test_a_steal_breaks_even_at_the_right_answer(level):
    for scenario, spot in spots(level, "break-even"):
        [size], [share] = spot["raises"], numbers(scenario.best.label)
        below, above = (gain_over_folding(spot, size, (share + nudge) / 100) for nudge in (-0.051, 0.051))
        assert below < 0 < above


def test_the_chance_of_folds_is_what_the_other_outcomes_leave(level):
    for scenario, spot in spots(level, "fold-chance"):
        assert len(spot["folds"]) == spot["players"] - 1 - spot["hero"]
        _, *someone_plays = product(*((rate, 1 - rate) for rate in spot["folds"]))
        expected = 100 * (1 - sum(map(prod, someone_plays)))
        assert numbers(scenario.best.label) == pytest.approx([expected], abs=0.0501)


def test_each_size_is_priced_from_the_rates_on_screen(level):
    for scenario, spot in spots(level, "sizing"):
        rates = spot["all_fold"]
        assert all(f"{100 * rate:.0f}%" in scenario.question for rate in rates)
        evs = [gain_over_folding(spot, size, rate) for size, rate in zip(spot["raises"], rates, strict=True)]
        assert [option.ev for option in scenario.options] == pytest.approx([0, *evs])


def test_the_solver_grades_a_hand_with_the_guideline_beside_it(level):
    for scenario, spot in spots(level, "steal-or-fold", "short-stack", "adjust"):
        assert spot["solver"] == "preflop"
        assert spot["arguments"]["seat"] in ("CO", "BTN", "SB")
        assert scenario.working[-1].startswith("**Guideline:**")


def test_a_solved_steal_keeps_the_keys_of_the_first_release(level):
    for scenario, spot in spots(level, "steal-or-fold", "short-stack"):
        assert spot["raises"] == [option.to for option in scenario.options if option.action == "raise"]
        assert spot["bet"] == spot["raises"][0] - (0.5 if spot["arguments"]["seat"] == "SB" else 0)
        *others, big_blind = spot["folds"]
        assert len(others) == spot["players"] - 2 - spot["hero"]
        assert all(0 <= big_blind < other < 1 for other in others)
