import numpy as np
import pytest

from benchmarks.preflop_references import REFERENCES
from core.poker.hand_state import HandState
from core.poker.preflop_solver.game import Game
from core.poker.preflop_solver.shipped import STANDARD_GAMES, look_up, unopened
from core.poker.preflop_solver.solution import Solution
from core.poker.preflop_solver.solver import ACCURATE, solve
from core.poker.table import Blinds, Table
from scripts.build_preflop_solves import solve_from

ANTE = Blinds(0.5, 1, big_blind_ante=1)


@pytest.mark.parametrize(("seats", "depth", "seat"), [(9, 25, 6), (6, 60, 3), (2, 15, 0)])
def test_a_shipped_solve_matches_a_fresh_one(seats, depth, seat):
    game = Game(Table((depth,) * seats, ANTE))
    line = unopened(game, seat)
    shipped, fresh = solve(game, line), Solution(game, line, solve_from(game, seat))
    assert shipped.shipped
    assert shipped.at(line).shares == pytest.approx(fresh.at(line).shares, abs=0.02)
    assert np.median(np.abs(shipped.at(line).ev - fresh.at(line).ev)[1]) < 0.01


@pytest.mark.parametrize("step", [41, pytest.param(3, marks=pytest.mark.slow)])
def test_standard_tables_are_shipped_and_still_accurate(step):
    for game in STANDARD_GAMES[::step]:
        for seat in range(game.table.seats - 1):
            solution = look_up(game, unopened(game, seat), whole=False)
            assert solution.exploitability < ACCURATE, (game, seat)


def test_a_whole_table_is_put_together_from_each_seats_solve():
    game = Game(Table((12,) * 4, ANTE))
    whole, button = solve(game, whole=True), unopened(game, 1)
    assert whole.shipped
    assert whole.at(button).shares == pytest.approx(solve(game, button).at(button).shares, abs=0.002)


def test_a_table_in_chips_shares_the_solve():
    small, large = (Table((25 * big,) * 6, Blinds(big / 2, big, big_blind_ante=big)) for big in (1, 400))
    lines = [HandState.start(t).fold().fold().raise_to(2 * t.blinds.big) for t in (small, large)]
    first, second = (solve(Game(line.table), line) for line in lines)
    assert second.shipped
    assert second.at(lines[1]).ev == pytest.approx(first.at(lines[0]).ev, abs=1e-3)


def test_a_line_that_the_stored_tree_lacks_is_solved_afresh():
    game = Game(Table((50,) * 4, ANTE))
    start = HandState.start(game.table)
    assert solve(game, start.raise_to(2).fold().check_or_call()).shipped
    for line in (
        start.raise_to(2.3),
        start.check_or_call(),
        start.raise_to(50),
        start.raise_to(2).check_or_call(),
    ):
        assert not solve(game, line).shipped


@pytest.mark.slow
def test_the_errors_against_published_totals_are_no_worse_than_documented():
    deep = [reference for reference in REFERENCES if reference.depth >= 15]
    errors = [pair for reference in deep for pair in reference.errors(reference.solved()).values()]
    assert sum(abs(error) > target for error, target in errors) <= 5
    assert all(abs(error) < target + 1 for error, target in errors)
    for reference in REFERENCES:
        assert reference.implied_error() <= solve(reference.game, reference.line).at(reference.line).margin
