import numpy as np
import pytest

from core.parsing.ranges import parse_range
from core.poker.cards import CLASS_NAMES, COMBOS, cards_named, combo_of
from core.poker.evaluator import rank_holdings
from core.poker.preflop import BOARDS, boards_against, class_matchups, equities_against
from core.poker.ranges import range_of_hand
from core.poker.runouts import complete_boards, unseen_cards


def looked_up(hero, villain):
    return boards_against(np.array([combo_of(*hero)]), range_of_hand(villain))[:, 0].tolist()


def test_ace_king_suited_against_queens_has_the_known_counts():
    assert looked_up(cards_named("AsKs"), cards_named("QhQd")) == [787966, 6732, 787966 + 6732 + 917606]


@pytest.mark.parametrize("seed", range(10))
def test_a_sample_of_the_table_matches_a_count_over_every_board(seed):
    cards = np.random.default_rng(seed).permutation(52)[:4].tolist()
    hero, villain = rank_holdings([cards[:2], cards[2:]], complete_boards((), unseen_cards(cards)))
    assert looked_up(cards[:2], cards[2:]) == [(hero > villain).sum(), (hero == villain).sum(), BOARDS]


def test_hands_that_share_a_card_never_meet():
    assert looked_up(cards_named("AsKs"), cards_named("AsQd")) == [0, 0, 0]
    assert equities_against(parse_range("AsQd"))[combo_of(*cards_named("AsKs"))] == 0


def test_the_class_view_is_zero_sum_and_weighted_by_card_removal():
    view = class_matchups()
    aces, kings, ace_king = map(CLASS_NAMES.index, ("AA", "KK", "AKo"))
    np.testing.assert_allclose(view.equity + view.equity.T, 1)
    np.testing.assert_allclose(view.win + view.tie + view.win.T, 1)
    assert view.equity[aces, kings] == pytest.approx(0.819461, abs=1e-6)
    assert view.pairs[aces, [aces, kings, ace_king]].tolist() == [6, 36, 36]
    assert view.pairs.sum() == len(COMBOS) * 1225
