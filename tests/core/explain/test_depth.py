"""The advice for each depth, and two errors of study material, against the preflop solver."""

import pytest

from core.calculators import mratio, preflop
from core.explain.preflop.depth import advice_at
from core.parsing.table import read_table

ANTE = "0.5/1, BB ante 1"


def solved(depth, **options):
    return preflop.calculate(stacks=f"{depth}x8", blinds=ANTE, **options).data


@pytest.mark.parametrize("seat", ["UTG", "CO", "BTN"])
def test_the_shortest_stacks_mostly_shove_or_fold(seat):
    assert "all-in or fold" in advice_at(10)
    frequencies = solved(10, seat=seat)["frequencies"]
    assert frequencies["all_in"] > frequencies["raise"]


def test_around_fifteen_big_blinds_late_seats_shove_more():
    assert "shove more from late seats" in advice_at(15)
    early, late = (solved(15, seat=seat)["frequencies"] for seat in ("UTG", "BTN"))
    assert late["all_in"] > early["all_in"] + 0.05
    assert min(early["raise"], late["raise"]) > 0.05


def test_around_twenty_big_blinds_opens_are_small_and_3_bets_all_in():
    assert "open small, and go all-in over" in advice_at(20)
    opening = solved(20, seat="CO")["frequencies"]
    facing = solved(20, action="CO raises", seat="SB")["frequencies"]
    assert opening["raise"] > 2 * opening["all_in"]
    assert facing["all_in"] > facing["raise"]


@pytest.mark.parametrize("depth", [25, 30, 40, 50])
def test_the_button_opens_about_half_of_hands_and_suited_connectors_in_the_yellow_zone(depth):
    report = mratio.calculate(stack=f"{depth}bb", blinds=ANTE, players=8)
    assert report.data["zone"] == "yellow"
    assert "Drop" not in report.lines[1]
    answer = solved(depth, seat="BTN", hand="76s")
    assert 0.42 < 1 - answer["frequencies"]["fold"] < 0.58
    assert answer["best"] != "fold"


def test_a_starting_bounty_is_worth_half_of_a_starting_stack():
    table = read_table("100x6", payouts="$300", bounties="$50", knockout="plain").table
    assert table.in_big_blinds(table.knockouts[0]) == pytest.approx(50)
