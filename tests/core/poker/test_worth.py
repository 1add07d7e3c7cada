from dataclasses import replace

import numpy as np
import pytest

from core.poker.icm import icm_equities
from core.poker.table import Blinds, Table
from core.poker.worth import worth, worth_changes

BLINDS = Blinds(0.5, 1)


def knockout_pay(table, stacks, places):
    """With one prize, all but the knockouts goes by chip share."""
    busted = sum(pay for pay, stack in zip(table.knockouts, stacks, strict=True) if not stack)
    rest = table.prize_money + table.bounty_money - busted
    return worth(table, stacks, places) - rest * np.array(stacks) / sum(stacks)


@pytest.mark.parametrize(
    ("stacks", "places", "pay"),
    [
        ((0, 0, 60), (2, 1, 0), (0, 0, 30)),
        # The short stack has the best hand, but the side pot's winner knocks out the middle stack.
        ((30, 0, 30), (0, 2, 1), (0, 0, 20)),
        ((0, 25, 35), (1, 0, 0), (0, 5, 5)),
    ],
)
def test_a_bounty_goes_to_the_best_hand_that_covers(stacks, places, pay):
    table = Table((10, 20, 30), BLINDS, (100,), bounties=(20, 40, 80))
    assert knockout_pay(table, stacks, places) == pytest.approx(pay)
    assert knockout_pay(replace(table, progressive=False), stacks, places) == pytest.approx(2 * np.array(pay))


@pytest.mark.parametrize(("left", "paid"), [(40, 6), (400, 390), (2000, 300)])
def test_a_table_in_a_big_field_is_valued_as_the_whole_field_is(left, paid):
    others = tuple(np.random.default_rng(left).gamma(2, 12, left - 3))
    table = Table((10, 20, 30), BLINDS, tuple(1 / np.arange(1, paid + 1)), others)
    whole = icm_equities((25, 5, 30, *others), table.payouts)
    assert worth(table, (25, 5, 30)) == pytest.approx(whole[:3], rel=1e-9)


def test_winner_take_all_changes_are_chips():
    changes = worth_changes(Table((10, 20, 30), Blinds(1, 2), (600,)), [(20, 10, 30)])
    assert changes.big_blinds == pytest.approx(np.array([[5, -5, 0]]))
    assert changes.big_blind_worth == pytest.approx(20)
