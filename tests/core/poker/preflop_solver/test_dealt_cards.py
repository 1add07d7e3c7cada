"""An all-in's EV against real cards, dealt to the solved ranges and paid out by the hand state's pots."""

import numpy as np
import pytest

from core.poker.cards import CLASS_NAMES, COMBO_CLASS, COMBOS
from core.poker.evaluator import rank_hands
from core.poker.hand_state import HandState
from core.poker.preflop import combos_of
from core.poker.preflop_solver.game import Game, Kind
from core.poker.preflop_solver.solver import solve
from core.poker.table import Blinds, Table
from core.poker.worth import worth_changes

DEALS = 100_000
ANTE = Blinds(0.5, 1, big_blind_ante=1)
CHIPS = Table((20, 22, 14, 25), ANTE)
KNOCKOUT = Table((9, 22, 14, 18), ANTE, payouts=(50, 30, 20), bounties=(20, 10, 10, 10))


def dealt_ev(solution, line, hand, rng):
    """The mean and standard error of all-in less fold. Any flop that follows is checked down."""
    table, hero = line.table, line.actor
    own = COMBOS[np.flatnonzero(hand == COMBO_CLASS)[0]]
    deck = rng.permuted(np.tile(np.setdiff1d(range(52), own), (DEALS, 1)), axis=1)
    holes = deck[:, 5 : 5 + 2 * table.seats].reshape(DEALS, -1, 2).copy()
    holes[:, hero] = own
    classes = COMBO_CLASS[combos_of(holes)]
    ranks = rank_hands(np.concatenate((holes, np.repeat(deck[:, None, :5], table.seats, axis=1)), axis=2))
    weights = np.prod(
        [w[classes[:, seat]] for seat, w in solution.ranges(line).items() if seat != hero], axis=0
    )

    def play(state, chances):
        if state.waiting:
            decision = solution.at(state)
            by_choice = decision.strategy[:, classes[:, state.actor]]
            return sum(play(decision.after(i), chances * each) for i, each in enumerate(by_choice))
        stacks = np.tile(np.array(table.stacks, float), (DEALS, 1))
        for pot in state.pots:
            stacks -= pot.paid
            best = ranks[:, pot.contenders] == ranks[:, pot.contenders].max(axis=1, keepdims=True)
            stacks[:, pot.contenders] += pot.amount * best / best.sum(axis=1, keepdims=True)
        stacks[:, -1] -= table.dead_ante
        places = np.where(np.isin(range(table.seats), state.live), -ranks, 1)
        return chances * worth_changes(table, stacks.round(6), places).big_blinds[:, hero]

    decision = solution.at(line)
    assert decision.choices[-1].kind in (Kind.ALL_IN, Kind.CALL)
    gains = play(decision.after(len(decision.choices) - 1), 1.0) - play(decision.after(0), 1.0)
    mean = np.average(gains, weights=weights)
    return mean, np.sqrt(((weights * (gains - mean)) ** 2).sum()) / weights.sum()


@pytest.mark.parametrize(
    ("line", "name"),
    [
        (HandState.start(CHIPS).fold().raise_to(2).fold(), "A5s"),
        (HandState.start(CHIPS).fold().raise_to(2).fold(), "76s"),
        (HandState.start(CHIPS).fold().raise_to(2).raise_to(14), "TT"),
        pytest.param(
            HandState.start(KNOCKOUT).raise_to(9).fold().raise_to(14), "AKo", marks=pytest.mark.slow
        ),
    ],
)
def test_an_all_ins_ev_matches_real_cards(line, name):
    solution, hand = solve(Game(line.table), line), CLASS_NAMES.index(name)
    mean, error = dealt_ev(solution, line, hand, np.random.default_rng(1))
    assert solution.at(line).ev[-1, hand] == pytest.approx(mean, abs=0.05 + 3 * error)
