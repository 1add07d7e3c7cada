import pytest

from core.errors import UserError
from core.parsing.payouts import parse_payouts
from core.parsing.table import read_table


@pytest.mark.parametrize("entrants", [*range(2, 120), 200, 1000, 13_333, 100_000])
def test_any_field_gets_a_falling_ladder_that_adds_up(entrants):
    prizes = parse_payouts(f"mtt-{entrants}").prizes
    assert sum(prizes) == pytest.approx(100)
    assert list(prizes) == sorted(prizes, reverse=True)
    assert prizes[-1] >= 100 / entrants
    assert entrants < 27 or 0.12 <= len(prizes) / entrants <= 0.17


def test_a_satellite_pays_equal_seats():
    assert parse_payouts("10 Seats").prizes == (1,) * 10
    assert parse_payouts("2 tickets worth $530 each").prizes == (530, 530)


def test_bounties_turn_with_a_pasted_hand():
    hand = "Hand #1\nSeat 1: a (100)\nSeat 2: b (200)\nSeat 3: c (300)\na: posts big blind 10"
    table = read_table(hand, "5/10", bounties="1 2 3").table
    assert (table.stacks, table.bounties) == ((200, 300, 100), (2, 3, 1))


@pytest.mark.parametrize(
    ("options", "prizes", "bounties", "note"),
    [
        ({"bounties": "$50"}, 150, 150, "prizes left equal the $150"),
        ({"bounties": "$50", "payouts": "sng"}, 150, 150, "prizes left equal the $150"),
        ({"bounties": "10 20 30", "payouts": "sng"}, 100, 60, "as percentages of the prize pool"),
        ({"bounties": "10 20 30", "payouts": "$500", "left": "10"}, 500, 200, "bounties average $20"),
    ],
)
def test_what_is_assumed_about_the_money_is_said(options, prizes, bounties, note):
    read = read_table("10 20 30", **options)
    assert (read.table.prize_money, read.table.bounty_money) == pytest.approx((prizes, bounties))
    assert note in " ".join(read.notes)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"bounties": "5 5"}, "2 bounties for 3 stacks"),
        ({"bounties": "5 5 lots"}, "`lots`"),
        ({"bounties": "5 -5 5"}, "negative"),
        ({"bounties": "€5", "payouts": "$50"}, "one currency"),
        ({"bounties": "5", "payouts": "2 seats"}, "worth"),
        ({"bounties": "5", "knockout": "mystery"}, "`mystery`"),
        ({"left": "2"}, "from the 3 in `stacks`"),
        ({"left": "2001"}, "limit of 2,000"),
        ({"left": "10", "average": "5"}, "same unit"),
        ({"left": "10", "others": "5"}, "not both"),
        ({"average": "20"}, "needs `left`"),
        ({"payouts": "mtt-1"}, "from 2"),
        ({"payouts": "0 seats"}, "from 1"),
    ],
)
def test_bad_options_are_refused_with_the_cause(options, cause):
    with pytest.raises(UserError, match=cause):
        read_table("10 20 30", **options)


@pytest.mark.parametrize(("left", "warned"), [("150", False), ("155", True), ("400", False)])
def test_equal_stacks_come_with_a_warning_on_the_bubble(left, warned):
    notes = read_table("10 20 30", payouts="mtt-1000", left=left).notes
    assert ("near the money" in " ".join(notes)) == warned
