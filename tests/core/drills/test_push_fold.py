import pytest

from core.drills.scenario import Level
from core.parsing.blinds import parse_blinds
from tests.support.scenarios import in_two_parts, sample

TOPIC = "push-fold"
pytestmark = pytest.mark.parametrize("level", Level)


@in_two_parts
def test_nobody_is_asked_to_open_shove_more_than_ten_big_blinds(level, seeds):
    for scenario in sample(TOPIC, level, seeds):
        own, *behind = scenario.spot["stacks"][scenario.spot["hero"] :]
        assert min(own, max(behind)) <= 10 * parse_blinds(scenario.spot["blinds"]).value.big
        assert "shover" not in scenario.spot


@pytest.mark.slow
def test_fixed_calling_ranges_are_on_screen(level):
    known = [scenario for scenario in sample(TOPIC, level) if scenario.concept == "known-callers"]
    assert len(known) > 15
    for scenario in known:
        assert scenario.spot["lock"].split(" calls ")[-1] in "".join(scenario.given)
