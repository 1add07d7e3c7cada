import pytest

from core.review.decisions import review_hand
from core.review.field import Field
from core.review.summary import Summary
from tests.support.histories import GG_RUN_TWICE, PHH, POKERNOW, STARS_CASH, folded_around, read, read_one


def summed(*texts):
    summary = Summary()
    for text in texts:
        summary.add(review_hand(read_one(text), Field()))
    return summary


def test_the_costliest_mistake_comes_first_and_losses_add_up_by_seat_and_depth():
    summary = summed(
        folded_around([1600, 1600], "7c 2d", shoves=True, number=1),
        folded_around([2400, 2400, 2400], "Ah Ad", number=2),
        folded_around([1600, 1600], "Kh Kd", shoves=True, number=3),
    )
    aces, junk = (review.graded[1].lost for review in summary.mistakes)
    assert [review.hand.id for review in summary.mistakes] == ["2", "1"]
    assert {seat: (leak.decisions, leak.lost) for seat, leak in summary.by_position.items()} == {
        "SB": (2, junk),
        "BTN": (1, aces),
    }
    assert {band: leak.lost for band, leak in summary.by_depth.items()} == {"5–10bb": junk, "10–15bb": aces}
    assert [review.graded[1].scenario.spot["hand"] for review in summary.mistakes] == [
        ["Ah", "Ad"],
        ["7c", "2d"],
    ]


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
