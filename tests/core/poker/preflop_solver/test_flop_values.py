import numpy as np
import pytest

from core.poker.cards import CLASS_NAMES
from core.poker.preflop_solver.flop_values import Cases, curves, fitted_table
from scripts import solve_flops
from scripts.fit_flop_values import cases_of, errors, fit, held_out, predicted
from scripts.solve_flops import load, measure


@pytest.fixture(scope="module")
def cases():
    return cases_of(*load())


@pytest.mark.slow
def test_a_stored_pair_of_ranges_measures_the_same_again():
    pairings, measured = load()
    quickest = min(range(len(pairings)), key=lambda number: pairings[number].spr)
    stored, fresh = measured[quickest], measure(quickest, pairings[quickest])
    assert fresh.combos == pytest.approx(stored.combos)
    assert np.abs(fresh.share - stored.share).mean() < 0.005


@pytest.mark.slow
def test_the_sample_can_be_built_from_nothing_and_taken_up_again(tmp_path, monkeypatch):
    monkeypatch.setattr(solve_flops, "SOLVES_FILE", tmp_path / "flops.npz")
    monkeypatch.setattr(solve_flops, "PAIRINGS", 2)
    monkeypatch.setattr(solve_flops, "FLOPS", 1)
    solve_flops.main()
    pairings, whole = load()
    solve_flops.save(pairings, whole[:1])
    solve_flops.main()
    assert len(whole) == 2
    assert np.array_equal(load()[1], whole)


def test_the_shipped_table_is_the_fit_to_the_stored_flops(cases):
    assert fit(cases) == pytest.approx(fitted_table(), abs=1e-3)


def test_the_fit_predicts_cases_that_it_has_not_seen(cases):
    unseen, table = held_out(cases)
    assert (np.divide(errors(unseen, table), errors(unseen, 0 * table)) < 0.5).all()


def test_aces_win_more_than_the_pot_and_suited_cards_more_than_their_equity_says(cases):
    aces, suited, offsuit = map(CLASS_NAMES.index, ("AA", "76s", "76o"))
    for case in cases:
        shares = predicted(case, fitted_table())
        realised = shares / case.equity
        assert (shares[:, aces] > 1).all()
        # A hand that the range does not hold wins by surprise, whatever its suits.
        assert (realised[:, suited] > realised[:, offsuit])[case.held[:, offsuit] > 0].all()


def test_with_no_chips_behind_a_hand_wins_its_equity():
    all_in = Cases(np.zeros(4), np.linspace(1, 0, 4), np.arange(4), np.ones(4, int))
    found = curves(all_in)
    assert (found[:, 0] == 1).all()
    assert not found[:, 1:].any()
