import subprocess
import sys

import pytest

from core.calculators import equity, preflop
from core.calculators.registry import CALCULATORS
from core.errors import UserError
from core.parsing.cards import split_players
from core.parsing.range_names import may_hold_a_name, read_range_name
from core.parsing.ranges import parse_range, reading_notes
from core.poker.ranges import range_share


@pytest.mark.parametrize(
    ("name", "question", "kinds"),
    [
        ("BTN open 25bb", {"seat": "BTN"}, ("raise", "all_in")),
        ("big blind call vs. the button, 25 BB", {"action": "BTN raises", "seat": "BB"}, ("call",)),
        ("SB 3-bet vs BTN 25bb", {"action": "BTN raises"}, ("raise", "all_in")),
        ("BB call vs SB shove 25bb", {"action": "SB all-in"}, ("call",)),
        ("BB check vs SB limp 25bb", {"action": "SB limps"}, ("call",)),
    ],
)
def test_a_named_range_is_what_preflop_shows(name, question, kinds):
    shown = preflop.calculate(stacks="25x8", blinds="0.5/1 BBA", **question).data["frequencies"]
    assert range_share(parse_range(name)) == pytest.approx(sum(map(shown.get, kinds)), abs=0.005)
    assert "8 players with 25bb each, a big-blind ante" in reading_notes(name)[0]
    assert may_hold_a_name(f"Ann: {name} vs AA")


def test_a_range_that_calls_a_three_bet_is_part_of_the_open():
    calls, opens = parse_range("BTN call vs BB 3-bet 40bb cash"), parse_range("BTN open 40bb cash")
    assert 0 < calls.sum() < opens.sum() and (calls <= opens + 0.15).mean() > 0.98


def test_the_vs_inside_a_name_parts_nobody():
    players = ["BTN open 25bb", "Ann: BB call vs BTN 25bb", "SB 3-bet 25bb vs BTN", "AA"]
    assert split_players(" vs ".join(players)) == players
    assert "BB call vs BTN 25bb" in str(equity.calculate(hands=" vs ".join(players[:2])).sections)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("BTN open", "stack depth"),
        ("BTN open 25bb, 72o", "whole name"),
        ("BB open 25bb", "can happen"),
        ("CO 3-bet vs BTN 25bb", "can happen"),
        ("BTN open 900bb", "3bb to 200bb"),
        ("BTN limp 25bb", "no hands"),
    ],
)
def test_a_name_that_fits_no_range_is_refused(name, cause):
    with pytest.raises(UserError, match=cause):
        parse_range(name)


def test_only_a_name_sends_a_quick_calculator_to_the_heavy_lane():
    assert read_range_name("15%") is None
    for name, option in (("range", "hands"), ("potodds", "against"), ("outs", "against"), ("postflop", "ip")):
        assert CALCULATORS[name].is_heavy({option: "BTN open 25bb"})
        assert not CALCULATORS[name].is_heavy({option: "15%", "stack": "25bb"})


def test_a_typed_range_loads_no_solver():
    script = (
        "import sys; from core.parsing.ranges import parse_range; parse_range('15%'); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert "numba" not in loaded.stdout.split()
