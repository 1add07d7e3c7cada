"""Solving a spot by discounted counterfactual regret minimisation (Brown and Sandholm, 2019).

On iteration t, positive regrets are multiplied by t^1.5 / (t^1.5 + 1) and negative ones by a half, and the
strategy joins the average with weight t^4. The players take turns to update.
"""

import math
import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from core.poker.cards import COMBOS
from core.poker.postflop.game import Game
from core.poker.postflop.kernels import ADOPT, BEST, FOLLOW, LEARN, Floats, Pass
from core.poker.postflop.payoffs import LOSS, WIN, price
from core.poker.postflop.solution import Solution, SolvedNode
from core.poker.postflop.spot import IP, OOP, PLAYERS, Spot, unblocked

Progress = Callable[[float], object]
"""Is given the share of the work that is done, from 0 to 1."""

MOST_ITERATIONS = 5_000
_FIRST_CHECK = 20
_CONVERGENCE = 1.7
"""Exploitability falls about as fast as the number of iterations to this power."""


class _Training(NamedTuple):
    exploitability: float
    iterations: int


def solve(
    spot: Spot, accuracy: float = 0.005, *, seconds: float | None = None, progress: Progress | None = None
) -> Solution:
    """The equilibrium, given any locks, to this share of the pot or for this many seconds."""
    deadline = _deadline(seconds)
    game = Game(spot)
    _apply_locks(game)
    return _read_solution(game, _train(game, accuracy, deadline, progress))


def exploit(
    spot: Spot,
    player: int,
    accuracy: float = 0.005,
    *,
    seconds: float | None = None,
    progress: Progress | None = None,
) -> Solution:
    """The player's best response to an opponent who plays the unlocked equilibrium, except at the locks.

    The result's `exploitability` is that of the equilibrium.
    """
    deadline = _deadline(seconds)
    game = Game(spot)
    training = _train(game, accuracy, deadline, progress)
    _apply_locks(game)
    _value(game, player, ADOPT)
    return _read_solution(game, training)


def _deadline(seconds: float | None) -> float:
    return math.inf if seconds is None else time.monotonic() + seconds


def _train(game: Game, accuracy: float, deadline: float, progress: Progress | None) -> _Training:
    """A check costs most of an iteration, so each is timed from how far off the last one was."""
    done, check, expected, shown = 0, _FIRST_CHECK, 5.0 * _FIRST_CHECK, 0.0
    while True:
        done += 1
        discount = (done - 1) ** 1.5
        for player in PLAYERS:
            game.walk(player, Pass(LEARN, discount / (discount + 1), float(done) ** 4))
        must_stop = done >= MOST_ITERATIONS or time.monotonic() >= deadline
        if done >= check or must_stop:
            left = _exploitability(game)
            if left <= accuracy or must_stop:
                if progress:
                    progress(1)
                return _Training(left, done)
            expected = done * (left / max(accuracy, 1e-9)) ** (1 / _CONVERGENCE)
            # The fall is uneven, so look again a little early.
            check = math.ceil(min(max(0.92 * expected, 1.04 * done + 1), 1.6 * done))
        if progress:
            progress(shown := max(shown, min(done / expected, 0.99)))


def _value(game: Game, player: int, mode: int) -> float:
    return game.walk(player, Pass(mode, 0.0, 0.0))


def _exploitability(game: Game) -> float:
    gains = sum(_value(game, player, BEST) for player in PLAYERS)
    # In chips the players' own values cancel.
    if game.spot.table is not None:
        gains -= sum(_value(game, player, FOLLOW) for player in PLAYERS)
    return max(gains / 2, 0)


def _apply_locks(game: Game) -> None:
    """A locked hand's regrets are set to its strategy, and the kernels leave them so."""
    sides, tree = game.streets[0], game.trees[0]
    nodes = {node.line: (p, index, node) for p in PLAYERS for index, node in enumerate(tree.nodes[p])}
    for line, strategy in game.spot.locks:
        player, index, node = nodes[line]
        shares = strategy[:, game.spot.hands[player]]
        fixed = ~np.isnan(shares).any(axis=0)
        shares = shares[:, fixed]
        if len(shares) != len(node.steps) or (shares < 0).any() or not shares.sum(axis=0).all():
            raise ValueError("a lock needs each action's frequency for every hand that it fixes")
        side = sides[player]
        if not len(side.locked):
            side = sides[player] = side._replace(
                locked=np.zeros((len(side.nodes), side.flow.shape[1]), np.float32)
            )
        places, first = side.slots[0, fixed], node.first - len(side.entries)
        side.locked[index, places] = 1
        for weights in (side.regrets[0], side.average[0]):
            weights[first : first + len(shares), places] = shares


def _read_solution(game: Game, training: _Training) -> Solution:
    spot = game.spot
    ev, nodes = [], {}
    for player in PLAYERS:
        ev.append((_value(game, player, FOLLOW) + 0.5) * spot.pot)
        side, rival = game.streets[0][player], game.streets[0][1 - player]
        values, average = game.in_range_order(player, side.flow), game.in_range_order(player, side.average[0])
        reach = game.in_range_order(1 - player, rival.flow)
        own_nodes = game.trees[0].nodes[player]
        stakes = [spot.state_at(node.line).put_in[1 - player] for node in own_nodes]
        folds = price(spot, stakes).chips[player, LOSS] / spot.pot - 0.5
        most = game.payoffs.chips[player, WIN].max() / spot.pot - 0.5
        least = game.payoffs.chips[player, LOSS].min() / spot.pot - 0.5
        for node, fold in zip(own_nodes, folds, strict=True):
            actions = np.arange(node.first, node.first + len(node.steps))
            shares = average[actions - len(side.entries)].astype(np.float64) + 1e-30
            opposed = _opposing_reach(spot, player, reach[node.before[1 - player]])
            # A hand that blocks nearly all of the opposing range is left with rounding noise.
            worth = np.divide(values[actions], opposed, out=np.full(shares.shape, fold), where=opposed > 0)
            worth = worth.clip(least, most) - fold
            worth[[step.move == "fold" for step in node.steps]] = 0
            strategy = shares / shares.sum(axis=0)
            nodes[node.line] = SolvedNode(
                player, node.steps, strategy.astype(np.float16), worth.astype(np.float16)
            )
    return Solution(spot, (ev[OOP], ev[IP]), *training, game.payoffs.chip_worth, nodes)


def _opposing_reach(spot: Spot, player: int, reach: Floats) -> np.ndarray:
    """[hand]: the reach of the opposing hands that it does not block."""
    by_combo = np.zeros(len(COMBOS))
    by_combo[spot.hands[1 - player]] = reach
    return unblocked(by_combo)[spot.hands[player]]
