import pytest

from core.calculators import preflop, spot
from core.errors import UserError
from core.parsing.typed_hand.reading import read_typed_hand
from core.poker.cards import cards_named, combo_of
from core.pricing.solved_hand import price
from tests.support.reports import check_fits


def test_the_answer_is_the_one_that_preflop_gives():
    report = spot.calculate(hand="BB w/ Q9o 30bb vs BTN 2.2x")
    data = report.data
    assert data["understood"] == {
        "position": "BB",
        "stack_bb": 30,
        "cards": "Q9o",
        "board": [],
        "to_call_bb": 1.2,
        "pot_bb": 4.7,
    }
    asked = preflop.calculate(
        stacks="30x8", blinds="0.5/1 BBA", action="BTN raises 2.2", seat="BB", hand="Q9o"
    ).data
    assert data["best"] == asked["best"] == "call"
    evs = [[option["ev_bb"] for option in each["options"]] for each in (data, asked)]
    assert evs[0] == pytest.approx(evs[1], abs=0.05)
    check_fits(report)


def test_payouts_turn_a_call_into_a_fold():
    hand = "4 left, stacks 30/3/30/20, SB jams, I'm BB with AJo"
    assert spot.calculate(hand=hand).data["best"] == "call"
    assert spot.calculate(hand=hand, payouts="3 seats").data["best"] == "fold"


def test_a_set_does_not_fold_the_flop():
    data = spot.calculate(hand="15bb BB 7h7d, UTG opens 2, I call. Ks7c2d x, b 33%").data
    assert data["understood"]["board"] == ["Ks", "7c", "2d"]
    assert data["options"][0]["ev_bb"] == 0 and data["best"] != "fold"


def test_three_to_the_flop_is_refused_with_the_reading():
    with pytest.raises(UserError, match=r"(?s)three or more players.*BTN calls, you call"):
        spot.calculate(hand="40bb, HJ opens 2.2, BTN calls, I call BB with T9s. Flop 872r")


def test_the_range_assumed_for_a_rare_shove_holds_no_junk():
    hand = read_typed_hand("PKO, I cover. UTG jams 13bb with a $50 bounty, I have 44 in BB")
    shoved = price(hand.state, hand.cards).ranges[0]
    assert [shoved[combo_of(*cards_named(junk))] < 0.1 for junk in ("Ks4h", "Qs2s", "As2h")] == [True] * 3
