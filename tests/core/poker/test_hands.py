import random
from itertools import pairwise

import pytest

from core.poker.cards import DECK, card_names, cards_named
from core.poker.hand_wording import hand_name, low_name, why_better
from core.poker.hands import best_hand, best_omaha_hand, best_omaha_low
from tests.support.pokerkit_games import treys_rank


def hand(cards):
    return best_hand(cards_named(cards))


def test_hands_are_ordered_as_treys_orders_them():
    rng = random.Random(1)
    decks = (DECK, DECK[:24], [*DECK[:20], *DECK[48:]], [*DECK[::4], *DECK[1::4]])
    deals = [rng.sample(decks[deal % 4], 7) for deal in range(4000)]
    ranked = sorted((best_hand(cards), treys_rank(card_names(cards))) for cards in deals)
    assert len({best.category for best, _ in ranked}) == 9
    for (weaker, weaker_rank), (stronger, stronger_rank) in pairwise(ranked):
        assert weaker_rank == stronger_rank if weaker == stronger else weaker_rank > stronger_rank
        assert treys_rank(card_names(stronger.cards)) == stronger_rank


@pytest.mark.parametrize(
    ("cards", "name", "five"),
    [
        ("AsKsQsJsTs9s2d", "a royal flush", "AsKsQsJsTs"),
        ("As2s3s4s5sKdKh", "a five-high straight flush", "5s4s3s2sAs"),
        ("6s6d6h6cKdKh2s", "four sixes", "6s6d6h6cKd"),
        ("3s3d3hKcKd2h2s", "a full house, threes full of kings", "3s3d3hKcKd"),
        ("2d8d9dJdAd3dAs", "an ace-high flush", "AdJd9d8d3d"),
        ("4s5d6h7c8dKh2s", "an eight-high straight", "8d7c6h5d4s"),
        ("7s7d7hKcQd2h3s", "three sevens", "7s7d7hKcQd"),
        ("9s9d5h5c4d4h2s", "two pair, nines and fives", "9s9d5h5c4d"),
        ("2s2dKhQc9d7h3s", "a pair of twos", "2s2dKhQc9d"),
        ("QsKdAh2c3d7h9s", "ace high", "AhKdQs9s7h"),
    ],
)
def test_a_hand_is_named_with_its_five_cards_in_order(cards, name, five):
    assert (hand_name(hand(cards)), hand(cards).cards) == (name, cards_named(five))


@pytest.mark.parametrize(
    ("winner", "loser", "reason"),
    [
        ("2d8d9dJd4d", "AsKdQhJcTd", "A flush beats a straight."),
        ("AsAdKh9c7d", "AhAcQh9d7s", "so the kicker decides: king beats queen."),
        ("AsAdKh9c8d", "AhAcKd9d7s", "so the third kicker decides: eight beats seven."),
        ("KsKd9h9c2d", "KhKc8h8dAs", "so the second pair decides: nines beat eights."),
        ("4s4d4h2c2d", "3s3d3hAcAd", "the three of a kind counts first: fours beat threes."),
        ("AdJd9d8d4d", "AsJs9s8s3s", "so its lowest card decides: four beats three."),
        ("2s3d4h5c6d", "As2d3h4c5d", "six beats five (in A-2-3-4-5 the ace is low)."),
    ],
)
def test_the_reason_names_the_card_that_decides(winner, loser, reason):
    assert why_better(hand(winner), hand(loser)).endswith(reason)


def test_one_suited_card_makes_no_omaha_flush():
    assert hand_name(best_omaha_hand(cards_named("AsKdKh2c"), cards_named("QsJs7s4s9d"))) == "a pair of kings"


def test_a_low_needs_two_from_the_hand_and_three_from_the_board():
    board = cards_named("2c3d4h8sKd")
    assert best_omaha_low(cards_named("AsKhQdJc"), board) is None
    assert low_name(best_omaha_low(cards_named("As2hQdJc"), board)) == "8-4-3-2-A"
