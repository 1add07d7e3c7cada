import pytest

from core.errors import UserError
from core.parsing.cards import parse_board, parse_cards, parse_hand, split_players
from core.poker.cards import cards_named, show_cards


@pytest.mark.parametrize(
    "typed",
    [
        *("AsKd", "as kd", "AS KD", "A♠K♦", "A♠\ufe0fK♦\ufe0f", "A♤ K♢", "[As Kd]", "As, Kd", ":As::Kd:"),
        *("Аs Кd", "As-Kd", "<:As:1234><:Kd:5678>", "A:spades: K:diamonds:", "ＡｓＫｄ", "As\u00a0Kd\n"),
    ],
)
def test_every_form_of_a_hand_reads_alike(typed):
    assert parse_hand(typed) == cards_named("AsKd")


@pytest.mark.parametrize(
    ("typed", "cards"), [("4hqd", "4hQd"), ("10d", "Td"), ("10c-10s", "TcTs"), ("7с", "7c"), ("2♡3♧", "2h3c")]
)
def test_tens_look_alikes_and_outline_suits_are_read(typed, cards):
    assert parse_cards(typed) == cards_named(cards)


def test_our_own_messages_can_be_pasted_back():
    assert parse_cards(show_cards(range(52))) == tuple(range(52))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("As Kx 2d", "`Kx`"),
        ("As 1d 2d", "`1d`"),
        ("AsKdQ", "`AsKdQ`"),
        ("As 2d as", "appears twice"),
        ("As", "has 1"),
        ("AsKd", "has 2"),
        ("2s3s4s5s6s7s", "has 6"),
        ("x" * 20000, "too long"),
    ],
    ids=lambda value: value[:15],
)
def test_a_bad_board_is_refused_with_its_cause(typed, cause):
    with pytest.raises(UserError, match=cause):
        parse_board(typed)


def test_a_hand_of_the_wrong_size_is_refused():
    with pytest.raises(UserError, match="has 4 cards"):
        parse_hand("AsKd", 4)


@pytest.mark.parametrize("word", [" vs ", " VS ", " v ", " vs. ", " versus ", "vs", "\nvs\n"])
def test_players_are_split_at_any_spelling_of_versus(word):
    assert split_players(f"AsKs{word}QQ+") == ["AsKs", "QQ+"]


def test_a_missing_player_is_not_skipped():
    with pytest.raises(UserError, match="missing"):
        split_players("AA vs vs KK")
