import re
from collections import Counter

import pytest

from core.drills.scenario import Level
from core.text import plain
from tests.support.scenarios import in_two_parts, sample
from tests.support.treys_outs import completing_cards, made

RELEASED_KEYS = {
    *("hand", "board", "draw", "pot", "bet", "stack"),
    *("street", "outs", "blinds", "in_position", "opponent"),
}

pytestmark = pytest.mark.parametrize("level", Level)


def rule_of_thumb(spot):
    if spot["draw"] == "open-ended":
        return "raise" if spot["stack"] >= 40 else "call" if spot["stack"] < 25 else None
    return {"combo": "raise", "flush": "call", "gutshot": "fold"}[spot["draw"]]


def amount(text):
    return float(text.replace("−", "-"))


@in_two_parts
def test_hero_holds_the_draw_that_is_named(level, seeds):
    for scenario in sample("semi-bluff", level, seeds):
        spot = scenario.spot
        outs = len(completing_cards(spot["hand"], spot["board"]))
        assert spot.keys() >= RELEASED_KEYS
        assert made(spot["hand"], spot["board"]) == "High Card"
        assert spot["outs"] == outs
        draw = {15: "combo", 12: "combo", 9: "flush", 8: "open-ended", 4: "gutshot"}[outs]
        assert spot["draw"] == scenario.concept == draw


@in_two_parts
def test_the_raise_is_two_and_a_half_bets_or_all_in_if_that_commits(level, seeds):
    for scenario in sample("semi-bluff", level, seeds):
        bet, stack, (_, _, raised) = scenario.spot["bet"], scenario.spot["stack"], scenario.options
        if raised.action == "all_in":
            assert raised.to == stack and 2.5 * bet > 0.49 * stack
        else:
            assert raised.to == pytest.approx(2.5 * bet, abs=0.06) and raised.to < 0.51 * stack


@in_two_parts
def test_the_rule_of_thumb_is_judged_beside_the_answer(level, seeds):
    for scenario in sample("semi-bluff", level, seeds):
        if rule := rule_of_thumb(scenario.spot):
            holds = scenario.options[("fold", "call", "raise").index(rule)].grade.is_right
            assert scenario.reason.endswith(f"({rule}) {'holds' if holds else 'fails'}.")
            assert holds or level is Level.ADVANCED


@in_two_parts
def test_the_raise_is_split_into_fold_equity_and_showdown(level, seeds):
    for scenario in sample("semi-bluff", level, seeds):
        split, break_even = map(plain, scenario.working[-2:])
        by_folds, played_on, whole = map(amount, re.findall(r"([+−]?[\d.]+)bb", split))
        folds, prize = int(re.search(r"(\d+)%", split)[1]) / 100, scenario.spot["pot"] + scenario.spot["bet"]
        assert by_folds == pytest.approx(folds * prize, abs=0.006 * prize + 0.05)
        assert by_folds + played_on == pytest.approx(whole)
        assert whole == pytest.approx(scenario.options[2].ev, abs=0.06)
        if needed := re.search(r"raise needs (\d+)%", break_even):
            assert (int(needed[1]) / 100 - folds) * whole <= 0.01 * abs(whole)


@pytest.mark.slow
def test_both_streets_and_the_locked_opponents_come_up(level):
    spots = [scenario.spot for scenario in sample("semi-bluff", level)]
    assert min(Counter(spot["street"] for spot in spots)[street] for street in ("flop", "turn")) >= 20
    # A station seldom changes a draw's play by enough for the easier levels.
    opponents = {"standard", "tight", "station"} if level is Level.ADVANCED else {"standard", "tight"}
    assert {spot["opponent"] for spot in spots} >= opponents
