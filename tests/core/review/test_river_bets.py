import pytest

from core.review.river_bets import by_opponent, river_bets
from tests.support.histories import POKERNOW, STARS_CASH, STARS_TOURNAMENT, edited, read, read_one


def test_every_river_bet_is_recorded_once_whether_or_not_it_was_shown():
    hands = read(STARS_CASH + STARS_TOURNAMENT + STARS_CASH) + read(POKERNOW)
    (mucked,), (unseen,) = by_opponent(river_bets(hands))
    assert (mucked.id, mucked.cards, mucked.seen) == ("PokerStars-9002", ("As", "9c"), "mucked")
    assert (
        mucked.context
        == "PokerStars cash, 0.25/0.5; BB v BTN; 98bb deep; 9d 6d 2c Ks 5h; bet 5 into 7.25 (69%)"
    )
    assert (unseen.amount, unseen.pot, unseen.cards, unseen.seen) == (80, 116, (), None)
    assert [(bet.site, bet.bettor) for bet in (mucked, unseen)] == [
        ("PokerStars", "moss"),
        ("PokerNow", "moss"),
    ]


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        (edited(STARS_CASH, "moss: mucks hand", "moss: shows [As 9c]"), "called"),
        (edited(POKERNOW, '"""wren @ w1"" shows a 10♠, 10♥."', '"""moss @ m1"" shows a 9♠, 8♠."'), "shown"),
    ],
)
def test_a_record_says_how_the_cards_were_seen(text, seen):
    assert [bet.seen for bet in river_bets(read(text))] == [seen]


def test_a_bet_and_a_raise_on_one_river_are_two_records():
    war = "wren: raises €5 to €10\nmoss: raises €10 to €20\nwren: calls €10"
    hand = read_one(edited(STARS_CASH, "wren: calls €5", war, "16.45", "46.45", "17.25", "47.25"))
    assert [(bet.id, bet.is_raise) for bet in river_bets([hand])] == [
        ("PokerStars-9002", False),
        ("PokerStars-9002-2", True),
    ]
