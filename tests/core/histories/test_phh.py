import random
import warnings

import pokerkit
import pytest

from core.poker.cards import cards_named
from tests.support.histories import PHH, edited, read, read_one


def test_the_cards_award_the_pot_when_the_file_does_not():
    hand = read_one(PHH)
    assert (hand.id, hand.heading.small_blind, hand.heading.big_blind, hand.antes) == ("9005", 100, 200, 200)
    assert [(player.stack, player.net) for player in hand.players] == [
        (1500, 1900),
        (4000, -400),
        (2600, -1500),
    ]
    assert hand.order == (2, 0, 1)


def test_the_hero_is_named_or_is_the_only_one_dealt_known_cards():
    assert read_one(PHH).hero is None
    assert read_one(PHH, hero="moss").hero_cards == cards_named("QhQd")
    assert read_one(edited(PHH, "p3 QhQd", "p3 ????")).hero == 0


def test_the_part_of_an_ante_that_nobody_matches_goes_back():
    text = """variant = "NT"
        antes = [25, 25]
        blinds_or_straddles = [100, 200]
        starting_stacks = [3000, 20]
        actions = ["d dh p1 7h2d", "d dh p2 JcJd", "d db KhTh5s", "d db Qs", "d db 3c"]"""
    assert [player.net for player in read_one(text).players] == [-20, 20]


def test_seat_numbers_set_the_order():
    assert [player.name for player in read_one(PHH + "seats = [5, 6, 1]").players] == ["moss", "wren", "kit"]


def test_what_the_finishing_stacks_lack_is_rake():
    assert read_one(PHH + "finishing_stacks = [3350, 3600, 1100]").rake == 50


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (("hand = 9005", "finishing_stacks = [3500, 3600, 1100]"), "do not add up"),
        (("hand = 9005", "winnings = [0, 3400, 0]"), "without being in the hand"),
        (('"NT"', '"PO"'), "Omaha"),
        (("hand =", "hand" + ".a" * 3000 + " ="), "far longer"),
        (("9005", "0x" + "f" * 5000), "far longer"),
        (("4000", "inf"), "not a known amount"),
        (("[0, 200, 0]", "[0, 200]"), "2 entries for 3 players"),
        (('"d db 7c",', ""), "cut off"),
        (('"p2 f"', '"p2 f", "p1 f", "p3 f"'), "Every player folds"),
        (("p2 f", "p9 f"), "names no player"),
        (("QhQd", "????"), "neither the winnings nor the cards"),
        (("\n]", ""), "not valid TOML"),
    ],
)
def test_a_bad_table_is_skipped_and_the_next_is_read(change, reason):
    skipped, hand = read(f"[1]\n{edited(PHH, *change)}\n[2]\n{PHH}")
    assert reason in skipped.reason
    assert hand == read_one(PHH)


def played_by_pokerkit(rng):
    players = rng.randint(2, 6)
    ante = rng.choice([0, 60, {1: 120}])
    game = pokerkit.NoLimitTexasHoldem(tuple(pokerkit.Automation), ante == 60, ante, (60, 120), 120)
    state = game([60 * rng.randint(5, 40) for _ in range(players)], players)
    while state.status:
        roll = rng.random()
        if roll < 0.3 and state.can_complete_bet_or_raise_to():
            sizes = (
                state.min_completion_betting_or_raising_to_amount,
                state.max_completion_betting_or_raising_to_amount,
            )
            state.complete_bet_or_raise_to(rng.choice(sizes))
        elif roll < 0.5 and state.checking_or_calling_amount:
            state.fold()
        else:
            state.check_or_call()
    return pokerkit.HandHistory.from_game_state(game, state).dumps(), state


def test_results_agree_with_pokerkit_on_random_hands():
    random.seed(6)  # pokerkit shuffles with the global generator
    with warnings.catch_warnings(action="ignore"):
        for _ in range(80):
            text, state = played_by_pokerkit(random)
            hand = read_one(text)
            assert [player.stack for player in hand.players] == list(state.starting_stacks)
            assert [player.net for player in hand.players] == pytest.approx(state.payoffs, abs=2), text
