import pytest

from core.calculators import pushfold
from core.calculators.registry import CALCULATORS
from core.errors import UserError


@pytest.mark.parametrize(
    "options",
    [
        {"stacks": "10 12 8", "hand": "AJs"},
        {"stacks": "10 12 8", "hand": "7c2d", "seat": "BB", "against": "BTN"},
        {"stacks": "10bb 10bb", "blinds": "100/200", "hand": "QQ", "lock": "BB calls 15%"},
        {"stacks": "10 12 8", "others": "5 20", "payouts": "50/30/20", "hand": "AA"},
    ],
)
def test_a_pushfold_question_is_priced_as_its_calculator_priced_it(options):
    scenario, shown = CALCULATORS["pushfold"].question(options), pushfold.calculate(**options).data
    assert scenario.spot["hero"] == shown["hero"]
    assert scenario.spot["stacks"] == shown["stacks"]
    assert (scenario.best.label == "Fold") == (shown["hand"]["ev_bb"] < 0)
    if "payouts" not in options:
        assert scenario.options[1].ev == pytest.approx(shown["hand"]["ev_bb"])


def test_a_hand_at_the_edge_of_its_range_is_refused_as_a_toss_up():
    with pytest.raises(UserError, match="toss-up"):
        CALCULATORS["pushfold"].question({"stacks": "10 10", "hand": "Q7o"})


def test_a_short_stack_calls_for_less_and_sees_both_cards():
    scenario = CALCULATORS["potodds"].question({"pot": "1k", "bet": "2k", "stack": "500", "outs": 9})
    assert scenario.options[1].ev == pytest.approx((1 - 38 / 47 * 37 / 46) * 2000 - 500)


def test_a_river_has_no_draw_to_ask_about():
    with pytest.raises(UserError, match="card to come"):
        CALCULATORS["potodds"].question({"pot": "100", "bet": "50", "hand": "8d7d", "board": "Kd2dQc3s4h"})


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("pushfold", {"stacks": "10 10", "hand": "K5o", "bounties": "$5"}, "`bounties`"),
        ("potodds", {"pot": "9", "bet": "5", "hand": "87s", "board": "T92r", "against": "AA"}, "`against`"),
        ("potodds", {"pot": "9", "bet": "5", "hand": "AsAh", "board": "Ks7s2s"}, "already made"),
    ],
)
def test_a_question_is_refused_if_it_could_not_show_what_decides_it(name, options, cause):
    assert not CALCULATORS[name].run(options).can_be_queued
    with pytest.raises(UserError, match=cause):
        CALCULATORS[name].question(options)
