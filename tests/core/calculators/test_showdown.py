import json
import pickle
import random

import pytest

from core.calculators.showdown import calculate
from core.errors import UserError
from core.poker.cards import DECK, card_names
from tests.support.reports import check_fits

BOARD = "2c 7d 9h Js 3s"


def test_the_reply_names_the_kicker_and_the_five_cards():
    report = calculate(hands="AsKd vs AhQc", board="Ad 9s 7h 4c 2d")
    assert report.data["shares"] == [1, 0]
    assert "winnings" not in report.data
    assert sorted(report.data["hands"][0]["best_five"]) == ["7h", "9s", "Ad", "As", "Kd"]
    assert report.lines[0].startswith("**Player 1 wins the pot**")
    assert report.lines[0].endswith("the kicker decides: king beats queen.")


def test_side_pots_folded_chips_and_an_uncalled_bet_add_up_to_the_bets():
    report = calculate(hands="AsAd vs KhKc vs QsQd vs fold", board=BOARD, bets="1k 3k 5k 500")
    assert report.data["winnings"] == [3500, 4000, 2000, 0]
    assert report.data["returned"] == [0, 0, 2000, 0]
    assert report.data["shares"] == pytest.approx([3500 / 9500, 4000 / 9500, 2000 / 9500, 0])
    assert [(pot["amount"], pot["high"]) for pot in report.data["pots"]] == [(3500, [0]), (4000, [1])]
    assert "Player 3 takes back 2,000 that nobody called." in report.lines
    assert json.loads(json.dumps(report.data)) == report.data
    assert pickle.loads(pickle.dumps(report)) == report


@pytest.mark.parametrize(
    ("game", "hands", "board", "shares"),
    [
        ("Hold'em", "2c3d vs 4h2d", "AsKsQsJsTs", [0.5, 0.5]),
        ("PLO", "AsKdKh2c vs 3s2s8d8h", "QsJs7s4s9d", [0, 1]),
        ("omaha8", "As2sKdKh vs Ad2dQcJc", "3c5d8sKcTh", [0.75, 0.25]),
        ("Omaha Hi-Lo", "As2sKdKh vs Ad2dQcJc", "3c9d8sKc9h", [1, 0]),
        ("stud", "AsKsQsJs9d2c2h vs 3c3d3h8s8d4c5c", None, [0, 1]),
        ("five-card draw", "As2d3h4c5d vs 2s3d4h5c6d", None, [0, 1]),
    ],
)
def test_each_game_has_its_own_rules(game, hands, board, shares):
    assert calculate(hands=hands, board=board, game=game).data["shares"] == shares


def test_a_pot_that_does_not_divide_is_split_exactly_and_the_table_rule_is_given():
    report = calculate(hands="AsKd vs AhKc vs fold", board=BOARD, bets="10 10 5")
    assert report.data["winnings"] == [12.5, 12.5, 0]
    assert "odd chip" in report.footer
    assert not calculate(hands="AsKd vs AhKc", board=BOARD, bets="10 10").footer


def test_decimal_bets_leave_no_rounding_dust():
    report = calculate(hands="AsAd vs KhKc vs QsQd", board=BOARD, bets="0.1 0.3 0.3")
    assert report.data["winnings"] == [0.3, 0.4, 0]


def test_names_stay_text():
    report = calculate(hands="AsAd vs KhKc", board=BOARD, bets="@everyone: 100, **bob**: 100")
    hands = "\n".join(report.sections[0].lines)
    assert "@everyone" not in hands
    assert r"\*\*bob\*\*" in hands


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"hands": ""}, "at least two hands"),
        ({"hands": "AsKs vs fold"}, "at least two hands"),
        ({"hands": "AsKs vs"}, "A hand is missing"),
        ({"hands": "AsKs vs QQ+, JJ"}, "`QQ`"),
        ({"hands": "AsKs vs Qh"}, "`Qh` has 1"),
        ({"hands": "AsKs vs AsQd"}, "appears twice"),
        ({"hands": "AsKs vs 2cQd"}, "appears twice"),
        ({"hands": " vs ".join(["AsKs"] * 11)}, "10 at most"),
        ({"hands": "AsKsQdJd vs 5c5d6c6d"}, "set the game to `omaha`"),
        ({"board": None}, "there is no board"),
        ({"board": "2c 7d 9h"}, "has 3 cards"),
        ({"board": "2c 7d 9h Js 3s 4s"}, "has 6 cards"),
        ({"game": "razz"}, "holdem, omaha, omaha8, stud, draw"),
        ({"game": "draw", "hands": "AsKsQsTs9s vs AdKdQdJd8d"}, "has no board"),
        ({"bets": "100 200 300"}, "2 hands but 3 bets"),
        ({"bets": "100 -200"}, "negative"),
        ({"bets": "100 0"}, "Player 2 put in nothing"),
        ({"bets": "10bb 500"}, "one unit"),
        ({"hands": "AsKs vs QhQd vs fold", "bets": "100 100 500"}, "Player 3 folded"),
    ],
)
def test_bad_input_is_refused_with_its_cause(options, cause):
    with pytest.raises(UserError) as refusal:
        calculate(**{"hands": "AsKs vs QhQd", "board": BOARD, **options})
    assert cause in str(refusal.value)


@pytest.mark.parametrize("seed", range(6))
def test_ten_hi_lo_hands_with_nine_pots_fit_one_embed(seed):
    board = ["2c", "4d", "6h", "7s", "7d"]
    deck = [card for card in card_names(DECK) if card not in board]
    random.Random(seed).shuffle(deck)
    report = calculate(
        hands=" vs ".join("".join(deck[start : start + 4]) for start in range(0, 40, 4)),
        board="".join(board),
        game="omaha8",
        bets=", ".join(
            f"a{'_*' * 20}{name}: {1_000_001 * (seat + 1)}" for seat, name in enumerate("bcdefghijk")
        ),
    )
    check_fits(report)
    assert len(report.data["pots"]) == 9
    assert len(report.picture.alt) <= 1024


def test_names_and_currency_are_kept_in_the_verdict_the_table_and_the_picture():
    report = calculate(
        hands="Christopher AA vs Christina: KhKc vs <@1~Bo> 8d7d", board="K72r 9 J", bets="$100 $300.50 $500"
    )
    check_fits(report)
    assert report.lines == ("**Christina wins $701**.", "Bo takes back $199.50 that nobody called.")
    assert [row[0] for row in report.table.rows] == report.data["names"] == ["Christopher", "Christina", "Bo"]
    assert "Christina" in report.picture.alt
    assert report.sections[-1].lines[0].startswith("Read `K72r 9 J` as K")


def test_names_may_come_with_the_bets():
    report = calculate(hands="AsAd vs KhKc", board="2c7d9hJs3s", bets="ann €10, bob €10")
    assert report.lines[0].startswith("**ann wins the pot of €20**")
