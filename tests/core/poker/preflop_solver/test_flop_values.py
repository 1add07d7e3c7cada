import numpy as np
import pytest

from core.poker.cards import CLASS_NAMES
from core.poker.preflop_solver.flop_values import CALLED, OPENED, RERAISED, Cases, curves, fitted_table
from scripts.fit_flop_values import cases_of, class_error, fit, predicted
from scripts.solve_flops import load_solves, solve_flop


@pytest.fixture(scope="module")
def cases():
    return cases_of(load_solves())


@pytest.mark.parametrize("index", [9, 500])
def test_a_stored_flop_solves_the_same_again(index):
    records = load_solves()
    stored, fresh = records[records["solve"] == index], solve_flop(index)
    assert fresh["hand"].tolist() == stored["hand"].tolist()
    assert np.abs(fresh["share"] - stored["share"]).mean() < 0.015


def test_the_shipped_table_is_the_fit_to_the_stored_flops(cases):
    assert fit(cases) == pytest.approx(fitted_table(), abs=1e-3)


def test_the_fit_predicts_cases_that_it_has_not_seen(cases):
    unseen, table = cases[::5], fit([case for index, case in enumerate(cases) if index % 5])
    assert class_error(unseen, table) < 0.5 * class_error(unseen, 0 * table)


def test_aces_win_more_than_the_pot_and_suited_cards_more_than_their_equity_says(cases):
    aces, suited, offsuit = map(CLASS_NAMES.index, ("AA", "76s", "76o"))
    for case in cases:
        shares = predicted(case, fitted_table())
        realised = shares / case.equity
        assert (shares[:, aces] > 1).all()
        assert (realised[:, suited] > realised[:, offsuit]).all()


def test_with_no_chips_behind_a_hand_wins_its_equity():
    all_in = Cases(np.zeros(3), np.linspace(0, 1, 3), np.array([CALLED, OPENED, RERAISED]), np.ones(3, int))
    found = curves(all_in)
    assert (found[:, 0] == 1).all()
    assert not found[:, 1:].any()
