from itertools import combinations

import pytest

from core.drills.from_seed import deal
from core.drills.scenario import Level
from core.parsing.ranges import parse_range
from core.text import plain
from tests.support.plain_semibluff import DECK
from tests.support.scenarios import sample
from tests.support.treys_outs import made, score


def combos(notation, dead):
    terms = set(notation.split(", "))
    return [
        (high, low)
        for low, high in combinations([card for card in DECK if card not in dead], 2)
        if terms & {high + low, high[0] + low[0], high[0] + low[0] + "os"[high[1] == low[1]]}
    ]


def call_ev(spot, dead):
    value, bluffs = (len(combos(spot[key], dead)) for key in ("value_range", "bluff_range"))
    return (bluffs * (spot["pot"] + spot["bet"]) - value * spot["bet"]) / (value + bluffs)


@pytest.mark.parametrize("level", Level)
def test_hero_beats_every_bluff_and_no_value_bet_and_the_call_is_priced_by_their_count(level):
    for scenario in sample("river-call", level):
        spot = scenario.spot
        hand, board = spot["hand"], spot["board"]
        assert made(hand, board) == "Pair"
        for key, wins in (("value_range", -1), ("bluff_range", 1)):
            assert all(term in plain(" ".join(scenario.assumptions)) for term in spot[key].split(", "))
            for combo in combos(spot[key], hand + board):
                assert wins * (score(hand, board) - score(combo, board)) > 0
        assert [option.ev for option in scenario.options] == pytest.approx([0, call_ev(spot, hand + board)])


def test_the_stated_range_reads_the_same_to_the_range_parser():
    for scenario in sample("river-call", Level.ADVANCED)[:40]:
        stated = scenario.spot["hands"].split(" vs ")[1]
        assert parse_range(stated).sum() == len(combos(stated, ()))


@pytest.mark.parametrize(("concept", "answer"), [("block-value", "Call"), ("block-bluffs", "Fold")])
def test_at_the_advanced_level_blockers_can_turn_the_answer(concept, answer):
    dealt = [deal("river-call", Level.ADVANCED, seed, concept) for seed in range(12)]
    turned = [scenario for scenario in dealt if scenario.best.label.startswith(answer)]
    assert turned
    for scenario in turned:
        assert call_ev(scenario.spot, scenario.spot["board"]) * scenario.options[1].ev < 0
        assert "ignoring-blockers" in [option.mistake for option in scenario.options]


def test_a_beginner_who_forgets_blockers_still_gets_the_answer():
    for scenario in sample("river-call", Level.BEGINNER):
        assert call_ev(scenario.spot, scenario.spot["board"]) * scenario.options[1].ev > 0
