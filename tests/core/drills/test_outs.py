from collections import Counter
from itertools import combinations

import pytest

from core.drills.scenario import Level
from tests.support.scenarios import sample
from tests.support.treys_outs import RUNS, completing_cards, made, score, winning_cards


def asked(level, *concepts):
    scenarios = [scenario for scenario in sample("outs", level) if scenario.concept in concepts]
    assert len(scenarios) > 20
    return [(scenario, scenario.spot["hand"], scenario.spot["board"]) for scenario in scenarios]


@pytest.mark.parametrize("level", Level)
def test_the_count_is_the_cards_that_treys_says_complete_the_draw(level):
    for scenario, hand, board in asked(level, "count-outs"):
        assert scenario.best.label == f"{len(completing_cards(hand, board))} outs"


@pytest.mark.parametrize("level", Level)
def test_the_chance_is_the_share_of_runouts_with_an_out(level):
    for scenario, hand, board in asked(level, "chance-to-hit"):
        outs, to_come = len(completing_cards(hand, board)), 2 if "both cards" in scenario.question else 1
        hits = [min(cards) < outs for cards in combinations(range(50 - len(board)), to_come)]
        assert scenario.best.label == f"{sum(hits) / len(hits):.0%}"


@pytest.mark.parametrize("level", Level)
def test_outs_against_a_hand_are_the_cards_that_treys_says_win(level):
    for scenario, hand, board in asked(level, "extra-outs", "dirty-outs"):
        against = scenario.spot["against"]
        winners, completing = set(winning_cards(hand, against, board)), set(completing_cards(hand, board))
        assert score(against, board) > score(hand, board)
        assert scenario.best.label == f"{len(winners)} outs"
        assert winners - completing if scenario.concept == "extra-outs" else completing - winners - {*against}


@pytest.mark.parametrize("level", Level)
def test_a_draw_is_named_from_the_hand_and_the_board_together(level):
    for scenario, hand, board in asked(level, "name-the-draw"):
        outs, ranks = completing_cards(hand, board), {card[0] for card in hand + board}
        suited = 4 in Counter(card[1] for card in hand + board).values()
        in_a_row = any((RUNS[low] & RUNS[low + 1]) <= ranks for low in range(9))
        if made(hand, board) == "Straight":
            name = "A made straight"
        elif suited:
            name = "Flush draw" if len(outs) == 9 else "Flush + straight draw"
        else:
            name = {0: "No draw", 4: "Gutshot", 8: "Open-ended draw" if in_a_row else "Double gutshot"}[
                len(outs)
            ]
        assert scenario.best.label == name


def test_a_made_straight_is_set_against_the_combo_draw_that_it_resembles():
    straights = [
        scenario
        for level in Level
        for scenario, _, _ in asked(level, "name-the-draw")
        if scenario.best.label == "A made straight"
    ]
    assert straights
    for scenario in straights:
        mistakes = {option.label: option.mistake for option in scenario.options}
        assert mistakes["Flush + straight draw"] == "missed-made-hand"
