import random
from fractions import Fraction

import pytest

from core.poker.cards import DECK, card_names, cards_named, rank_of
from core.poker.showdown import OMAHA_HI_LO, VARIANTS, settle
from tests.support.pokerkit_games import winnings


def random_deal(variant, seed):
    """Half the deals are from a short deck, for ties and lows."""
    rng = random.Random(seed)
    deck = [card for card in DECK if seed % 2 or rank_of(card) not in (7, 8, 9, 10)]
    rng.shuffle(deck)
    players = rng.randint(2, min(5, 31 // variant.own_cards))
    board = [deck.pop() for _ in range(variant.board_cards)]
    hands = [[deck.pop() for _ in range(variant.own_cards)] for _ in range(players)]
    bets = [10 * rng.randint(1, 8) for _ in hands]
    for player in rng.sample(range(players), players - 2):
        if bets[player] < max(bets) and rng.random() < 0.3:
            hands[player] = []
    return hands, board, bets


@pytest.mark.parametrize("game", VARIANTS)
def test_winnings_agree_with_pokerkit(game):
    variant = VARIANTS[game]
    side_pots = 0
    for seed in range(60):
        hands, board, bets = random_deal(variant, seed)
        showdown = settle([variant.show(hand, board) if hand else None for hand in hands], bets)
        expected = winnings(game, list(map(card_names, hands)), card_names(board), bets)
        assert list(showdown.winnings) == expected, seed
        side_pots += len(showdown.awards) > 1
    assert side_pots > 20


def hi_lo(board, *hands, bets=None):
    return settle([OMAHA_HI_LO.show(cards_named(hand), cards_named(board)) for hand in hands], bets)


def test_a_shared_low_is_quartered():
    showdown = hi_lo("3c5d8sKcTh", "As2sKdKh", "Ad2dQcJc")
    assert showdown.shares == (Fraction(3, 4), Fraction(1, 4))


def test_a_side_pot_with_no_low_of_its_own_goes_to_the_high_hand():
    # No oracle here: pokerkit 0.7.7 splits such a pot's low half among hands that have no low.
    showdown = hi_lo("3c5d8sKcTh", "As2sQdQh", "KdKhQcJc", "9s9cJhJd", bets=[100, 300, 300])
    assert showdown.winnings == (150, 550, 0)
