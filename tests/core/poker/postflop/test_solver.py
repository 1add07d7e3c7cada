import pickle
import subprocess
import sys
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

from core.parsing.ranges import parse_range
from core.poker.cards import cards_named
from core.poker.equity import Holdings, equity_of
from core.poker.hand_state import Move
from core.poker.postflop.cost import estimate
from core.poker.postflop.margins import UNCOMMON_LINE, margin
from core.poker.postflop.matchups import Matchups
from core.poker.postflop.solver import exploit, solve
from core.poker.postflop.spot import CALL, CHECK, FOLD, IP, OOP, SUIT_SWAPS, SWAPPED_COMBOS, Lock, Sizes, Step
from core.poker.table import Blinds, Table
from tests.support.postflop import combo, spot_on

RIVER, TURN, FLOP = "Qs7s2dJd3c", "Qs7s2sJd", "Th8h4d"
BET = Step(Move.BET, 75)
BUBBLE = Table((150, 400, 30, 300), Blinds(5, 10), (50, 30, 20))

on_each_street = pytest.mark.parametrize("board", [RIVER, TURN, FLOP])


@on_each_street
def test_the_evs_sum_to_the_pot_and_are_the_mean_of_the_hands(board):
    solution = solve(spot_on(board))
    first = solution.at(())
    assert sum(solution.ev) == pytest.approx(100, abs=0.01)
    assert (first.strategy * first.ev).sum(axis=0) @ first.weights == pytest.approx(
        solution.ev[OOP], abs=0.05
    )
    replies = [solution.at((step,)) for step in first.steps]
    assert [reply.chance for reply in replies] == pytest.approx(first.frequencies, abs=1e-6)
    in_position = sum(r.chance * (r.strategy * r.ev).sum(axis=0) @ r.weights for r in replies)
    assert in_position == pytest.approx(solution.ev[IP], abs=0.05)


@on_each_street
def test_swapping_suits_changes_nothing(board):
    spot = spot_on(board, oop="99-66, AQs-ATs, KTs+, 87s, AhJc, Kh9h:0.3")
    cards, combos = SUIT_SWAPS[9], SWAPPED_COMBOS[9]
    ranges = tuple(weights[np.argsort(combos)] for weights in spot.ranges)
    swapped = replace(spot, board=tuple(cards[list(spot.board)].tolist()), ranges=ranges)
    one, other = solve(spot, 0.0005), solve(swapped, 0.0005)
    assert one.ev == pytest.approx(other.ev, abs=0.02)
    assert one.at(()).ev.max(axis=0) == pytest.approx(other.at(()).ev.max(axis=0)[combos], abs=1)


@pytest.mark.parametrize(
    ("board", "exact"), [(TURN, False), ("Jh9h4h", False), ("8c8d3h", False), ("Jh9h4h", True)]
)
def test_dealing_one_card_for_like_suits_gives_the_same_value(board, exact):
    spot = spot_on(board, "TT, 66, AQs, KQs", "QQ, AKs, 76s, ATo", stack=75, exact=exact)
    uneven = replace(spot, ranges=(spot.ranges[OOP] * np.linspace(1, 1.0001, 1326), spot.ranges[IP]))
    assert (len(spot.symmetries()) > 1, len(uneven.symmetries())) == (True, 1)
    assert solve(spot, 0.001).ev == pytest.approx(solve(uneven, 0.001).ev, abs=0.1)


def test_a_lock_on_one_suit_stops_suits_being_merged():
    strategy = np.full((2, 1326), np.nan)
    strategy[:, combo("AhQh")] = 0, 1
    solution = solve(spot_on(TURN, locks=(Lock((), strategy),)))
    assert len(solution.spot.symmetries()) == 1 < len(spot_on(TURN).symmetries())
    assert solution.at(()).strategy[:, combo("AhQh")] == pytest.approx([0, 1])


@on_each_street
@pytest.mark.parametrize("seed", range(2))
def test_a_lock_is_kept_and_never_helps_the_locked_player(board, seed):
    rng = np.random.default_rng(seed)
    spot = spot_on(board)
    strategy = rng.dirichlet(np.ones(2), 1326).T
    strategy[:, rng.random(1326) < 0.5 * seed] = np.nan
    locked = replace(spot, locks=(Lock((CHECK,), strategy),))
    free, again, exploited = solve(spot, 0.002), solve(locked, 0.002), exploit(locked, OOP, 0.002)
    fixed = again.at((CHECK,)).held & ~np.isnan(strategy[0])
    for solution in (again, exploited):
        assert solution.at((CHECK,)).strategy[:, fixed] == pytest.approx(strategy[:, fixed], abs=0.001)
    assert again.exploitability <= 0.002
    assert exploited.ev[IP] - 0.4 < again.ev[IP] < free.ev[IP]
    assert sum(exploited.ev) == pytest.approx(100, abs=0.01)


def test_against_someone_who_never_bluffs_a_bluff_catcher_folds():
    spot = spot_on("Ks8d3c2h7s", "AA, QJs, QJo", "TT, 99", stack=100, bets=(1,))
    honest = np.array([parse_range("QJs, QJo"), parse_range("AA")]) + np.array([[1e-30], [0]])
    facing = exploit(replace(spot, locks=(Lock((), honest),)), IP).at((Step(Move.BET, 100),))
    assert facing.names == ("fold", "call")
    assert facing.frequencies == pytest.approx([1, 0])
    assert facing.ev[:, combo("ThTd")] == pytest.approx([0, -100], abs=0.01)


@pytest.mark.parametrize(("board", "exact"), [(RIVER, False), (TURN, False), (FLOP, True), (FLOP, False)])
def test_calling_an_all_in_is_worth_the_equity_against_what_bets(board, exact):
    spot = spot_on(board, "TT, 66, AQs, KQs, 65s", "QQ, AKs, 76s, ATo", stack=75, exact=exact)
    facing = solve(spot, 1).at((BET,))
    equities = Matchups(spot).equities(IP, facing.reach[OOP])[facing.held]
    assert facing.ev[1, facing.held] == pytest.approx(equities * 250 - 75, abs=0.2)


@on_each_street
def test_matchups_agree_with_the_equity_calculator(board):
    spot = spot_on(board)
    matchups, hand = Matchups(spot), cards_named("AcQc")
    expected = equity_of(
        [Holdings.of_range(parse_range("AcQc")), Holdings.of_range(spot.ranges[IP])], spot.board
    )
    assert matchups.equities(OOP, spot.ranges[IP])[combo("AcQc")] == pytest.approx(expected.equities[0])
    each = matchups.of_hand(OOP, hand)
    assert np.isnan(each[combo("AcKc")])
    assert each[combo("KhKc")] == pytest.approx(1 - matchups.of_hand(IP, cards_named("KhKc"))[combo("AcQc")])


def test_merging_like_hands_on_a_quick_flops_turn_barely_moves_their_equity():
    spot = spot_on(FLOP, "40%", "30%", stack=75)
    facing = solve(spot, 1).at((BET,))
    equities = Matchups(spot).equities(IP, facing.reach[OOP])[facing.held]
    errors = np.abs((facing.ev[1, facing.held] + 75) / 250 - equities)
    assert 1e-4 < errors.mean() < 0.003
    assert errors.max() < 0.015


def test_under_icm_the_quick_flop_prices_an_all_in_as_the_full_solve_does():
    spot = spot_on(FLOP, "AKs, 99", "AKo, JJ", bets=(2,), table=BUBBLE, seats=(0, 1))
    shove = (Step(Move.BET, 150),)
    always = Lock((), np.array([np.zeros(1326), np.ones(1326)]))
    quick, full = (solve(replace(spot, exact=exact, locks=(always,))).at(shove) for exact in (False, True))
    assert quick.ev == pytest.approx(full.ev, abs=0.2)


@on_each_street
def test_every_hand_plays_within_the_grading_margin_even_where_it_never_goes(board):
    solution = solve(spot_on(board, stack=400), 0.002)
    for decision in map(solution.at, solution.lines):
        assert decision.strategy[:, decision.held].sum(axis=0) == pytest.approx(1)
        assert np.isfinite(decision.ev).all()
        if decision.chance > UNCOMMON_LINE:
            losses = decision.ev.max(axis=0) - (decision.strategy * decision.ev).sum(axis=0)
            assert losses.max() < margin(solution, decision.line)


def test_a_hand_outside_the_range_gets_evs_and_changes_nothing():
    spot = spot_on(TURN)
    wider = spot.with_hand(IP, cards_named("4h3h"))
    assert len(wider.symmetries()) == len(spot.symmetries())
    solution = solve(wider, 0.001)
    assert solution.ev == pytest.approx(solve(spot, 0.001).ev, abs=0.1)
    facing = solution.at((BET,))
    assert facing.steps[facing.ev[:, combo("4h3h")].argmax()] == FOLD


def test_the_next_street_starts_from_what_the_line_leaves():
    turn = solve(spot_on(TURN, table=BUBBLE, seats=(0, 1)))
    line, (card,) = (CHECK, BET, CALL), cards_named("Ah")
    river = turn.next_spot(line, card)
    assert (river.pot, river.stack, river.table.stacks) == (250, 75, (75, 325, 30, 300))
    bets = turn.at((CHECK,)).strategy[1] * turn.spot.ranges[IP]
    assert river.ranges[IP][combo("KsKd")] == pytest.approx(bets[combo("KsKd")] / bets.max(), abs=0.002)
    assert river.ranges[IP][combo("AhAs")] == 0
    assert solve(river).exploitability <= 0.005
    for over in ((BET, FOLD), (BET,), (BET, Step(Move.RAISE, 150), CALL)):
        with pytest.raises(ValueError, match="no betting follows"):
            turn.next_spot(over, card)


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("sizes", [(), (Sizes((), ()),) * 3])
def test_one_hand_against_one_hand_can_be_solved(exact, sizes):
    """Some turn cards leave a player with no hand at all."""
    spot = replace(spot_on(FLOP, "AhKh", "TsTd", stack=60, exact=exact), sizes=sizes)
    solution = solve(spot)
    assert sum(solution.ev) == pytest.approx(100, abs=0.01)
    if sizes:
        equity = Matchups(spot).of_hand(OOP, cards_named("AhKh"))[combo("TsTd")]
        assert solution.ev[OOP] == pytest.approx(100 * equity, abs=0.01)


def test_progress_only_rises_and_a_deadline_stops_the_solve():
    shown = []
    solve(spot_on(TURN), progress=shown.append)
    assert shown == sorted(shown)
    assert shown[0] < 0.1 and shown[-1] == 1
    hurried = solve(spot_on(TURN), seconds=0)
    assert hurried.iterations == 1
    assert hurried.exploitability > 0.05


@pytest.mark.parametrize("board", [TURN, FLOP])
def test_the_memory_estimate_is_close(board):
    spot = spot_on(board, "40%", "40%", stack=600, bets=None, raises=None)
    solve(spot_on(board), seconds=0)
    tracemalloc.start()
    solve(spot, seconds=0)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert estimate(spot).megabytes == pytest.approx(peak / 1e6, rel=0.3)


def test_a_solution_is_small_and_is_read_without_numba():
    stored = pickle.dumps(solve(spot_on(FLOP, "40%", "40%", stack=700, bets=None, raises=None), 0.05))
    assert len(stored) < 100_000
    reader = (
        "import pickle, sys; from core.poker.postflop import cost, margins, matchups;"
        "pickle.load(sys.stdin.buffer).at(()).frequencies; sys.exit('numba' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", reader], input=stored, check=True)
