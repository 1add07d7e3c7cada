import re
from collections import Counter
from dataclasses import replace
from itertools import islice

import pytest

from core.drills.drawing_hands import Cards
from core.drills.scenario import Level
from core.drills.topics.semi_bluff.decision import Decision, Move
from core.drills.topics.semi_bluff.rule_exceptions import why_rule_fails
from core.poker.cards import cards_named
from core.poker.semibluff.model import load_model
from core.poker.semibluff.pricing import Spot, price_raise
from core.poker.semibluff.runouts import count_runouts
from tests.support.plain_semibluff import PlainModel
from tests.support.scenarios import SEEDS, in_two_parts, sample
from tests.support.treys_outs import completing_cards, made

OPPONENTS = load_model().opponents


def rule_of_thumb(spot):
    depth = spot["stack"] / int(spot["blinds"].split("/")[1])
    open_ended = "Raise" if depth >= 40 else "Call" if depth < 25 else None
    return {"combo": "Raise", "flush": "Call", "open-ended": open_ended, "gutshot": "Fold"}[spot["draw"]]


def decision(hand, board, pot, bet, stack, in_position, opponent):
    cards = Cards(cards_named(hand), cards_named(board))
    spot = Spot(pot, bet, stack, in_position, OPPONENTS[opponent])
    return Decision(cards, count_runouts(cards.hand, cards.board), spot, big_blind=10)


def chips(text):
    return int(text.replace(",", "").replace("−", "-"))


@pytest.mark.parametrize("level", Level)
@in_two_parts
def test_hero_holds_the_draw_that_the_text_names(level, seeds):
    for scenario in sample("semi-bluff", level, seeds):
        hand, board, draw = (scenario.spot[key] for key in ("hand", "board", "draw"))
        four_suited = 4 in Counter(card[1] for card in hand + board).values()
        outs = len(completing_cards(hand, board))
        assert made(hand, board) == "High Card"
        assert draw == {15: "combo", 9: "flush", 8: "open-ended", 4: "gutshot"}[outs]
        assert ("a flush draw" in scenario.question) == four_suited
        assert ("a gutshot" in scenario.question) == (outs == 4)
        assert bool(re.search("open-ended|double gutshot", scenario.question)) == (outs in (8, 15))


@pytest.mark.parametrize("level", Level)
def test_turn_spots_are_worth_what_a_plain_model_on_treys_gives(level):
    dealt = (scenario for seed in SEEDS for scenario in sample("semi-bluff", level, [seed]))
    turns = list(islice((scenario for scenario in dealt if len(scenario.spot["board"]) == 4), 2))
    assert len(turns) == 2
    for scenario in turns:
        spot = scenario.spot
        plain = PlainModel(spot["hand"], spot["in_position"], spot["opponent"])
        expected = plain.call_and_raise(spot["board"], spot["pot"], spot["bet"], spot["stack"])
        assert [option.ev for option in scenario.options] == pytest.approx([0, *expected])
        assert chips(scenario.options[2].label.removeprefix("Raise to ")) == 2.5 * spot["bet"]


@in_two_parts
def test_the_best_move_holds_when_villain_folds_a_little_more_or_less(seeds):
    for scenario in sample("semi-bluff", Level.ADVANCED, seeds[:40]):
        keys = ("hand", "board", "pot", "bet", "stack", "in_position", "opponent")
        dealt = decision(*(scenario.spot[key] for key in keys))
        others = max(option.ev for option in scenario.options[:2])
        for change in (-0.1, 0.1):
            opponent = dealt.spot.opponent
            nudged = opponent.model_copy(update={"fold_factor": opponent.fold_factor + change})
            raised = price_raise(dealt.runouts, replace(dealt.spot, opponent=nudged))
            assert (raised.ev > others) == scenario.best.label.startswith("Raise")


@in_two_parts
def test_beginner_spots_agree_with_the_rule_of_thumb(seeds):
    for scenario in sample("semi-bluff", Level.BEGINNER, seeds):
        assert scenario.best.label.startswith(rule_of_thumb(scenario.spot))


@pytest.mark.slow
@pytest.mark.parametrize("level", [Level.INTERMEDIATE, Level.ADVANCED])
def test_where_the_rule_of_thumb_is_an_error_the_working_says_why(level):
    failures = 0
    for scenario in sample("semi-bluff", level):
        rule = rule_of_thumb(scenario.spot)
        fails = any(o.label.split()[0] == rule and not o.grade.is_right for o in scenario.options)
        assert ("It fails here, because" in scenario.working[0]) == fails
        failures += fails
    assert failures > 40


@in_two_parts
def test_advanced_spots_are_close(seeds):
    for scenario in sample("semi-bluff", Level.ADVANCED, seeds):
        assert sorted(option.loss for option in scenario.options)[1] <= 0.12


@in_two_parts
def test_the_raise_is_split_into_folds_and_showdown_and_nothing_is_called_gto(seeds):
    for scenario in sample("semi-bluff", Level.INTERMEDIATE, seeds):
        raised = scenario.options[2]
        parts = re.findall(r"worth ([+−]?\d[\d,]*\d|[+−]?\d)", raised.explanation)
        assert sum(map(chips, parts)) == pytest.approx(raised.ev, abs=1)
        assert "Break-even" in scenario.working[-1]
        assert "Best against this opponent" in scenario.best.explanation
        assert "GTO" not in scenario.model_dump_json()


def test_a_big_bet_is_never_given_alone_as_the_reason_to_play_on():
    spot = decision("AhKh", "4s3d2s", 240, 240, 4000, False, "station")
    assert (spot.rule, spot.best) == (Move.FOLD, Move.CALL)
    assert why_rule_fails(spot).what == "you win 44% of showdowns in all, enough to call 100% of the pot"


def test_the_fact_that_overturns_the_rule_restores_it_when_changed_alone():
    spot = decision("Ac6c", "KcTc2s", 100, 60, 400, False, "tight")
    fact = why_rule_fails(spot)
    assert (spot.rule, spot.best, fact.changed.best) == (Move.CALL, Move.RAISE, Move.CALL)
    assert sum(value != vars(spot.spot)[key] for key, value in vars(fact.changed.spot).items()) == 1
