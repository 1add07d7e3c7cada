import pytest

from core.calculators.equity import calculate
from core.errors import UserError
from core.messages.layout import terminal_text
from core.poker.cards import CLASS_NAMES
from tests.support.reports import check_fits


def test_a_preflop_match_up_gives_equity_wins_and_ties():
    report = calculate(hands="A♠K♠ vs qh qd")
    assert report.data["hands"] == ["AsKs", "QhQd"]
    assert report.data["wins"] == pytest.approx([787966 / 1712304, 917606 / 1712304])
    assert report.data["ties"] == pytest.approx([6732 / 1712304] * 2)
    assert report.data["exact"] is True
    assert "error" not in report.data
    assert "**46.2%**" in report.lines[0]
    assert report.picture is None


def test_a_flop_names_the_draws_and_pictures_the_turn():
    report = calculate(hands="8d7d vs AsAh", board="9d 6d 2c")
    assert "a flush draw and an open-ended straight draw" in terminal_text(report)
    assert len(report.data["next_cards"]) == 45
    assert report.data["next_cards"]["Ts"] == [1, 0]
    assert "turn card" in report.picture.alt
    check_fits(report)


def test_a_quartered_low_is_a_split():
    report = calculate(hands="As2sKhKd vs Ad2dQcJc", board="4h7c8sKc9d", game="omaha8")
    assert (report.data["equities"], report.data["wins"], report.data["ties"]) == (
        [0.75, 0.25],
        [0, 0],
        [1, 1],
    )
    assert report.table.header[2:] == ("Scoop", "Split")


def test_ten_ragged_ranges_are_sampled_with_the_error_shown_and_fit_a_message():
    ranges = [", ".join(CLASS_NAMES[seat % 3 :: 3]) + ", 76s+:0.123456, Ax:0.5, 3%" for seat in range(10)]
    report = calculate(hands=" vs ".join(ranges), board="Js7s2d", dead="3c 4c 5c")
    assert report.data["exact"] is False
    assert 0 < report.data["error"] < 0.01
    assert "±" in report.footer
    check_fits(report)


def test_ten_omaha_hands_fit_a_message():
    cards = [rank + suit for suit in "cdhs" for rank in "23456789TJQKA"]
    hands = " vs ".join("".join(cards[seat:40:10]) for seat in range(10))
    report = calculate(hands=hands, board="4s5s8s", game="omaha8")
    assert sum(report.data["equities"]) == pytest.approx(1)
    check_fits(report)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"hands": "AsKs"}, "2 to 10 players"),
        ({"hands": ""}, "missing"),
        ({"hands": "AsKs vs AsQd"}, "twice"),
        ({"hands": "AsKs vs QQ", "board": "As7s2d"}, "twice"),
        ({"hands": "AsKs vs QQ", "board": "Js7s2d", "dead": "2d"}, "twice"),
        ({"hands": "AsKs vs QQ", "board": "Js7s"}, "3, 4 or 5"),
        ({"hands": "AsKs vs QQ", "board": "QsQhQd"}, "no hand left"),
        ({"hands": "AsAhKsKh vs JdTd9c8c"}, "omaha"),
        ({"hands": "As Ah Ks Kh vs Jd Td 9c 8c"}, "omaha"),
        ({"hands": "AsKs vs QhQd", "game": "omaha"}, "4 cards"),
        ({"hands": "AsKs vs QhQd", "game": "stud"}, "`stud`"),
    ],
)
def test_bad_input_is_refused_with_its_cause(options, cause):
    with pytest.raises(UserError, match=cause):
        calculate(**options)


def test_players_may_have_names_and_the_board_no_suits():
    report = calculate(hands="Ann: AsKs vs Bob QQ", board="K72r")
    assert report.data["names"] == ["Ann", "Bob"]
    assert report.data["board"] == ["Kh", "7d", "2c"]
    assert report.sections[-1].lines[0].startswith("Read `K72r` as")
