import random

import pytest

from core.review.decisions import NOT_REACHED, describe_hand
from core.review.field import Field
from core.review.leaks import FEWEST_DECISIONS, Habit, Tally, find_leaks
from core.review.summary import Summary
from core.review.verdicts import judge_hand
from tests.support.histories import GG_RUN_TWICE, PHH, POKERNOW, STARS_CASH, folded_around, read, read_one


def summed(*texts):
    summary = Summary()
    for text in texts:
        summary.add(describe_hand(read_one(text)))
    return summary


def test_the_costliest_mistake_comes_first_and_what_was_not_judged_is_counted():
    texts = (
        folded_around([1600, 1600], "7c 2d", shoves=True, number=1),
        folded_around([2400, 2400, 2400], "Ah Ad", number=2),
        folded_around([1600, 1600], "Ah 4d", shoves=True, number=3),
    )
    summary = summed(*texts, STARS_CASH)
    for hand in map(read_one, texts * 2):
        summary.add_verdicts(hand, judge_hand(hand, Field()))
    assert [each.moment.hand.id for each in summary.mistakes] == ["2", "1"]
    aces, junk = (each.verdict.lost for each in summary.mistakes)
    assert summary.lost == pytest.approx(aces + junk)
    assert (summary.tallies["first in"].decisions, summary.tallies["first in from the button"].lost) == (
        3,
        aces,
    )
    assert (summary.decisions, summary.not_graded, summary.is_cut_short) == (7, {NOT_REACHED: 4}, True)


def leaks_of(*decisions, lost=0.5):
    """Each is the kind of action taken, and how often the solver folds rather than calls."""
    tallies = {}
    for taken, folds in decisions:
        habit = Habit(("narrow", "wide"), ("fold", "call", "raise"), taken, (folds, 1 - folds, 0))
        for spot in habit.spots:
            tallies.setdefault(spot, Tally(habit)).add(habit, lost)
    return find_leaks(tallies)


def test_a_leak_sets_the_players_frequency_beside_the_solvers_with_the_same_cards():
    (leak,) = leaks_of(*[(0, 1)] * 4, *[(0, 0)] * 8, *[(1, 0)] * 8)
    assert (leak.spot, leak.verb, leak.yours, leak.solvers) == ("narrow", "fold", 0.6, 0.2)


def test_no_leak_is_claimed_on_few_hands_or_at_no_cost():
    assert leaks_of(*[(0, 0)] * FEWEST_DECISIONS)
    assert not leaks_of(*[(0, 0)] * (FEWEST_DECISIONS - 1))
    assert not leaks_of(*[(0, 0)] * FEWEST_DECISIONS, lost=0)


def test_a_player_who_mixes_as_the_solver_does_is_seldom_told_of_a_leak():
    rng = random.Random(4)

    def decision():
        folds = rng.random()
        return int(rng.random() > folds), folds

    assert sum(bool(leaks_of(*(decision() for _ in range(40)))) for _ in range(300)) <= 6


def test_results_run_in_order_of_play_and_count_a_hand_once():
    summary = summed(GG_RUN_TWICE, STARS_CASH, GG_RUN_TWICE, PHH)
    results, expected = summary.running_totals()
    assert results == pytest.approx([0, 15.9, 18.9])
    assert expected == pytest.approx([0, 15.9, 15.9 + 0.46214457 * 86 - 40])
    assert (summary.hands, summary.repeats, summary.without_hero) == (3, 1, 1)


def test_phh_hands_that_share_a_number_are_not_repeats():
    assert summed(PHH, PHH.replace("4000", "4100")).hands == 2


def test_phh_hands_that_differ_only_in_the_cards_dealt_are_not_repeats():
    assert summed(PHH, PHH.replace("AsKs", "AhKh")).hands == 2


def test_a_pokernow_hand_is_the_same_hand_in_another_players_log():
    own, other = read(POKERNOW)[0], read(POKERNOW.replace("3♣, 2♦", "9♣, 9♦"))[0]
    assert own.hero_cards != other.hero_cards
    assert own.unique_id == other.unique_id
