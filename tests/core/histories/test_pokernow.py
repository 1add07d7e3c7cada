import csv
import io

import pytest

from core.poker.cards import cards_named
from tests.support.histories import POKERNOW, POKERNOW_ENTRIES, edited, pokernow, read


def log(*changes):
    return pokernow(edited("\n".join(POKERNOW_ENTRIES), *changes).splitlines())


def test_reads_hands_in_the_order_of_the_file():
    second, first = read(POKERNOW)
    assert (first.id, second.id) == ("aa11", "bb22")
    assert [(player.name, player.stack, player.net) for player in first.players] == [
        ("wren", 400, -52),
        ('k, "it"', 250.5, -12),
        ("moss", 1000, 64),
    ]
    assert (first.heading.small_blind, first.heading.big_blind, first.antes) == (10, 20, 6)
    assert first.boards == (cards_named("2c7dKs4hJd"),)


def test_a_short_big_blind_takes_the_level_from_the_rest_of_the_log():
    assert read(POKERNOW)[0].heading.big_blind == 20


def test_the_owner_is_whoever_once_showed_the_logs_own_cards():
    assert [hand.hero for hand in read(POKERNOW)] == [0, 0]


def test_an_owner_who_never_showed_has_to_be_named():
    text = log('"wren @ w1" shows a 10♠, 10♥.\n', "")
    assert [(hand.hero, hand.hero_cards) for hand in read(text)][1] == (None, cards_named("TsTh"))
    named = read(text, hero="WREN")[1]
    assert (named.hero, named.players[0].cards) == (0, cards_named("TsTh"))


def test_naming_another_player_does_not_hand_them_the_owners_cards():
    hand = read(POKERNOW, hero="moss")[1]
    assert (hand.hero, hand.hero_cards) == (2, ())


def test_four_cards_that_belong_to_nobody_are_not_holdem():
    _, skipped = read(log('"wren @ w1" shows a 10♠, 10♥.\n', "", "10♠, 10♥", "10♠, 10♥, 9♠, 9♥"))
    assert "4 cards, so it is not Hold'em" in skipped.reason


def test_a_players_name_is_never_taken_for_the_header():
    hands = read(POKERNOW.replace("moss", "re|entry|"))
    assert [hand.players[-1].name for hand in hands] == ["re|entry|"] * 2


def test_bare_entries_read_like_the_csv():
    pasted = read("\n".join(POKERNOW_ENTRIES))[::-1]
    assert [(hand.players, hand.actions) for hand in pasted] == [
        (h.players, h.actions) for h in read(POKERNOW)
    ]


@pytest.mark.parametrize("entry", ['"moss @ new9" calls 50', '"moss @ m1" raises to 50'])
def test_a_new_id_and_a_raise_that_only_calls_are_understood(entry):
    assert read(log('"moss @ m1" calls 50', entry)) == read(POKERNOW)


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("step", [1, -1])
def test_a_log_sorted_or_rearranged_in_a_spreadsheet_reads_the_same(delimiter, step):
    header, *rows = csv.reader(io.StringIO(POKERNOW))
    saved = io.StringIO()
    csv.writer(saved, delimiter=delimiter).writerows(row[::-1] for row in [header, *rows[::step]])
    assert read(saved.getvalue())[::step] == read(POKERNOW)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (("-- ending hand #1 --\n", ""), "cut off"),
        (("collected 116", "collected 110"), "116 went in, and 110 came out"),
        (("aa11)  (No Limit Texas Hold'em", "aa11)  (Pot Limit Omaha Hi"), "Omaha Hi"),
        (("(250.50)", "(lots)"), "stacks cannot be read"),
        ((POKERNOW_ENTRIES[1], ""), "start of the hand is missing"),
    ],
)
def test_a_bad_hand_is_skipped_with_its_reason(change, reason):
    hand, skipped = read(log(*change))
    assert hand.id == "bb22"
    assert reason in skipped.reason


def test_a_covering_shove_is_cut_to_the_other_stack_and_still_called_all_in():
    entries = [
        '-- starting hand #1  (No Limit Texas Hold\'em) (dealer: "wren @ w1") --',
        'Player stacks: #1 "wren @ w1" (900) | #2 "moss @ m1" (250)',
        '"wren @ w1" posts a small blind of 10',
        '"moss @ m1" posts a big blind of 20',
        '"wren @ w1" raises to 250 and go all in',
        '"moss @ m1" folds',
        'Uncalled bet of 230 returned to "wren @ w1"',
        '"wren @ w1" collected 40 from pot',
        "-- ending hand #1 --",
    ]
    (hand,) = read(pokernow(entries))
    assert [player.net for player in hand.players] == [20, -20]
    (skipped,) = read(edited(pokernow(entries), "(250)", "(300)"))
    assert "all-in with 650 still behind" in skipped.reason


def test_seven_deuce_payments_count_in_the_results():
    paid = [
        '"wren @ w1" paid 30 for the 7-2 bounty to "moss @ m1"',
        '"moss @ m1" collected 30 from the 7-2 bounty',
    ]
    hand, _ = read(pokernow([*POKERNOW_ENTRIES, *paid]))
    assert [player.net for player in hand.players] == [-40, 40]
