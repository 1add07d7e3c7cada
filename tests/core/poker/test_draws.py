import numpy as np
import pytest

from core.poker.cards import DECK, cards_named
from core.poker.draws import read_draws
from core.poker.evaluator import HandClass, hand_class
from tests.support.brute_equity import treys_rank


def read(hand, board):
    return read_draws(cards_named(hand), cards_named(board))


@pytest.mark.parametrize(
    ("hand", "board", "kind", "outs"),
    [
        ("8d7d", "9d6d2c", "combo", 15),
        ("JcTd", "Qs9h3c", "open-ended", 8),
        ("Ah4h", "Kh8h3d", "flush", 9),
        ("KcJd", "AsTh5d", "gutshot", 4),
        ("AhQh", "KhTh2c", "combo", 12),
        ("As2d", "3c4h9s", "gutshot", 4),
        ("AsKd", "QcJh2s", "gutshot", 4),
        ("AsKd", "2c3h9s", None, 0),
        ("AsKs", "2h7h9hJh", None, 0),
        ("2s2d", "6c7h8s9d", None, 0),
        ("Js2d", "6c7h8s9d", "gutshot", 4),
        ("8d7d", "9d6d2cKsKh", None, 0),
    ],
)
def test_draws_are_read_from_hand_and_board_together(hand, board, kind, outs):
    draws = read(hand, board)
    assert (draws.kind, len(draws.outs)) == (kind, outs)


def test_a_made_straight_is_not_a_combo_draw():
    draws = read("8d7d", "9d6d5c")
    assert (draws.made, draws.kind, draws.straight_outs) == (HandClass.STRAIGHT, "flush", ())


def test_a_double_gutshot_counts_as_open_ended_and_says_so():
    assert read("9s7d", "Jc8h5d").kind == "open-ended"
    assert read("9s7d", "Jc8h5d").double_gutshot
    assert not read("2s3d", "4c5hKd").double_gutshot


def test_backdoors_need_a_flop_and_a_hole_card():
    assert read("AsKs", "Qs7d2c").backdoor_flush
    assert read("AsKs", "Qs7d2c").backdoor_straight
    assert not read("AsKs", "Qs7d2c3h").backdoor_flush
    assert not read("2s2d", "QhJhTh").backdoor_flush
    assert not read("2s2d", "QhJhTh").backdoor_straight


def test_outs_are_the_cards_that_treys_says_make_a_straight_or_flush_of_our_own():
    rng = np.random.default_rng(7)
    for deck in [range(52), range(0, 52, 2), range(12, 44)] * 150:
        cards = rng.permutation(deck)[: rng.integers(5, 7)].tolist()
        made, expected = hand_class(treys_rank(cards)), []
        for card in sorted(set(DECK) - set(cards), reverse=True):
            rank = treys_rank([*cards, card])
            ours = len(cards) == 5 or rank > treys_rank([*cards[2:], card])
            completed = hand_class(rank) in (HandClass.STRAIGHT, HandClass.FLUSH, HandClass.STRAIGHT_FLUSH)
            if completed and ours and made < min(hand_class(rank), HandClass.FLUSH):
                expected.append(card)
        assert list(read_draws(cards[:2], cards[2:]).outs) == expected, cards
