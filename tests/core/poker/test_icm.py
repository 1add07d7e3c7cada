from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pokerkit import calculate_icm

from core.poker import worth
from core.poker.icm import (
    batch_equities,
    chip_chop,
    icm_equities,
    remaining_prizes,
    risk_premium,
)
from core.poker.icm_race import race_equities
from core.poker.table import Blinds, Table

SNG = (50, 30, 20)


def by_finishing_orders(stacks, payouts):
    """Every finishing order, in exact fractions."""
    equities = [Fraction(0)] * len(stacks)
    for order in permutations(range(len(stacks))):
        chance, left = Fraction(1), sum(stacks)
        for player in order:
            chance *= Fraction(stacks[player], left)
            left -= stacks[player]
        for player, prize in zip(order, payouts, strict=False):
            equities[player] += chance * prize
    return [float(equity) for equity in equities]


def by_counting(sizes, counts, payouts):
    """One player's equity for each of three stack sizes, by recursion on how many of each have placed."""
    first, second = np.indices((counts[0] + 1, counts[1] + 1))
    chance = ((first == 0) & (second == 0)).astype(float)
    won = np.zeros(3)
    for place, prize in enumerate(payouts):
        left = np.array([counts[0] - first, counts[1] - second, counts[2] - (place - first - second)])
        chips = np.maximum(left, 0) * np.array(sizes, float)[:, None, None]
        takes_place = chance * chips / np.where(chips.any(axis=0), chips.sum(axis=0), 1)
        won += prize * takes_place.sum(axis=(1, 2))
        chance = takes_place[2].copy()
        chance[1:] += takes_place[0, :-1]
        chance[:, 1:] += takes_place[1, :, :-1]
    return won / counts


@pytest.mark.parametrize(
    ("stacks", "payouts", "equities", "tolerance"),
    [
        ((5000, 3000, 2000), SNG, (38.3929, 32.75, 28.8571), 5e-5),
        ((50, 30, 20), (70, 30), (45.17857, 32.25, 22.57143), 5e-6),
        ((100e3, 70e3, 50e3, 20e3), (200, 120, 80, 50), (140.84, 123.80, 108.96, 76.40), 5e-3),
        ((7000, 1500, 1000, 500), SNG, (43.2558, 25.2838, 20.2709, 11.1895), 5e-5),
        ((5000, 3000), SNG, (42.5, 37.5), 1e-12),
        ((5000, 3000, 0), SNG, (42.5, 37.5, 20), 1e-12),
        ((0, 5000, 0, 3000), SNG, (10, 42.5, 10, 37.5), 1e-12),
        ((0, 7), SNG, (30, 50), 1e-12),
    ],
)
def test_known_equities(stacks, payouts, equities, tolerance):
    assert icm_equities(stacks, payouts) == pytest.approx(equities, abs=tolerance)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(st.integers(1, 100) | st.integers(1, 10**15), min_size=1, max_size=5),
    st.lists(st.integers(1, 100), min_size=1, max_size=7),
)
def test_both_methods_agree_with_every_finishing_order(stacks, payouts):
    payouts = sorted(payouts, reverse=True)
    expected = by_finishing_orders(stacks, payouts)
    assert icm_equities(stacks, payouts) == pytest.approx(expected, rel=1e-12, abs=0)
    raced = race_equities(np.array(stacks, float), remaining_prizes(payouts, len(stacks)))
    assert raced == pytest.approx(expected, abs=1e-11)


@pytest.mark.parametrize(("players", "paid"), [(2, 2), (6, 6), (9, 4), (14, 3), (30, 2)])
def test_agrees_with_pokerkit(players, paid):
    stacks = np.random.default_rng(players).integers(100, 20_000, players).tolist()
    payouts = [100 / place for place in range(1, paid + 1)]
    assert icm_equities(stacks, payouts) == pytest.approx(calculate_icm(payouts, stacks), rel=1e-10)


@pytest.mark.parametrize(
    ("sizes", "counts", "paid"),
    [
        ((250_000, 60_000, 9_000), (20, 80, 900), 150),
        ((1e15, 1e7, 1), (10, 90, 900), 150),
        ((3, 1, 2), (5, 15, 980), 1000),
        ((1, 500_000, 20_000), (3, 97, 1900), 300),
    ],
)
@pytest.mark.parametrize("flat", [False, True], ids=["top-heavy", "satellite"])
def test_big_fields_agree_with_exact_recursion(sizes, counts, paid, flat):
    payouts = np.full(paid - 1, 100.0) if flat else 1000 / np.arange(1, paid + 1)
    expected = np.repeat(by_counting(sizes, counts, payouts), counts)
    assert icm_equities(np.repeat(sizes, counts), payouts) == pytest.approx(expected, rel=1e-10, abs=1e-11)


@pytest.mark.parametrize(("players", "paid", "spread"), [(13, 20, 2), (300, 299, 30), (2000, 300, 5)])
def test_equities_sum_to_the_pool_and_rise_with_the_stack(players, paid, spread):
    stacks = np.sort(np.exp(np.random.default_rng(paid).uniform(0, spread, players)))
    stacks[:2] = 0
    payouts = 1000 / np.arange(1, paid + 1)
    equities = icm_equities(stacks, payouts)
    assert equities.sum() == pytest.approx(payouts[:players].sum(), rel=1e-12)
    assert np.diff(equities).min() > -1e-11


def test_a_batch_gives_each_table_its_own_equities():
    stacks = np.random.default_rng(1).integers(1, 50, (300, 4))
    equities = batch_equities(stacks, SNG)
    for table in (0, 255, 256, 299):
        assert equities[table] == pytest.approx(by_finishing_orders(stacks[table].tolist(), SNG))


@pytest.mark.parametrize(
    ("starting", "equities"), [((9, 2, 3, 1), (50, 20, 30, 0)), ((9, 3, 1, 3), (50, 25, 0, 25))]
)
def test_players_who_bust_together_finish_in_order_of_starting_stack(starting, equities):
    assert batch_equities(np.array([[sum(starting), 0, 0, 0]]), SNG, starting)[0] == pytest.approx(equities)


def test_doubling_a_stack_less_than_doubles_its_worth():
    worth = [icm_equities([share, *[(100 - share) / 8] * 8], SNG)[0] for share in (20, 40)]
    assert worth == pytest.approx([18.4, 31.0], abs=0.05)


def bubble_factors(stacks, payouts):
    return worth.bubble_factors(Table(stacks, Blinds(0, 1), tuple(payouts)))


def test_three_equal_stacks_for_two_equal_prizes_have_a_bubble_factor_of_two():
    factors = bubble_factors((1, 1, 1), (50, 50))
    assert np.isnan(factors.diagonal()).all()
    assert factors[~np.eye(3, dtype=bool)] == pytest.approx(2)
    assert risk_premium(2) == pytest.approx(1 / 6)


def test_a_medium_stack_has_more_to_protect_than_the_shortest():
    against_leader = bubble_factors((5000, 3000, 3000, 1000), SNG)[1:, 0]
    assert against_leader == pytest.approx([2.66, 2.66, 1.47], abs=0.005)


def test_winner_take_all_and_heads_up_carry_no_premium():
    assert bubble_factors((5, 3, 2), (100,))[0, 1:] == pytest.approx(1)
    assert bubble_factors((5, 3), SNG)[1, 0] == pytest.approx(1)


def test_a_player_who_is_already_out_finishes_behind_one_who_busts_now():
    factors = bubble_factors((5000, 3000, 0), SNG)
    assert factors[1, 0] == pytest.approx(1)
    assert np.isnan([*factors[2], *factors[:, 2]]).all()


def test_equal_prizes_for_all_leave_no_bubble_factor():
    assert np.isnan(bubble_factors((5, 3, 2), (10, 10, 10))).all()


@pytest.mark.parametrize(
    ("stacks", "shares"),
    [((5000, 3000, 2000), (40, 32, 28)), ((4, 3, 2, 1), (40, 30, 20, 10)), ((5, 3, 0), (42.5, 37.5, 20))],
)
def test_a_chip_chop_pays_the_next_prize_and_splits_the_rest_by_chips(stacks, shares):
    assert chip_chop(stacks, SNG) == pytest.approx(shares)
