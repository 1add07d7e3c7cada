import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from core.errors import UserError
from core.parsing.ranges import parse_range
from core.poker.cards import COMBO_CLASS
from core.poker.preflop import class_matchups, equities_against
from core.poker.pushfold.game import Game, Lock
from core.poker.pushfold.solver import solve
from core.poker.ranges import class_weights
from core.poker.table import Blinds

PLAIN = Blinds(0.5, 1)
ANTES = Blinds(0.5, 1, 0.125)
BB_ANTE = Blinds(0.5, 1, big_blind_ante=1)


def shares(game, *nodes):
    return [100 * solve(game).share(node) for node in nodes]


@pytest.mark.parametrize(
    ("depth", "shove", "call"),
    [
        (2, 89.44, 100),
        (3, 77.96, 92.27),
        (5, 71.49, 62.07),
        (8, 61.86, 44.97),
        (10, 58.29, 37.38),
        (15, 45.66, 28.55),
        (20, 40.24, 21.73),
    ],
)
def test_heads_up_matches_holdemresources(depth, shove, call):
    assert shares(Game((depth, depth), PLAIN), (0,), (0, 1)) == pytest.approx([shove, call], abs=0.5)


@pytest.mark.parametrize(
    ("depth", "published"), [(5, [41.5, 31.2, 45.7, 38.2]), (10, [32.7, 18.1, 24.3, 13.1])]
)
def test_three_handed_matches_candypoker(depth, published):
    found = shares(Game((depth,) * 3, PLAIN), (0,), (0, 1), (0, 2), (0, 1, 2))
    assert found == pytest.approx(published, abs=1.5)


@pytest.mark.parametrize(
    ("blinds", "prototype"),
    [
        (PLAIN, [9.6, 11.2, 13.4, 15.9, 20.0, 25.9, 33.0, 58.3]),
        (ANTES, [15.9, 17.8, 21.5, 25.1, 30.6, 35.2, 44.8, 72.9]),
    ],
)
def test_nine_handed_shoves_match_a_second_implementation(blinds, prototype):
    assert shares(Game((10,) * 9, blinds), *((seat,) for seat in range(8))) == pytest.approx(
        prototype, abs=0.5
    )


def test_overcalls_keep_a_tiny_stack_from_shoving_nearly_everything():
    assert shares(Game((3,) * 9, ANTES), (0,)) == pytest.approx([62], abs=1.5)


def test_shorter_stacks_and_later_seats_shove_wider():
    button, small_blind = shares(Game((10,) * 3, PLAIN), (0,), (1,))
    (shorter,) = shares(Game((6,) * 3, PLAIN), (0,))
    assert button < shorter < small_blind


def test_heads_up_exploitability_is_what_a_plain_best_response_gains():
    solution = solve(Game((12, 12), PLAIN))
    matchups = class_matchups()
    dealt, showdown = matchups.pairs / matchups.pairs.sum(), 24 * matchups.equity - 12
    shove, call = solution.weights((0,)), solution.weights((0, 1))
    shoving = (dealt * (call * showdown + (1 - call) + 0.5)).sum(axis=1)
    calling = (dealt * shove * (showdown + 1)).sum(axis=1)
    gains = [
        np.maximum(gain, 0).sum() - gain @ played for gain, played in ((shoving, shove), (calling, call))
    ]
    assert solution.exploitability == pytest.approx(max(gains), rel=0.05)


def test_nine_seats_with_prizes_leave_nobody_a_thousandth_of_a_big_blind():
    assert solve(Game((12, 8, 20, 5, 15, 9, 30, 11, 7), BB_ANTE, (50, 30, 20))).exploitability < 0.001


def test_one_prize_plays_like_chips():
    chips, prize = (solve(Game((9, 14, 6, 11), ANTES, payouts)) for payouts in ((), (100,)))
    assert prize.gains == pytest.approx(chips.gains, abs=1e-3)


def test_other_tables_take_the_bubble_away():
    table = (25, 12, 12, 4)
    alone, far_off = (Game(table, ANTES, (50, 30, 20), others) for others in ((), (15,) * 40))
    assert shares(alone, (0, 1))[0] < shares(far_off, (0, 1))[0] / 2


def test_the_reply_to_a_locked_range_calls_whatever_has_the_price():
    shoving = parse_range("22+, A2s+, KTs+, ATo+")
    solution = solve(Game((10, 10), PLAIN), (Lock(0, 0, tuple(class_weights(shoving))),))
    assert (solution.weights((0,)) == class_weights(shoving)).all()
    assert (solution.weights((0, 1))[COMBO_CLASS] == (equities_against(shoving) > 9 / 20)).all()
    assert solution.exploitability < 1e-6


def test_any_two_cards_shove_into_blinds_that_never_call():
    never = tuple(Lock(seat, 1, (0.0,) * 169) for seat in (1, 2))
    assert solve(Game((10,) * 3, PLAIN), never).gains[0] == pytest.approx(1.5)


def test_seats_with_nothing_more_to_pay_always_stay_in():
    short_button = solve(Game((0.8, 10, 10), PLAIN))
    assert short_button.share((0, 2)) == pytest.approx(1)
    assert short_button.share((0, 1, 2)) < 0.9
    short_blind = solve(Game((10, 10, 0.4), PLAIN))
    assert [short_blind.share(node) for node in ((1,), (0, 2), (0, 1, 2))] == pytest.approx([1, 1, 1])


@settings(derandomize=True, deadline=None, max_examples=15)
@given(
    st.lists(st.sampled_from([0.1, 0.5, 1, 1.5, 3, 7, 12, 25]), min_size=2, max_size=6),
    st.sampled_from([PLAIN, ANTES, BB_ANTE]),
    st.sampled_from([(), (50, 30, 20), (1, 1)]),
)
def test_any_table_settles(stacks, blinds, payouts):
    try:
        game = Game(tuple(stacks), blinds, payouts)
    except UserError:
        assume(False)
    solution = solve(game)
    assert np.isfinite(solution.gains).all()
    assert ((solution.strategy >= 0) & (solution.strategy <= 1)).all()
    assert solution.exploitability < 0.01
