import math
from dataclasses import replace

import pytest

from core.errors import UserError
from core.poker.hand_state import Move
from core.poker.postflop.cost import estimate
from core.poker.postflop.spot import CALL, CHECK, FOLD, Sizes, Step
from core.poker.postflop.tree import steps_at
from tests.support.postflop import spot_on

RIVER = "Qs7s2dJd3c"


def totals(spot, *line):
    return [step.to for step in steps_at(spot, line) if step.to]


def bet(total):
    return Step(Move.BET, total)


def test_sizes_round_half_up_and_stop_at_the_stack():
    spot = spot_on(RIVER, pot=110, stack=150, bets=(0.35, 2, 3), raises=(2.5,))
    assert steps_at(spot, ()) == (CHECK, bet(39), bet(150))
    assert steps_at(spot, (bet(39),)) == (FOLD, CALL, Step(Move.RAISE, 98))
    assert steps_at(spot, (bet(150),)) == (FOLD, CALL)
    assert steps_at(spot, (CHECK, CHECK)) == ()


def test_big_blinds_round_to_the_chip_that_is_given():
    assert totals(spot_on(RIVER, pot=5.5, stack=37.5, bets=(0.33,), chip=0.1)) == [1.8]


def test_a_size_under_the_least_legal_one_is_raised_to_it():
    spot = spot_on(RIVER, bets=(0.001, 0.5), raises=(1.2,))
    assert (totals(spot), totals(spot, bet(50))) == ([1, 50], [100])


@pytest.mark.parametrize(
    ("sizes", "bets", "raises"),
    [
        (Sizes((0.5,), (3,), all_in=math.inf), [50, 400], [150, 400]),
        (Sizes((0.5,), (3,), all_in=2), [50], [150, 400]),
        (Sizes((0.5,), (3,), cap=1), [50], [400]),
        (Sizes((0.5,), (5,), commit=0.6), [50], [400]),
    ],
)
def test_all_in_is_offered_as_the_sizes_say(sizes, bets, raises):
    spot = replace(spot_on(RIVER, stack=400), sizes=(sizes,))
    assert (totals(spot), totals(spot, bet(50))) == (bets, raises)


def test_played_sizes_are_added_only_along_the_played_line():
    spot = spot_on(RIVER, stack=900, line=(CHECK, bet(20), Step(Move.RAISE, 130)))
    assert totals(spot) == [75]
    assert totals(spot, CHECK) == [20, 75]
    assert totals(spot, CHECK, bet(20)) == [60, 130]
    assert totals(spot, CHECK, bet(75)) == [225]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"line": (CALL,)}, "can only check or bet"),
        ({"line": (CHECK, CHECK, bet(50))}, "betting is over"),
        ({"line": (bet(50), Step(Move.RAISE, 60))}, "from 100 to 150"),
        ({"line": (bet(151),)}, "from 1 to 150"),
        ({"oop": "QsQh"}, "out-of-position range holds a board card"),
        ({"oop": "AhKh", "ip": "AhAd"}, "cannot be dealt together"),
        ({"pot": 0}, "above zero"),
        ({"stack": math.nan}, "above zero"),
    ],
)
def test_a_spot_that_cannot_happen_is_refused(changes, message):
    with pytest.raises(UserError, match=message):
        spot_on(RIVER, **changes)


def test_a_huge_tree_is_refused_with_what_to_shrink():
    with pytest.raises(UserError, match="fewer or larger sizes"):
        estimate(spot_on("Qs7s2d", stack=10**6, bets=(0.1, 0.2, 0.5), raises=(2, 3)))
