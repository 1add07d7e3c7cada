import pytest

from core.drills.scenario import Level
from core.parsing.blinds import parse_blinds
from tests.support.all_in_topics import (
    closing_calls,
    heads_up_endings,
)

TOPIC = "call-shove"
pytestmark = pytest.mark.parametrize("level", Level)


def test_the_range_on_screen_and_the_pot_odds_give_the_answer(level):
    calls = [call for call in closing_calls(TOPIC, level) if call[0].ev_unit == "bb"]
    assert len(calls) > 50
    for scenario, weights in calls:
        gain = (
            weights @ heads_up_endings(scenario.spot)[:, -1] / parse_blinds(scenario.spot["blinds"]).value.big
        )
        assert scenario.options[1].ev == pytest.approx(gain, abs=0.1)
        assert (gain > 0) == (scenario.best.label == "Call")
