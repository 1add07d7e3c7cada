import re
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.calculators.icm import calculate
from core.errors import UserError
from core.messages.layout import table_text, terminal_text
from core.parsing.spreadsheet import read_rows
from tests.support.reports import check_fits


def test_json_keeps_the_order_and_unit_of_the_input():
    data = calculate(stacks="2k 5,000 3000", payouts="$500/300/200/100").data
    assert (data["stacks"], data["payouts"]) == ([2000, 5000, 3000], [500, 300, 200, 100])
    assert data["equities"] == pytest.approx([288.571, 383.929, 327.5], abs=5e-4)
    assert data["chip_chop"] == pytest.approx([280, 400, 320])


def test_bubble_factors_are_null_on_the_diagonal_and_stop_at_ten_players():
    data = calculate(stacks="1000x3", payouts="50/50").data
    assert data["bubble_factors"][0] == [None, pytest.approx(2), pytest.approx(2)]
    assert data["risk_premiums"][0][1] == pytest.approx(1 / 6)
    assert len(calculate(stacks="1000x10", payouts="sng").data["bubble_factors"]) == 10
    assert "bubble_factors" not in calculate(stacks="1000x11", payouts="sng").data


def test_hero_gets_the_answer_first_and_a_premium_against_each_rival():
    report = calculate(stacks="ann 5000, bob 3000, hero 3000, dee 1000", payouts="$500/300/200")
    assert report.lines[0].startswith("**Your stack is worth $271.54**")
    assert report.sections[0].table.rows[0] == ("ann", "2.66", "+22.7%")


def test_the_menu_moves_hero_even_among_players_named_with_numbers():
    options = {"stacks": "2: 5000, 1: 3000, cy: 2000", "payouts": "sng"}
    assert [calculate(**options, **entry.changes).data["hero"] for entry in calculate(**options).menu] == [
        0,
        1,
        2,
        None,
    ]


@pytest.mark.parametrize(
    ("stacks", "payouts", "words"),
    [
        ("5000 3000", "sng", "from 3rd down are already paid out"),
        ("5000 3000 0", "sng", "A stack of zero is out"),
        ("5 3 2", "winner-take-all", "play for chips"),
        ("5 3 2", "10x3", "chips no longer matter"),
        ("90 5 5", "50/50", "more than first prize"),
        ("100,200,300", "sng", "as 3 numbers"),
    ],
)
def test_special_cases_are_explained(stacks, payouts, words):
    assert words in terminal_text(calculate(stacks=stacks, payouts=payouts))


def test_a_big_field_shows_hero_and_downloads_everyone():
    stacks = np.random.default_rng(1).integers(1000, 900_000, 300).tolist()
    file = "name,chips\n" + "\n".join(f"=p{i},{stack}" for i, stack in enumerate(stacks))
    report = calculate(file=file.encode(), payouts="1st: $9,000, 2nd-45th: $200", hero="=p123")
    check_fits(report)
    assert "*=p123" in [row[0] for row in report.table.rows]
    assert b"\n'=p0," in report.download.content
    rows = read_rows(report.download.content)[1:]
    assert [float(row.cells[3]) for row in rows] == report.data["equities"]
    assert calculate(file=report.download.content, payouts="sng").data["stacks"] == stacks


@pytest.mark.parametrize("players", [2, 10, 20, 21])
@pytest.mark.parametrize("size", [1e3, 1e6, 1e13, 1e-8])
def test_long_names_and_extreme_amounts_fit(players, size):
    stacks = ", ".join(f"{'_*@李' * 30}{i}: {size * (i + 1.37):.12f}" for i in range(players))
    payouts = " ".join(f"{size * (40.5 - place):.12f}" for place in range(40))
    check_fits(calculate(stacks=stacks, payouts=payouts, hero="1"))


def test_a_name_cannot_format_or_mention():
    headline = calculate(stacks="**@everyone: 5000, bob: 3000", payouts="sng").lines[0]
    assert "@everyone" not in headline
    assert r"\*\*" in headline


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "Give `stacks`"),
        ({"stacks": "5 3", "file": b"5\n3"}, "not both"),
        ({"stacks": "5000 12bb"}, "big blinds"),
        ({"stacks": "5 3", "hero": "zed"}, "`zed`"),
    ],
)
def test_bad_options_are_refused_with_the_cause(options, cause):
    with pytest.raises(UserError, match=cause):
        calculate(payouts="sng", **options)


PIECES = [
    "1",
    "2",
    "500",
    "000",
    "0",
    ",",
    ".",
    " ",
    "\n",
    "-",
    ":",
    "x",
    "k",
    "bb",
    "%",
    "ann",
    "(",
    ")",
    "1st",
]
TYPING = st.lists(st.sampled_from(PIECES), max_size=10).map("".join)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(TYPING)
def test_any_typing_gives_a_report_or_a_message(text):
    for options in ({"stacks": text}, {"file": text.encode()}, {"stacks": "5 3 2", "payouts": text}):
        with suppress(UserError):
            check_fits(calculate(**{"payouts": "sng"} | options))


def test_a_phone_shows_whole_names_and_the_money():
    report = calculate(
        stacks="Christopher 1,245,000, Christina 900k, Al 310k", payouts="$26,000/15,000/9,000"
    )
    assert table_text(report.table).splitlines() == [
        "Player      Stack      Worth",
        "Christopher 1.25m $19,822.02",
        "Christina    900k $17,813.29",
        "Al           310k $12,364.69",
    ]
    assert report.sections[0].heading.startswith("Deal")


@pytest.mark.parametrize("seed", range(20))
def test_a_deal_comes_first_when_asked_and_adds_up_to_the_cent(seed):
    rng = np.random.default_rng(seed)
    players = rng.integers(2, 11)
    cents = sorted(rng.integers(100, 10 ** rng.integers(3, 13), players).tolist(), reverse=True)
    report = calculate(
        stacks="; ".join(map(str, rng.integers(1, 4, players) * 1000)),
        payouts="; ".join(f"${each / 100:.2f}" for each in cents),
        deal=True,
    )
    check_fits(report)
    *shares, total = ([int(re.sub(r"\D", "", cell)) for cell in row[1:]] for row in report.table.rows)
    assert set(np.sum(shares, axis=0)) == set(total) == {sum(cents)}
    assert report.data["deal"]["icm"] == pytest.approx(report.data["equities"], abs=0.01)


@pytest.mark.parametrize(
    ("stacks", "bounties", "payouts", "percentages", "factor"),
    [
        ("13.1 6.5 5.8", "442 148 108", "617 617 467", [39.76045, 30.68985, 29.54970], 1.256),
        (
            "15.9 2.9 5 8",
            "442 148 108 130",
            "617 617 467 354",
            [34.62497, 17.92205, 21.59590, 25.85708],
            1.294,
        ),
    ],
)
def test_bounties_match_a_commercial_calculator(stacks, bounties, payouts, percentages, factor):
    report = calculate(stacks=stacks, bounties=bounties, payouts=payouts)
    check_fits(report)
    total = sum(map(int, f"{bounties} {payouts}".split()))
    assert [100 * each / total for each in report.data["equities"]] == pytest.approx(percentages, abs=1e-5)
    assert report.data["bubble_factors"][1][0] == pytest.approx(factor, abs=5e-4)


def test_a_knockout_is_shown_in_money_and_big_blinds():
    report = calculate(
        stacks="6000 4000", blinds="100/200", payouts="$300", bounties="$100", knockout="plain"
    )
    bounties = next(section for section in report.sections if section.heading == "Bounties")
    assert bounties.table.rows[0] == ("P1", "$100.00", "10bb")


@pytest.mark.parametrize(("stacks", "factor"), [("20x6", 5), ("5 20x5", 11.15)])
def test_satellite_bubble_factors(stacks, factor):
    data = calculate(stacks=stacks, payouts="5 seats").data
    assert data["bubble_factors"][1][2] == pytest.approx(factor, abs=0.005)
    assert sum(data["equities"]) == pytest.approx(5)


@pytest.mark.parametrize("listed", [1, 3, 11])
@pytest.mark.parametrize("bounties", [None, "$20"])
def test_left_and_average_stand_for_the_typed_field(listed, bounties):
    options = {"payouts": "mtt-200 of $4,000", "bounties": bounties}
    short = calculate(stacks=f"1000x{listed}", left=str(listed + 30), average=str(1000 + 30 * 100), **options)
    other = 1000 + 100 * (listed + 30)
    full = calculate(stacks=f"1000x{listed}; {other}x30", **options)
    check_fits(short)
    assert short.data["equities"] == pytest.approx(full.data["equities"][:listed])
    assert any(section.heading.startswith("Bubble factor") for section in short.sections)
