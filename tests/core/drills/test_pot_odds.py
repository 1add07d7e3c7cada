import re
from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.answers.messages import value_lines
from core.drills.from_seed import deal
from core.drills.scenario import Grade, Level
from core.drills.topics.pot_odds import call_or_fold
from core.errors import UserError
from core.poker.cards import cards_named
from core.poker.street import Street
from tests.support.scenarios import check_scenario, sample
from tests.support.treys_outs import completing_cards


@pytest.mark.parametrize("level", Level)
def test_calls_are_worth_what_counting_the_cards_gives(level):
    calls = [scenario for scenario in sample("pot-odds", level) if "hand" in scenario.spot]
    assert len(calls) > 80
    for scenario in calls:
        spot = scenario.spot
        outs = len(completing_cards(spot["hand"], spot["board"]))
        to_come = 5 - len(spot["board"]) if spot["stack"] == spot["bet"] else 1
        hits = [min(cards) < outs for cards in combinations(range(50 - len(spot["board"])), to_come)]
        prize = spot["pot"] + spot["bet"] + spot.get("implied", 0)
        ev = sum(prize if hit else -spot["bet"] for hit in hits) / len(hits)
        assert spot["outs"] == outs
        assert [option.ev for option in scenario.options] == pytest.approx([0, ev])


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("concept", ["price", "minimum-defence", "bluff-price"])
def test_the_right_percentage_breaks_even_on_the_amounts_in_the_question(level, concept):
    for seed in range(40):
        scenario = deal("pot-odds", level, seed, concept)
        amounts = [
            int(text.replace(",", "")) for text in re.findall(r"\*\*\$([\d,]+)\*\*", scenario.question)
        ]
        if "makes the pot" in scenario.question:
            amounts = [amounts[1] - amounts[0], amounts[0]]
        pot, answered, last = amounts if len(amounts) == 3 else (amounts[0], 0, amounts[1])
        share = Fraction(scenario.best.label.rstrip("%")) / 100
        if concept == "price":
            profit = share * (pot + answered + last) - (1 - share) * (last - answered)
        else:
            folds = share if concept == "bluff-price" else 1 - share
            profit = folds * (pot + answered) - (1 - folds) * last
        assert abs(profit) <= Fraction(1, 1990) * (pot + 2 * last)


def test_leaving_the_call_out_of_the_pot_is_a_named_wrong_option():
    for scenario in (deal("pot-odds", Level.BEGINNER, seed, "price") for seed in range(20)):
        pot, bet = scenario.spot["pot"], scenario.spot["bet"]
        [slip] = [option for option in scenario.options if "leaves your own call out" in option.explanation]
        assert float(slip.label.rstrip("%")) == pytest.approx(100 * bet / (pot + bet), abs=0.051)


def test_a_dealt_call_is_pictured_and_priced_in_money():
    scenario = deal("pot-odds", Level.BEGINNER, 0, "one-card")
    assert scenario.figure.pot == f"${scenario.spot['pot']:,}"
    assert f"${abs(scenario.options[1].ev):,.0f}" in " ".join(value_lines(scenario))


def test_calling_70_into_100_needs_29_percent():
    scenario = call_or_fold(pot=100, bet=70, outs=4, street=Street.TURN)
    assert scenario.best.label == "Fold"
    assert "29.2%" in scenario.best.explanation


def test_two_cards_count_only_when_all_in():
    draw = {"hand": cards_named("Ah4h"), "board": cards_named("Kh8h3d"), "pot": 100, "bet": 60}
    deep, all_in = call_or_fold(**draw, stack=400), call_or_fold(**draw, stack=60)
    assert deep.options[1].ev == pytest.approx(9 / 47 * 220 - 60)
    assert deep.options[1].mistake == "two-cards-for-one"
    assert all_in.options[1].ev == pytest.approx(0.3497 * 220 - 60, abs=0.01)
    assert all_in.options[1].grade is Grade.BEST


def test_the_working_keeps_the_cents_of_a_small_pot():
    assert call_or_fold(pot=0.05, bet=0.04, outs=4, street=Street.TURN).working[-1].endswith("≈ −0.029.")


def test_a_short_stack_calls_for_less():
    assert call_or_fold(pot=100, bet=500, stack=20, outs=9, street=Street.TURN).best.label == "Call 20"


def test_given_outs_override_the_cards():
    scenario = call_or_fold(pot=100, bet=100, outs=5, hand=cards_named("Ah8c"), board=cards_named("Kh8h3d"))
    assert "5 outs" in scenario.question
    assert scenario.options[1].ev == pytest.approx(5 / 47 * 300 - 100)


@pytest.mark.parametrize(
    ("given_options", "cause"),
    [
        ({"outs": 9, "street": Street.TURN, "bet": 33}, "toss-up"),
        ({}, "needs a draw"),
        ({"outs": 0, "street": Street.FLOP}, "from 1 to"),
        ({"outs": 9, "street": Street.FLOP, "pot": 0}, "above zero"),
        ({"hand": cards_named("8d7d")}, "two cards and"),
        ({"hand": cards_named("8d7d"), "board": cards_named("8d6d2c")}, "two cards and"),
        ({"hand": cards_named("8d7d"), "board": cards_named("9d6d5c")}, "already a nine-high straight"),
        ({"hand": cards_named("AsKd"), "board": cards_named("9h6d2c")}, "no straight or flush draw"),
    ],
)
def test_a_spot_that_makes_no_question_is_refused(given_options, cause):
    with pytest.raises(UserError, match=cause):
        call_or_fold(**{"pot": 100, "bet": 50} | given_options)


@settings(derandomize=True, deadline=None)
@given(st.integers(1, 10**6), st.floats(0.05, 3), st.integers(1, 25), st.booleans())
def test_any_given_spot_is_a_fair_question_or_a_toss_up(pot, size, outs, all_in):
    bet = pot * size
    chance = 1 - (47 - outs) * (46 - outs) / (47 * 46) if all_in else outs / 47
    spot = {"pot": pot, "bet": bet, "outs": outs, "street": Street.FLOP, "stack": bet if all_in else None}
    if abs(chance * (pot + 2 * bet) - bet) <= (0.05 + 1e-9) * pot:
        with pytest.raises(UserError, match="toss-up"):
            call_or_fold(**spot)
    else:
        scenario = call_or_fold(**spot)
        check_scenario(scenario, "pot-odds", scenario.level)
