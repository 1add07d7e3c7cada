import numpy as np
import pytest

from core.poker.cards import cards_named
from core.poker.evaluator import HandClass, hand_class
from core.poker.omaha import NO_LOW, omaha_board_ranker, rank_omaha_high, rank_omaha_low
from tests.support.brute_equity import plain_high, plain_low

DEALS = np.random.default_rng(4).permuted(np.tile(range(52), (400, 1)), axis=1)
HANDS, BOARDS = DEALS[:, :4], DEALS[:, 4:9]


@pytest.mark.parametrize("size", [3, 4, 5])
def test_high_ranks_agree_with_treys_on_every_two_plus_three(size):
    expected = [
        plain_high(tuple(hand), tuple(board[:size])) for hand, board in zip(HANDS, BOARDS, strict=True)
    ]
    assert rank_omaha_high(HANDS, BOARDS[:, :size]).tolist() == expected


def test_low_ranks_order_hands_as_their_pips_do():
    ranked = list(zip(rank_omaha_low(HANDS, BOARDS).tolist(), map(plain_low, HANDS, BOARDS), strict=True))
    assert all((rank == NO_LOW) == (pips is None) for rank, pips in ranked)
    lows = sorted({(rank, tuple(pips)) for rank, pips in ranked if pips}, reverse=True)
    assert [pips for _, pips in lows] == sorted({pips for _, pips in lows})
    assert len({rank for rank, _ in lows}) == len(lows) > 30


def test_one_suited_card_makes_no_flush_and_one_low_card_no_low():
    hand, board = cards_named("AsKdKcQh"), cards_named("2s3s4s7s8d")
    assert hand_class(rank_omaha_high(hand, board)) is HandClass.PAIR
    assert rank_omaha_low(hand, board) == NO_LOW


@pytest.mark.parametrize(("low", "rank"), [(False, rank_omaha_high), (True, rank_omaha_low)])
def test_the_bulk_ranker_agrees_with_the_plain_one(low, rank):
    ranker = omaha_board_ranker(HANDS[:60], (), range(52), low=low)
    assert np.array_equal(ranker(BOARDS[:60]).diagonal(), rank(HANDS[:60], BOARDS[:60]))
