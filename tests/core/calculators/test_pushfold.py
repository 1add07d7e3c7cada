import json
import pickle
import re

import pytest
from typer.testing import CliRunner

from bot.cli import app
from core.calculators.pushfold import calculate
from core.errors import UserError
from core.messages.layout import terminal_text
from tests.support.reports import check_fits

BUBBLE = {"stacks": "5000 3000 3000 1000", "blinds": "150/300/25", "payouts": "sng"}


def test_the_command_prints_the_promised_json():
    data = json.loads(CliRunner().invoke(app, ["pushfold", "--stacks", "10 10 10", "--json"]).stdout)
    assert data["shove"] == [pytest.approx(0.327, abs=0.015), pytest.approx(0.583, abs=0.005), None]
    assert data["call"] == [
        [None, pytest.approx(0.181, abs=0.015), pytest.approx(0.243, abs=0.015)],
        [None, None, pytest.approx(0.374, abs=0.005)],
        [None, None, None],
    ]
    assert 0 <= data["exploitability"] < 0.001


@pytest.mark.parametrize("stacks", ["4k 4,000", "10bb 10 BB", "10 10bb", "4000 10bb", "4000x2"])
def test_chips_and_big_blinds_give_the_same_ranges(stacks):
    assert calculate(stacks=stacks, blinds="200/400").data["shove"][0] == pytest.approx(0.583, abs=0.005)


def test_a_hand_gets_its_answer_first_and_then_its_reasons():
    report = calculate(**BUBBLE, hand="AhKd", seat="BTN", against="CO")
    assert report.lines[0].startswith("**Fold AKo.**")
    assert "wins chips but loses money" in terminal_text(report)
    assert "AKo is marked" in str(report.picture)
    assert report.data["hand"]["ev_prize"] < 0 < report.data["hand"]["chip_ev_bb"]


def test_a_shove_lists_who_calls_with_what():
    why = calculate(**BUBBLE, hand="K9o").sections[0].table
    assert why.header == ("Seat", "Range", "Calls", "Equity", "Risk")
    assert [row[0] for row in why.rows] == ["BTN", "SB", "BB"]


def test_every_menu_choice_leads_to_the_range_that_it_names():
    options = {**BUBBLE, "seat": "BTN", "against": "CO"}
    menu = calculate(**options).menu
    assert len(menu) == 3 + 3 + 2
    for choice in menu:
        report = calculate(**options | dict(choice.changes))
        assert [each.label for each in report.menu if each.selected] == [choice.label]


def test_a_tight_big_blind_is_shoved_on_with_any_two():
    report = calculate(stacks="10 10", lock="the big blind calls 15%", hand="72o")
    assert report.data["shove"][0] == pytest.approx(1)
    assert report.data["call"][0][1] == pytest.approx(0.15, abs=0.005)
    assert "Fixed: BB calls 15.1%" in terminal_text(report)


@pytest.mark.parametrize(
    ("options", "title"),
    [
        ({"stacks": "ann 10, hero 8, bob 9"}, "hero (SB) shoves"),
        ({"stacks": "10 8 9", "seat": "BB"}, "BB calls SB"),
        ({"stacks": "10 8 9", "against": "BTN"}, "BB calls BTN"),
        ({"stacks": "10 8 9", "against": "SB and BTN"}, "BB overcalls BTN and SB"),
        ({"stacks": "10 8 9", "against": "BTN AND SB,"}, "BB overcalls BTN and SB"),
        ({"stacks": "0.1 8 9", "blinds": "0.5/1 ante 0.2"}, "SB calls BTN"),
    ],
)
def test_the_range_shown_by_default_is_heros(options, title):
    assert calculate(**options).title == f"Push/fold: {title}"


@pytest.mark.parametrize(
    ("options", "remark"),
    [
        ({"stacks": "5000 3000"}, "check blinds"),
        ({"stacks": "10 0.4", "hand": "72o"}, "no decision"),
        ({"stacks": "10 10", "others": "5 5"}, "other tables change nothing"),
        ({"stacks": "10 10", "payouts": "50/30/20"}, "already paid"),
    ],
)
def test_what_would_surprise_is_said(options, remark):
    assert remark in terminal_text(calculate(**options))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"stacks": "10x11"}, "2 to 10 stacks"),
        ({"stacks": "10 0 10"}, "above zero"),
        ({"stacks": "10 10", "payouts": "sng", "others": "10x1999"}, "limit of 2,000"),
        ({"stacks": "10 10", "payouts": "50/50"}, "same prize"),
        ({"stacks": "2m 3m"}, "give the blinds"),
        ({"stacks": "10 12", "blinds": "200/400"}, "12bb"),
        ({"stacks": "0.1 0.1 9 9", "blinds": "0.5/1 ante 0.2"}, "all-in just by posting"),
        ({"stacks": "10 10", "hand": "AK"}, "more than one hand"),
        ({"stacks": "10 10", "hand": "AsAs"}, "twice"),
        ({"stacks": "10 10 10", "seat": "BTN", "against": "SB"}, "does not act after"),
        ({"stacks": "10x4", "against": "CO, BTN, SB"}, "three all-in"),
    ],
)
def test_bad_input_is_refused_with_its_cause(options, cause):
    with pytest.raises(UserError, match=cause):
        calculate(**options)


def test_the_largest_table_fits_one_message():
    report = calculate(
        stacks=", ".join(
            f"@everyone_`{letter * 20}`: {9 + i},123,456" for i, letter in enumerate("abcdefghij")
        ),
        blinds="500k/1m BBA",
        payouts=" ".join(str(prize * 1001) for prize in range(4000, 3800, -1)),
        others="12345678x200",
        hand="A5s",
        seat="2",
        against="1",
        lock="everyone overcalls 5%; BB calls 22+, A2s+",
    )
    check_fits(report)
    assert len(report.menu) == 25
    assert report.data["exploitability"] < 0.01
    assert pickle.loads(pickle.dumps(report)) == report


def test_a_seat_that_cannot_fold_plays_exactly_every_hand():
    assert calculate(stacks="10 0.3").data["call"][0][1] == 1


def test_a_stack_that_would_swamp_the_arithmetic_is_refused():
    assert calculate(stacks="1e9 10").data["shove"][0] == pytest.approx(0.583, abs=0.005)
    with pytest.raises(UserError, match="No stack can be over"):
        calculate(stacks="1e15 10")


@pytest.mark.parametrize(
    ("seats", "clue", "in_order"),
    [
        ((1, 2, 5, 7), "Seat #2 is the button", "11 12 15 17"),
        ((1, 2, 5, 7), "Seat #5 is the button", "12 15 17 11"),
        ((1, 2, 5, 7), "Seat #7 is the button", "15 17 11 12"),
        ((1, 2, 5, 7), "Seat #6 is the button", "12 15 17 11"),
        ((1, 2, 5, 7), "Seat #2 is the button p5: posts big blind 1", "17 11 12 15"),
        ((3, 4), "Seat #4 is the button", "14 13"),
        ((3, 4), "Seat #3 is the button", "13 14"),
    ],
)
def test_a_pasted_hand_is_seated_by_its_blinds(seats, clue, in_order):
    pasted = " ".join(f"Seat {seat}: p{seat} ({10 + seat} in chips)" for seat in seats)
    report = calculate(stacks=f"{pasted} {clue}")
    assert report.data["shove"] == calculate(stacks=in_order).data["shove"]
    assert f"p{in_order[-1]} is the big blind" in terminal_text(report).replace("`", "")


def test_a_bounty_is_turned_into_chips_and_lowers_the_equity_needed():
    """GTO Wizard's example: 7,018bb in play for $20,000 of prizes and $16,836 of bounties.

    It rounds the rate to 0.191bb a dollar, and so gives 9.55bb for what is 9.53bb.
    """
    report = calculate(
        stacks="13 30 30",
        blinds="0.5/1 BBA",
        others="6945",
        payouts="$20,000",
        bounties="100 100 100 16536",
        against="BTN",
        hand="44",
    )
    check_fits(report)
    assert report.data["knockouts"] == [50, 50, 50]
    assert report.data["knockouts_bb"][0] == pytest.approx(9.55, abs=0.03)
    bounties = next(section for section in report.sections if section.heading == "Bounties")
    needs, without = map(float, re.findall(r"([\d.]+)%", bounties.lines[0]))
    assert (needs, without) == (pytest.approx(32.4, abs=0.11), 43.6)
    assert re.search(r"\*\*Call 44.\*\* It beats folding by \$", report.lines[0])


def test_only_a_player_who_covers_calls_wider_for_a_bounty():
    def calls(stacks, **options):
        return calculate(stacks=stacks, lock="BTN shoves 30%", **options).data["call"][0][2]

    bounties = {"bounties": "100 0 0", "payouts": "200"}
    covered = (
        calls("10 20 20"),
        calls("10 20 20", **bounties),
        calls("10 20 20", knockout="plain", **bounties),
    )
    assert covered[0] < covered[1] < covered[2]
    assert calls("10 8 8", **bounties) == pytest.approx(calls("10 8 8"), abs=0.005)


def test_aces_fold_on_a_satellite_bubble():
    report = calculate(stacks="5 20x5", payouts="5 seats", against="SB", hand="AhAx")
    assert any("**Fold AA.**" in line for line in report.lines)


def test_a_field_of_2000_needs_no_typing():
    options = {"stacks": "12 8 20", "payouts": "mtt-13000"}
    report = calculate(**options, left="2000", average="25")
    assert report.data["left"] == 2000
    assert "Assumed 25.02 for each of the other 1,997 stacks, to make that average." in report.data["notes"]
    assert report.data["shove"] == pytest.approx(
        calculate(**options, others="25.02x1997").data["shove"], abs=0.005
    )


def test_names_and_currency_are_kept():
    report = calculate(
        stacks="Christopher 10, Christina 12, Al 8", payouts="€50/30/20", against="Christopher"
    )
    check_fits(report)
    text = terminal_text(report)
    assert report.title == "Push/fold: Al (BB) calls Christopher (BTN)"
    assert "SB Christina" in text
    assert "€50 / €30 / €20" in text
