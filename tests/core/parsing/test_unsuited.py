import pytest

from core.errors import UserError
from core.parsing.unsuited import read_board, read_hand, read_hand_and_board
from core.poker.cards import card_names, cards_named, show_cards


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("K72r", "Ks7h2d"),
        ("K-7-2 rainbow", "Ks7h2d"),
        ("K72", "Ks7h2d"),
        ("T96 two-tone", "Ts9s6h"),
        ("10 9 6 2-tone", "Ts9s6h"),
        ("T96tt", "Ts9s6h"),
        ("KK7 two tone", "KsKh7s"),
        ("J94 monotone", "Js9s4s"),
        ("J94hh", "Jh9h4s"),
        ("J94ddd", "Jd9d4d"),
        ("Jh9h4x", "Jh9h4s"),
        ("K72r Qd", "Ks7h2cQd"),
        ("K72r 5 5", "Ks7h2d5s5c"),
    ],
)
def test_a_board_gets_suits_that_fit_and_says_which(text, cards):
    board = read_board(text)
    assert board.value == cards_named(cards)
    assert show_cards(board.value) in board.notes[0]


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("K5o", "Ks5h"),
        ("87s", "8s7s"),
        ("87 suited", "8s7s"),
        ("AhKx", "AhKs"),
        ("77", "7s7h"),
        ("AKdd", "AdKd"),
    ],
)
def test_a_hand_gets_suits_that_fit(text, cards):
    assert read_hand(text).value == cards_named(cards)


def test_cards_with_suits_need_no_note():
    assert read_hand_and_board("As Kd", "2c3c4c").notes == read_board(None).notes == ()


def test_open_suits_avoid_the_named_cards_and_invent_no_flush_draw():
    assert card_names(read_hand_and_board("87s", "Ts9s6h").value[0]) == ("8d", "7d")
    _, board = read_hand_and_board("KsQs", "K72 two-tone").value
    assert not [name for name in card_names(board) if name.endswith("s")]


@pytest.mark.parametrize(
    ("hand", "board", "cause"),
    [
        ("AA", "KK7 monotone", "No suits fit `KK7 monotone`"),
        ("AAs", "K72r", "No suits fit `AAs`"),
        ("KK", "KKK", "No suits fit `KK`"),
        ("AA", "Kh7h2d rainbow", "No suits fit"),
        ("AA", "K72 wet", "can't read"),
        ("AA", "K72r 3 4 5", "can't read"),
        ("AKs+", "K72r", "can't read"),
        ("KsQx", "Ks7h2d", "twice"),
    ],
)
def test_impossible_suits_are_refused(hand, board, cause):
    with pytest.raises(UserError, match=cause):
        read_hand_and_board(hand, board)
