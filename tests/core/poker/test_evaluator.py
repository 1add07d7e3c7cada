from collections import Counter
from itertools import combinations, combinations_with_replacement
from math import comb, prod

import numpy as np
import pytest

from core.poker.cards import COMBOS, cards_named
from core.poker.evaluator import BEST_RANK, hand_class, hand_classes, rank_hand, rank_hands, rank_holdings
from core.poker.runouts import card_masks, card_subsets
from tests.support.brute_equity import treys_rank


def random_hands(count, size, deck=range(52)):
    return np.random.default_rng(size).permuted(np.tile(deck, (count, 1)), axis=1)[:, :size]


@pytest.mark.parametrize("size", [5, 6, 7])
@pytest.mark.parametrize(
    "deck", [range(52), range(0, 52, 2), range(32, 52)], ids=["full", "two suits", "high"]
)
def test_ranks_agree_with_treys(size, deck):
    hands = random_hands(2500, size, deck)
    assert rank_hands(hands).tolist() == [treys_rank(hand) for hand in hands.tolist()]


def test_all_five_card_hands_have_the_known_classes_and_every_rank():
    ranks = rank_hands(card_subsets(range(52), 5))
    assert np.bincount(hand_classes(ranks)).tolist() == [
        1302540,
        1098240,
        123552,
        54912,
        10200,
        5108,
        3744,
        624,
        40,
    ]
    assert np.unique(ranks).tolist() == list(range(1, BEST_RANK + 1))


def test_census_of_all_133_784_560_seven_card_hands():
    """One hand stands for all with the same ranks and the same ranks in a flush suit."""
    hands, ways = [], []
    for ranks in combinations_with_replacement(range(13), 7):
        held = Counter(ranks)
        if max(held.values()) > 4:
            continue
        no_flush = prod(comb(4, times) for times in held.values())
        for suited in (subset for size in (5, 6, 7) for subset in combinations(held, size)):
            others = {rank: times - (rank in suited) for rank, times in held.items()}
            hands.append(
                [4 * r for r in suited] + [4 * r + 1 + i for r, n in others.items() for i in range(n)]
            )
            ways.append(4 * prod(comb(3, times) for times in others.values()))
            no_flush -= ways[-1]
        hands.append([4 * rank + index % 4 for index, rank in enumerate(ranks)])
        ways.append(no_flush)
    ranks = rank_hands(hands)
    census = np.bincount(hand_classes(ranks), ways)[::-1].tolist()
    assert census == [41584, 224848, 3473184, 4047644, 6180020, 6461620, 31433400, 58627800, 23294460]
    assert len(set(ranks.tolist())) == 4824


@pytest.mark.parametrize("board_size", [3, 4, 5])
def test_holdings_on_boards_rank_as_whole_hands_do(board_size):
    boards = np.vstack((random_hands(60, board_size), random_hands(40, board_size, range(0, 52, 2))))
    holding, board = np.nonzero(card_masks(COMBOS)[:, None] & card_masks(boards) == 0)
    whole = rank_hands(np.hstack((COMBOS[holding], boards[board])))
    assert np.array_equal(rank_holdings(COMBOS, boards)[holding, board], whole)


@pytest.mark.parametrize(
    ("cards", "label"),
    [
        ("7s5d4c3h2s", "high card"),
        ("QsKdAc2h3s", "high card"),
        ("2s2d3c4h5s", "pair"),
        ("AsAdKcKhQsQd2c", "two pair"),
        ("As2d3c4h5s", "straight"),
        ("9s9d9c5h5s5d2c", "full house"),
        ("As2s3s4s5sKs6d", "straight flush"),
    ],
)
def test_hands_get_their_class(cards, label):
    assert hand_class(rank_hand(cards_named(cards))).label == label


def test_leading_axes_are_kept():
    assert rank_hands(random_hands(6, 7).reshape(2, 3, 7)).shape == (2, 3)
    assert rank_hands(np.zeros((0, 7), dtype=int)).shape == (0,)
