from itertools import combinations

import numpy as np
import pytest

from core.poker.runouts import card_subsets, complete_boards, distinct_boards


@pytest.mark.parametrize("size", range(6))
def test_subsets_are_every_combination_once(size):
    cards = [1, 4, 9, 20, 33, 40, 51]
    assert sorted(map(tuple, card_subsets(cards, size).tolist())) == list(combinations(cards, size))


def test_there_are_134_459_boards_apart_from_the_names_of_the_suits():
    boards, counts = distinct_boards(complete_boards((), range(52)), [range(4)])
    assert (len(boards), counts.sum()) == (134459, 2598960)


@pytest.mark.parametrize("groups", [[[0, 1], [2, 3]], [[0, 2, 3], [1]], []])
def test_distinct_boards_stand_for_all_of_them(groups):
    boards = complete_boards((), range(20))
    kept, counts = distinct_boards(boards, groups)
    assert np.array_equal(
        np.bincount((kept >> 2).sum(axis=1), counts), np.bincount((boards >> 2).sum(axis=1))
    )
