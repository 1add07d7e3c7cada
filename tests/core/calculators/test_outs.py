import numpy as np
import pytest

from core.calculators.outs import calculate
from core.errors import UserError
from core.messages.layout import terminal_text
from core.poker.cards import DECK, card_names
from tests.support.reports import check_fits
from tests.support.treys_outs import winning_cards


def test_a_combo_draw_has_fifteen_outs():
    data = calculate(hand="8d7d", board="9d6d2c").data
    assert (data["made"], data["draw"]) == ("high card", "combo")
    assert " ".join(data["outs"]) == "Ad Kd Qd Jd Ts Th Td Tc 5s 5h 5d 5c 4d 3d 2d"
    assert (data["next_card"], data["by_river"]) == pytest.approx((0.3191, 0.5412), abs=5e-5)


def test_a_flush_card_that_pairs_the_board_is_dirty_against_a_set():
    report = calculate(hand="8d7d", board="9d6d2c", against="9s9h")
    assert (len(report.data["outs"]), report.data["dirty"]) == (14, ["2d"])
    assert report.data["next_card"] == pytest.approx(14 / 45)
    assert "2♦: you have a flush, but they have a full house." in terminal_text(report)


def test_an_out_against_a_range_can_win_and_still_be_dirty():
    data = calculate(hand="8d7d", board="9d6d2cKs", against="AA, AdQd").data
    assert "3d" in data["outs"]
    assert "3d" in data["dirty"]
    assert "Ts" not in data["dirty"]


def test_a_player_who_is_ahead_is_told_which_cards_cost_the_lead():
    report = calculate(hand="AsAh", board="9d6d2c", against="8d7d")
    assert (report.data["ahead"], len(report.data["outs"])) == (True, 30)
    assert len(report.sections[0].lines[0].split()) == 15


def test_cards_that_tie_are_not_outs():
    data = calculate(hand="As2d", board="AhKc7d7s", against="AdQc").data
    assert data["outs"] == []
    # Only the three kings and three queens let the queen play.
    assert len(data["splits"]) == 44 - 6


@pytest.mark.parametrize("seed", range(25))
def test_outs_against_a_hand_agree_with_treys_and_every_reply_fits(seed):
    cards = card_names(np.random.default_rng(seed).permutation(DECK[:: 1 + seed % 2]))
    hand, villain, board = cards[:2], cards[2:4], cards[4 : 7 + seed % 3]
    reports = [
        calculate(hand="".join(hand), board="".join(board), against=against)
        for against in ("".join(villain), "40%, Ax:0.5", None)
    ]
    assert set(reports[0].data["outs"]) == set(winning_cards(hand, villain, board) if len(board) < 5 else ())
    for report in reports:
        check_fits(report)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"board": ""}, "flop or a turn"),
        ({"board": "8d6d2c"}, "twice"),
        ({"hand": "8d"}, "2 cards"),
        ({"against": "9d9h"}, "twice"),
        ({"board": "9d9h9s", "against": "99"}, "Widen"),
    ],
)
def test_bad_input_is_refused_with_its_cause(options, cause):
    with pytest.raises(UserError, match=cause):
        calculate(**{"hand": "8d7d", "board": "9d6d2c", **options})
