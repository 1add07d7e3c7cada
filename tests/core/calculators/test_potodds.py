import pytest

from core.calculators.potodds import calculate
from core.errors import UserError
from core.messages.layout import terminal_text
from tests.support.reports import check_fits


def test_the_price_alone():
    report = calculate(pot="100", bet="70")
    assert (report.data["required_equity"], report.data["minimum_defence"]) == (70 / 240, 100 / 170)
    assert "next_card" not in report.data
    assert "29.2%" in report.lines[0]


@pytest.mark.parametrize(
    "bet",
    ["60", "$60", "50%", "1/2", "1/2 pot", "half pot", "0.5x pot", ".5 pot", "50.0000%", "50% of the pot"],
)
def test_a_bet_may_be_a_share_of_the_pot(bet):
    assert calculate(pot="120", bet=bet).data["bet"] == 60


def test_outs_are_counted_from_the_hand_and_board_together():
    data = calculate(pot="120", bet="80", hand="8d7d", board="9d6d2c").data
    assert (data["outs"], data["next_card"]) == (15, 15 / 47)
    assert data["by_river"] == pytest.approx(0.5412, abs=5e-5)


def test_a_made_straight_is_not_called_a_combo_draw():
    text = terminal_text(calculate(pot="120", bet="80", hand="8d7d", board="9d6d5c"))
    assert "made hand (straight)" in text
    assert "open-ended" not in text
    assert "loses" not in text


def test_a_board_of_four_cards_is_the_turn():
    data = calculate(pot="100", bet="60", hand="Ah4h", board="Kh8h3d9c").data
    assert data["next_card"] == pytest.approx(9 / 46) == data["by_river"]


@pytest.mark.parametrize(("stack", "words"), [("400", "would cover it"), ("100", "not enough")])
def test_with_money_behind_only_the_next_card_is_priced(stack, words):
    report = calculate(pot="100", bet="60", outs=9, street="flop", stack=stack)
    assert report.data["implied_odds_needed"] == pytest.approx(60 * 38 / 9 - 160)
    assert words in terminal_text(report)


def test_an_all_in_call_buys_both_cards():
    assert "The price is right" in calculate(pot="100", bet="60", outs=9, stack="60").lines[1]


def test_a_short_stack_pays_only_for_what_it_can_match():
    assert calculate(pot="100", bet="500", stack="50").data["required_equity"] == 0.25


@pytest.mark.parametrize(
    "options",
    [
        {"pot": "1e15", "bet": "1e-9", "outs": 47},
        {"pot": "0", "bet": "1e15", "outs": 1, "stack": "1e15"},
        {"pot": "10bb", "bet": "5", "outs": 0},
        {"pot": "100", "bet": "pot", "hand": "AsAh", "board": "Kd8c3h"},
        {"pot": "100", "bet": "50", "hand": "AsKs", "board": "Qs8s3h2d2c"},
    ],
)
def test_unusual_spots_fit(options):
    check_fits(calculate(**options))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"bet": "0"}, "nothing to call"),
        ({"pot": "-5"}, "The pot cannot be negative"),
        ({"bet": "lots"}, "`lots`.* the bet"),
        ({"pot": "1500", "bet": "3bb"}, "big blinds"),
        ({"outs": 48}, "0 to 47"),
        ({"outs": -1}, "0 to 47"),
        ({"outs": 9, "street": "river"}, "flop"),
        ({"street": "fifth"}, "`fifth`"),
        ({"hand": "8d7d"}, "board"),
        ({"board": "9d6d2c"}, "hand"),
        ({"hand": "8d7d", "board": "8d6d2c"}, "twice"),
        ({"hand": "8d7d", "board": "9d6d2c", "street": "turn"}, "is the flop"),
    ],
)
def test_bad_options_are_refused_with_the_cause(options, cause):
    with pytest.raises(UserError, match=cause):
        calculate(**{"pot": "100", "bet": "50"} | options)


def test_a_share_of_the_pot_may_have_a_decimal_comma():
    assert calculate(pot="200", bet="62,5%").data["bet"] == 125


@pytest.mark.parametrize("outs", [None, 9])
def test_a_made_hand_gets_no_verdict_from_its_draw_alone(outs):
    report = calculate(pot="100", bet="70", hand="AsAh", board="Ks7s2s", outs=outs)
    assert "loses" not in terminal_text(report)
    assert report.buttons[0].form == ("against",)


def test_against_a_hand_the_call_is_priced_by_its_equity():
    """Eight spades and two aces win. The 7 of spades fills up the set."""
    report = calculate(pot="$100", bet="$70", stack="70", hand="AsAh", board="Ks9s2s7d", against="KhKd")
    wins = 8 + 2
    assert report.data["equity"] == pytest.approx(wins / 44)
    assert report.data["ev"] == pytest.approx(wins / 44 * 240 - 70)
    assert report.lines[0] == "**Calling $70 loses $15.45** on average."


def test_with_money_behind_the_verdict_says_what_it_assumes():
    report = calculate(pot="100", bet="70", hand="AsAh", board="K72ss", against="KK, 77, AK")
    check_fits(report)
    assert "gains" in report.lines[0]
    assert "if no more money goes in" in report.lines[0]
