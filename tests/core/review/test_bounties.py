from dataclasses import replace

import pytest

from core.errors import UserError
from core.histories.tournament import BuyIn, Knockout
from core.poker.worth import worth_changes
from core.review.decisions import review_hand
from core.review.field import ReviewOptions, parse_field
from tests.support.histories import PHH, edited, read_one


def knockout(text=PHH, kind=Knockout.UNSTATED, buy_in=None, bounties=(0, 0, 0)):
    hand = read_one(text, "kit")
    players = tuple(player._replace(bounty=each) for player, each in zip(hand.players, bounties, strict=True))
    return replace(hand, heading=replace(hand.heading, knockout=kind, buy_in=buy_in), players=players)


def pricing(hand, **options):
    return parse_field(ReviewOptions(**options)).pricing(hand)


def pays(table):
    return [table.in_big_blinds(paid) for paid in table.knockouts]


@pytest.mark.parametrize("payouts", [None, "65/35"])
def test_a_hidden_bounty_is_a_quarter_of_an_average_stack_and_may_be_nothing_or_double(payouts):
    priced = pricing(knockout(), payouts=payouts)
    least, most = (each.table for each in priced.plausible)
    assert pays(priced.stakes.table) == pytest.approx([13.5 / 4] * 3)
    assert (pays(least), pays(most)) == ([], pytest.approx([13.5 / 2] * 3))
    assert "Correct it with `bounties`" in priced.notes[1]


def test_a_knockout_adds_what_it_is_said_to_pay_to_the_chips_won():
    table = pricing(knockout(), bounties="8bb").stakes.table
    gains = worth_changes(table, [[4100, 0, 4000]], [[0, 1, 2]]).big_blinds[0]
    assert gains == pytest.approx([7.5 + 8, -7.5, 0], abs=0.1)


@pytest.mark.parametrize(("typed", "big_blinds"), [("40%", 5.4), ("40% of a stack", 5.4), ("30 bb", 30)])
def test_the_members_word_replaces_the_assumption(typed, big_blinds):
    priced = pricing(knockout(), bounties=typed)
    assert (pays(priced.stakes.table), priced.plausible) == (pytest.approx([big_blinds] * 3), ())
    assert not pricing(knockout(), bounties="none").stakes.table.bounties


def test_listed_bounties_go_by_seat_and_are_not_forced_on_another_table():
    table = pricing(knockout(), payouts="$100 $50", bounties="$1 $2 $3").stakes.table
    assert dict(zip(table.stacks, table.bounties, strict=True)) == {1500: 1, 4000: 2, 2600: 3}
    assert "another number of seats" in pricing(knockout(), bounties="$1 $2").notes[1]


@pytest.mark.parametrize("typed", ["lots", "900%", "1bb 2bb 3bb", "$1 " * 11, "-5", "$5 €5"])
def test_unusable_bounties_are_refused(typed):
    with pytest.raises(UserError, match="8bb"):
        parse_field(ReviewOptions(bounties=typed))


def test_as_a_knockout_begins_a_bounty_of_half_the_buy_in_is_half_a_stack_and_half_of_that_is_paid():
    buy_in = BuyIn(50, 50, 9)
    progressive = pricing(knockout(kind=Knockout.PROGRESSIVE, buy_in=buy_in, bounties=(50, 50, 50)))
    plain = pricing(knockout(kind=Knockout.PLAIN, buy_in=buy_in))
    assert pays(progressive.stakes.table) == pytest.approx([13.5 / 4] * 3)
    assert pays(plain.stakes.table) == pytest.approx([13.5 / 2] * 3)


def test_shown_bounties_and_prizes_in_money_leave_nothing_to_estimate():
    priced = pricing(knockout(kind=Knockout.PROGRESSIVE, bounties=(5, 20, 10)), payouts="$100 $50")
    assert (priced.stakes.table.knockouts, priced.plausible) == ((5, 2.5, 10), ())


def test_no_error_is_claimed_that_a_plausible_bounty_would_overturn():
    def folding(cards, **options):
        text = edited(PHH, "p2 ????", f"p2 {cards}")
        text = text[: text.index('"p1 cc')] + '"p1 f", "p2 f"' + text[text.index("\n]") :]
        return review_hand(knockout(text), parse_field(ReviewOptions(**options))).decisions[0].verdict

    assert folding("Js9s", bounties="25%").is_error
    assert folding("AhAd").lost == folding("AhAd", bounties="none").lost
    assert (folding("Js9s").is_error, folding("Js9s").confidence) == (False, "low")
    assert (folding("AhAd").is_error, folding("AhAd").confidence) == (True, "medium")
