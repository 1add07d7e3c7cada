from random import Random

import pytest

from core.poker.cards import cards_named, combo_of
from core.poker.draws import read_draws
from core.poker.hand_kinds import HandKind, draw_kinds, hand_kinds


@pytest.mark.parametrize(
    ("hand", "board", "label"),
    [
        ("8h8c", "Ks8d3c", "set"),
        ("Ah9h", "Qh9d9c", "trips"),
        ("Kd8h", "Ks8d3c", "two pair"),
        ("Kd8h", "Ks8d3c3d", "two pair"),
        ("5d2h", "9s9d5c2d", "second pair"),
        ("AdAh", "Qh9d9c", "overpair"),
        ("Qd2d", "Qh9d9c", "top pair"),
        ("JdJh", "Ks8d3c", "second pair"),
        ("7d7h", "Ks8d3c", "weak pair"),
        ("3d3h", "KsKd5c5d", "air"),
        ("Ad2h", "KsKd5c5d2c", "ace-high"),
        ("2d2h", "KsKdKc", "full house"),
        ("AdQh", "KsKdKc", "ace-high"),
        ("8d7d", "9d6d5c", "straight"),
        ("8d7d", "9d6d2c", "combo draw"),
        ("Ah4h", "Kh8h3d", "flush draw"),
        ("Ah4h", "Kh8h3d9c9s", "ace-high"),
        ("JcTd", "Qs9h3c", "open-ender"),
        ("KcJd", "AsTh5d", "gutshot"),
        ("9c9d", "9s8d7c6h5d", "the board"),
        ("Tc2d", "9s8d7c6h5d", "straight"),
        ("2s2d", "AsKs9s7s5s", "the board"),
    ],
)
def test_a_hand_is_named_for_what_its_own_cards_add(hand, board, label):
    assert HandKind(hand_kinds(cards_named(board))[combo_of(*cards_named(hand))]).label == label


def test_draws_agree_with_the_reader_of_single_hands():
    random = Random(4)
    names = {"combo": "combo draw", "flush": "flush draw", "open-ended": "open-ender", None: "air"}
    for _ in range(40):
        deck = random.sample(range(52), 52)
        board, rest = deck[: random.choice((3, 4))], deck[4:]
        found = draw_kinds(board)
        for hand in zip(rest[::2], rest[1::2], strict=True):
            kind = read_draws(hand, board).kind
            assert HandKind(found[combo_of(*hand)]).label == names.get(kind, kind), (hand, board)
