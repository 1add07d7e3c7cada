"""A player's habits, such as "folds 60% to a raise", as locks on a solved street.

A habit changes as little as it can. Where it gives a share, the hands that the equilibrium values most for
that action take it. Whatever it leaves open is played as in the equilibrium.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from core.errors import UserError
from core.poker.hand_state import Move
from core.poker.postflop.matchups import Matchups
from core.poker.postflop.solution import Decision, Solution
from core.poker.postflop.spot import Line, Lock, unblocked
from core.poker.ranges import Range
from core.text import quote

Floats = NDArray[np.float64]

VALUE_EQUITY = 0.5
"""A bet or raise with less equity than this, against the opponent's range at that point, is a bluff."""


@dataclass(frozen=True, eq=False)
class Habit:
    words: str
    player: int
    move: Move | None
    """None for never bluffing."""
    facing: Move | None = None
    """Only against a bet, or only against a raise."""
    share: float = 0
    """Of the hands that reach each decision. Not used if there are `hands`."""
    hands: Range | None = None

    def actions(self, decision: Decision) -> NDArray[np.bool_]:
        """[action]: those that the habit speaks of. None of them, if it does not apply to the decision."""
        faced = decision.line[-1].move if decision.line else None
        applies = decision.player == self.player and self.facing in (None, faced) and len(decision.steps) > 1
        moves = (self.move,) if self.move else (Move.BET, Move.RAISE)
        return np.array([applies and step.move in moves for step in decision.steps])


def locks_for(solution: Solution, habits: Sequence[Habit]) -> tuple[Lock, ...]:
    """`solution` is the equilibrium. A later habit overrides an earlier one where they disagree."""
    locked: dict[Line, Floats] = {}
    matchups = Matchups(solution.spot)
    unused = list(habits)
    for line in sorted(solution.lines, key=len):
        decision = solution.at(line)
        for habit in habits:
            if not (actions := habit.actions(decision)).any():
                continue
            strategy = locked.get(line, decision.strategy.astype(np.float64))
            if habit.move is None:
                equities = matchups.equities(decision.player, decision.reach[1 - decision.player])
                taken = strategy[actions].sum(axis=0) * (equities >= VALUE_EQUITY)
            elif habit.hands is not None:
                taken = habit.hands
            else:
                taken = _keenest(habit.share, _keenness(decision, actions), _reach(solution, line, locked))
            locked[line] = _with_frequency(decision, strategy, actions, taken)
            unused = [each for each in unused if each is not habit]
    if unused:
        raise UserError(
            f"{quote(unused[0].words)} cannot apply: that choice never comes up with these sizes."
        )
    return tuple(Lock(line, strategy) for line, strategy in locked.items())


def from_line(best_reply: Solution, equilibrium: Solution, line: Line, exploiter: int) -> Solution:
    """The best reply, for the hands that the equilibrium brings down this line.

    Left to itself, it might have played the line with few hands or none, and it has been played.
    """
    earlier = {line[:length]: equilibrium.nodes[line[:length]] for length in range(len(line))}
    own = {each: node for each, node in earlier.items() if node.player == exploiter}
    return replace(best_reply, nodes={**best_reply.nodes, **own})


def _reach(solution: Solution, line: Line, locked: dict[Line, Floats]) -> Range:
    """How likely the player to act is to hold each combo, after the locks earlier in the line."""
    player = solution.at(line).player
    reach = solution.spot.ranges[player] * unblocked(solution.reach(line)[1 - player])
    for length, step in enumerate(line):
        if (earlier := solution.at(line[:length])).player == player:
            reach *= locked.get(earlier.line, earlier.strategy)[earlier.steps.index(step)]
    return reach


def _keenness(decision: Decision, actions: NDArray[np.bool_]) -> Floats:
    """[combo]: what the actions gain. A call is set against folding, so the strongest hands call first."""
    is_call = decision.steps[int(actions.argmax())].move is Move.CALL
    gain: Floats = decision.ev[actions].max(axis=0) - (0 if is_call else decision.ev[~actions].max(axis=0))
    return gain


def _keenest(share: float, keenness: Floats, weights: Range) -> Floats:
    """[combo]: how often each acts, if the keenest `share` of the range does. Equals act alike."""
    if share in (0, 1) or not weights.any():
        return np.full(len(weights), float(share))
    _, level = np.unique(-keenness.astype(np.float32), return_inverse=True)
    sizes = np.bincount(level, weights) / weights.sum()
    taken: Floats = np.clip((share - (sizes.cumsum() - sizes)) / np.maximum(sizes, 1e-12), 0, 1)[level]
    return taken


def _with_frequency(
    decision: Decision, strategy: Floats, actions: NDArray[np.bool_], taken: Floats
) -> Floats:
    """[action, combo]: each combo takes `actions` as often as `taken` says, and otherwise plays as before."""

    def best_of(among: NDArray[np.bool_]) -> Floats:
        best = np.where(among[:, None], decision.ev, -np.inf).argmax(axis=0)
        return np.asarray(np.eye(len(among))[best].T)

    inside = strategy * actions[:, None]
    before = inside.sum(axis=0)
    mix = np.where(before > 0.01, inside / np.maximum(before, 0.01), best_of(actions))
    # A hand that gives up its action stays passive if it can: being told not to call is no reason to raise.
    passive = ~actions & np.array([not step.to for step in decision.steps])
    otherwise = strategy - inside + before * best_of(passive if passive.any() else ~actions)
    return np.where(decision.held, taken * mix + (1 - taken) * otherwise, np.nan)
