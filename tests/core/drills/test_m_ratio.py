import pytest

from core.drills.scenario import Level
from tests.support.scenarios import sample
from tests.support.spots import lap_cost, numbers

pytestmark = pytest.mark.parametrize("level", Level)


def test_answers_follow_from_the_spot(level):
    for scenario in sample("m-ratio", level):
        spot, best = scenario.spot, scenario.best.label
        if scenario.concept == "plan":
            continue
        m = spot["stack"] / lap_cost(spot["blinds"], spot["players"])
        assert spot["blinds"] in scenario.question and f"{spot['stack']:,}" in scenario.question
        if scenario.concept == "zone":
            assert best == ("Green" if m > 20 else "Yellow" if m >= 10 else "Orange" if m >= 5 else "Red")
            assert not 5 <= m < 6, "books differ here"
        else:
            value = m * spot["players"] / 10 if scenario.concept == "effective-m" else m
            close = [option.label for option in scenario.options if abs(float(option.label) - value) < 0.2]
            assert close == [best] and float(best) == pytest.approx(value, abs=0.0501)


def test_a_wrong_number_is_what_its_mistake_gives(level):
    checked = 0
    for scenario in sample("m-ratio", level):
        small, big, *_ = numbers(scenario.spot["blinds"])
        divisors = {"That is your stack in big blinds.": big, "That leaves out the antes.": small + big}
        for option in scenario.options:
            if scenario.concept == "m" and option.explanation in divisors:
                expected = scenario.spot["stack"] / divisors[option.explanation]
                assert float(option.label) == pytest.approx(expected, abs=0.0501)
                checked += 1
    assert checked > 10


def test_a_low_m_can_be_too_deep_to_shove(level):
    assert any(
        scenario.best.action == "raise"
        and scenario.spot["stack"] < 10 * lap_cost(scenario.spot["blinds"], scenario.spot["players"])
        for scenario in sample("m-ratio", level)
    )
