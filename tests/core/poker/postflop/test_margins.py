import math
from dataclasses import replace

import pytest

from core.parsing.ranges import parse_range
from core.poker.cards import cards_named
from core.poker.postflop.margins import QUICK_FLOP_LOSS, QUICK_FLOP_MARGINS, RARE_LINE, margin
from core.poker.postflop.solver import solve
from core.poker.postflop.spot import CHECK, Spot
from scripts.measure_quick_flop import FLOPS, compare, following_loses, margin_needed
from tests.support.postflop import spot_on


def test_the_margin_widens_on_rare_lines_and_for_a_rough_solve():
    solution = solve(spot_on("Ks8d3c2h7s", "TT, 99", "AA, QJs, QJo", bets=(1,)), 0.0005)
    lead = solution.at(()).steps[1]
    assert solution.at((lead,)).chance < RARE_LINE
    assert margin(solution, (lead,)) == math.inf
    assert 0 < margin(solution, (CHECK,)) < 10
    assert margin(replace(solution, exploitability=0.015), (CHECK,)) == pytest.approx(
        3 * margin(solution, (CHECK,))
    )


@pytest.mark.slow
def test_one_of_the_measured_flops_is_still_within_the_published_error():
    name, oop, ip, pot, stack, accuracy = next(flop for flop in FLOPS if flop[0] == "JcTd4h")
    spot = Spot(cards_named(name), (parse_range(oop), parse_range(ip)), pot, stack)
    quick, full = solve(spot), solve(replace(spot, exact=True), accuracy)
    assert max(following_loses(quick, full)) < QUICK_FLOP_LOSS
    assert margin_needed(list(compare(quick, full))) < min(QUICK_FLOP_MARGINS)
