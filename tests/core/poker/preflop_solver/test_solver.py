import random
from dataclasses import replace

import numpy as np
import pytest

from core.errors import UserError
from core.poker.cards import CLASS_NAMES, CLASS_SIZES
from core.poker.hand_state import HandState
from core.poker.preflop_solver.game import Game, Kind, Lock, Rake
from core.poker.preflop_solver.margins import GRADING_MARGIN, RARE_LINE_MARGIN
from core.poker.preflop_solver.solver import ACCURATE, QUICK, solve
from core.poker.pushfold import game as pushfold_game
from core.poker.pushfold import solver as pushfold
from core.poker.ranges import class_weights, top_range
from core.poker.table import Blinds, Post, Table

ANTE = Blinds(0.5, 1, big_blind_ante=1)
ACES, TRASH = CLASS_NAMES.index("AA"), CLASS_NAMES.index("72o")


def share_of(weights):
    return np.average(weights, weights=CLASS_SIZES)


def top(share):
    return tuple(class_weights(top_range(share)).tolist())


def decision_at(table, line, **options):
    return solve(Game(table, **options), line).at(line)


@pytest.mark.parametrize(
    "table",
    [
        Table((10, 10), Blinds(0.5, 1)),
        Table((12, 6, 15, 9), ANTE),
        Table((16, 10, 10, 4), Blinds(0.5, 1, 0.1), payouts=(50, 30, 20)),
        Table((14, 7, 11, 9), ANTE, payouts=(50, 30, 20), bounties=(10, 20, 5, 10)),
    ],
)
def test_all_in_or_fold_agrees_with_the_push_fold_solver(table):
    game = pushfold_game.Game.at(table)
    theirs = pushfold.solve(game)
    ours = solve(Game(table, all_in_or_fold=True), accuracy=0.001, whole=True)
    for node in theirs.tree.nodes:
        state = HandState.start(table)
        for seat in range(node[-1]):
            if seat not in node:
                state = state.fold()
            else:
                state = state.raise_to(state.all_in) if state.can_raise else state.check_or_call()
        decision = ours.at(state)
        gap = np.abs(decision.ev[-1] - theirs.gains[theirs.tree.index[node]])
        # With money at stake, three-way prices differ most for hands that are far from calling.
        near = np.abs(theirs.gains[theirs.tree.index[node]]) < 3
        assert gap[near].sum() <= near.sum() * decision.margin, node
        assert decision.shares[-1] == pytest.approx(theirs.share(node), abs=0.02), node


def test_a_solve_reaches_its_accuracy():
    solution = solve(Game(Table((31, 18, 44, 23), ANTE)), whole=True)
    assert not solution.shipped
    assert 0 < solution.exploitability <= ACCURATE


def test_a_played_size_replaces_the_usual_one_and_a_larger_one_gets_more_folds():
    table = Table((31, 32, 33), ANTE)
    start, folds = HandState.start(table), []
    for size in (2.2, 3.5):
        line = start.raise_to(size).fold()
        solution = solve(Game(table), line)
        assert [choice.to for choice in solution.at(start).choices] == [None, size, 31]
        assert not solution.rare
        folds.append(solution.at(line).frequencies["fold"])
    assert folds[1] > folds[0] + 0.1


def test_an_early_limp_is_flagged_and_gets_a_range_of_playable_hands():
    table = Table((30, 31, 32, 33), ANTE)
    line = HandState.start(table).check_or_call()
    solution = solve(Game(table), line, QUICK)
    limps = solution.ranges(line)[0]
    assert solution.rare == line.actions
    assert solution.at(line).margin == RARE_LINE_MARGIN
    assert solution.at(HandState.start(table)).margin == GRADING_MARGIN
    assert 0.08 < share_of(limps) < 0.25
    assert limps[TRASH] == 0


def test_a_fifth_player_has_a_choice_and_a_price_to_match():
    table = Table((30, 31, 32, 33, 34), ANTE)
    line = HandState.start(table).raise_to(2).check_or_call().check_or_call().check_or_call()
    decision = solve(Game(table), line, QUICK).at(line)
    assert [choice.kind for choice in decision.choices][:2] == [Kind.FOLD, Kind.CALL]
    assert decision.ev[1, CLASS_NAMES.index("76s")] > 0
    assert decision.ev[:, ACES].argmax() >= 2


def test_the_big_blind_calls_one_more_blind_when_a_tiny_shove_is_called():
    table = Table((2.1, 30, 30, 60, 19), Blinds(0.5, 1, 0.1))
    line = HandState.start(table).raise_to(2).fold().fold().check_or_call()
    decision = decision_at(table, line)
    assert decision.choices[1] == (Kind.CALL, 2)
    assert decision.ev[1, CLASS_NAMES.index("J9s")] > 0.5


def test_a_bounty_widens_a_call_and_the_bubble_tightens_it():
    chips = Table((12, 30, 14, 13), ANTE)
    locks = (Lock(0, Kind.ALL_IN, 0, top(0.3)),)
    calls = []
    for table in (replace(chips, payouts=(40, 30, 30)), chips, replace(chips, bounties=(10,) * 4)):
        line = HandState.start(table).raise_to(12).fold().fold()
        calls.append(decision_at(table, line, locks=locks).frequencies["call"])
    assert calls[0] + 0.03 < calls[1] < calls[2] - 0.03


def test_rake_tightens_the_big_blind():
    table = Table((99, 100, 101), Blinds(0.5, 1))
    line = HandState.start(table).raise_to(2.5).fold()
    free, raked = (decision_at(table, line, rake=rake) for rake in (Rake(), Rake(0.05, 3)))
    assert raked.frequencies["fold"] > free.frequencies["fold"] + 0.05


def test_a_locked_open_folds_the_rest_and_the_blinds_adjust():
    table = Table((25, 25, 25), ANTE)
    start = HandState.start(table)
    line, unused = start.raise_to(2).fold(), Lock(0, Kind.CALL, 7, top(0.1))
    solution = solve(Game(table, locks=(Lock(0, Kind.RAISE, 0, top(0.1)), unused)), line)
    assert solution.at(start).strategy[1] == pytest.approx(top(0.1))
    assert solution.at(start).frequencies["all_in"] == 0
    assert solution.at(line).frequencies["fold"] > decision_at(table, line).frequencies["fold"] + 0.1
    assert solution.unused_locks == (unused,)


def test_a_lock_however_narrow_is_the_whole_range():
    table = Table((25,) * 4, Blinds(0.5, 1))
    aces = tuple(float(name == "AA") for name in CLASS_NAMES)
    line = HandState.start(table).raise_to(2.2)
    solution = solve(Game(table, locks=(Lock(0, Kind.RAISE, 0, aces),)), line)
    assert solution.rare == ()
    assert solution.ranges(line)[0] == pytest.approx(aces, abs=1e-3)


def test_hands_outside_a_locked_call_choose_among_the_other_actions():
    table = Table((25, 25, 25), ANTE)
    line = HandState.start(table).raise_to(2).fold()
    calls = np.subtract(top(0.4), top(0.1))
    decision = decision_at(table, line, locks=(Lock(2, Kind.CALL, 1, tuple(calls)),))
    assert decision.strategy[1] == pytest.approx(calls)
    assert decision.strategy[2:, ACES].sum() == pytest.approx(1)
    assert decision.strategy[0, TRASH] == pytest.approx(1)


def test_replies_account_for_every_hand_and_an_ace_blocks_them():
    table = Table((15, 16, 17), ANTE)
    decision = decision_at(table, HandState.start(table))
    with_ace, without = (decision.replies(2, CLASS_NAMES.index(name)) for name in ("A5s", "65s"))
    assert with_ace.all_fold + sum(reply.chance for reply in with_ace.replies) == pytest.approx(1)
    assert with_ace.all_fold > without.all_fold + 0.02


def test_a_straddle_is_solved_as_it_was_posted():
    table = Table((40, 40, 40, 40), Blinds(0.5, 1))
    line = HandState.start(table, (Post(blind=2), Post(), Post(blind=0.5), Post(blind=1)))
    decision = decision_at(table, line)
    assert (decision.seat, decision.choices[1].to) == (1, 4.2)


@pytest.mark.parametrize("seed", range(24))
def test_any_legal_line_has_sound_answers_at_each_of_its_decisions(seed):
    rng = random.Random(seed)
    seats = rng.randint(2, 5)
    stacks = tuple(round(rng.choice((0.4, 1, 3, 12, 40, 200)) * rng.uniform(80, 120)) for _ in range(seats))
    blinds = rng.choice((Blinds(50, 100), Blinds(50, 100, 10), Blinds(50, 100, big_blind_ante=100)))
    table = Table(stacks, blinds, rng.choice(((), (65, 35))), bounties=rng.choice(((), (5.0,) * seats)))
    states = [HandState.start(table)]
    while (state := states[-1]).waiting:
        luck = rng.random()
        if luck < 0.35 and state.can_raise:
            states.append(state.raise_to(min(round(state.smallest_raise * 4 ** rng.random()), state.all_in)))
        else:
            states.append(
                state.fold() if luck > 0.75 and state.to_call and state.actions else state.check_or_call()
            )
    solution = solve(Game(table), state, QUICK)
    assert set(solution.ranges(state)) == set(state.live)
    for before, action in zip(states, state.actions, strict=False):
        if len(before.legal_moves) > 1:
            decision = solution.at(before)
            assert decision.choices[decision.index_of(action)].to in (None, action.total)
            assert decision.strategy.sum(axis=0) == pytest.approx(1)
            assert np.isfinite(decision.ev).all()
            assert sum(decision.frequencies.values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("table", "rake", "cause"),
    [
        (Table((20,) * 11, ANTE), Rake(), "2 to 10"),
        (Table((5000, 3000), ANTE), Rake(), "give the blinds"),
        (Table((20, 20), ANTE, (1, 1)), Rake(), "same prize"),
        (Table((20, 20), ANTE, (2, 1)), Rake(0.05), "not raked"),
    ],
)
def test_a_game_past_the_limits_is_refused(table, rake, cause):
    with pytest.raises(UserError, match=cause):
        Game(table, rake)


def test_a_run_of_folds_after_the_raise_does_not_stop_the_solve_settling():
    table = Table((31,) * 8, Blinds(0.5, 1, big_blind_ante=1))
    line = HandState.start(table).raise_to(2).fold().fold().fold().fold().fold().fold()
    assert solve(Game(table), line, 0.02).exploitability < 0.05
