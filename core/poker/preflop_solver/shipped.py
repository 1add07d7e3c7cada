"""Solves of the standard tables, from the file that `scripts/build_preflop_solves.py` writes.

Only strategies are stored. The tree is grown again and priced, so EVs and exploitability are measured afresh.
"""

from dataclasses import replace
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO

import numpy as np
from numpy.lib.npyio import NpzFile
from numpy.typing import NDArray

from core.poker.hand_state import HandState, Move
from core.poker.preflop_solver.choices import Betting, default_totals
from core.poker.preflop_solver.game import Game
from core.poker.preflop_solver.hand_classes import CLASSES
from core.poker.preflop_solver.search import Search
from core.poker.preflop_solver.solution import Solution
from core.poker.preflop_solver.standard_games import STANDARD_GAMES, solve_name
from core.poker.preflop_solver.tree import USUAL_ROOM, build_tree, start_of

__all__ = ["SOLVES_FILE", "STANDARD_GAMES", "look_up", "packed", "unopened"]

SOLVES_FILE = "data/preflop_solves.npz"
_STEPS = 200


def look_up(game: Game, line: HandState, whole: bool) -> Solution | None:
    """None unless the table is standard, and the line keeps to its tree and to actions that it takes."""
    entered = (action.player for action in line.actions if action.move is not Move.FOLD)
    first = 0 if whole else next(entered, len(line.actions))
    if first >= game.table.seats - 1 or solve_name(game, first) not in _stored() or not _is_usual(game, line):
        return None
    solution = replace(_load(game, first, whole), line=line)
    return None if solution.rare else solution


def _is_usual(game: Game, line: HandState) -> bool:
    state = HandState.start(game.table)
    if start_of(game.table, line) != state:
        return False
    for action in line.actions:
        betting = Betting.of(state)
        if state.waiting[:1] != (action.player,):
            return False
        if action.move is not Move.FOLD and (
            len(betting.entered | {action.player}) > USUAL_ROOM
            or action.total not in default_totals(state, betting, all_in_or_fold=False).values()
        ):
            return False
        state = state.record(action.player, action.move, action.paid)
    # A third player's choice depends on whether a fourth may follow, which the stored trees leave out.
    return len(Betting.of(state).entered.union(state.waiting[:2])) <= USUAL_ROOM


def unopened(game: Game, seat: int) -> HandState:
    """The hand folded to this seat."""
    state = HandState.start(game.table)
    for _ in range(seat):
        state = state.fold()
    return state


@lru_cache(maxsize=4)
def _load(game: Game, first: int, whole: bool) -> Solution:
    line = unopened(game, first)
    search = Search(game, build_tree(game, line, whole=whole, room_after_fold=USUAL_ROOM if whole else 0))
    # A fold is a decision's last branch, so the whole tree is each seat's first-in tree in turn.
    seats = range(game.table.seats - 1) if whole else (first,)
    steps = np.vstack([_stored()[str(solve_name(game, seat))] for seat in seats])
    search.strategy[search.layout.free, :CLASSES] = steps / np.float32(_STEPS)
    search.adopt(search.strategy)
    return Solution(game, line, search, shipped=True)


def packed(search: Search) -> NDArray[np.uint8]:
    """[action, class]: the strategy in whole steps, rounded so that each decision's sum is exact."""
    running = np.round(search.strategy[:, :, :CLASSES].cumsum(axis=1) * _STEPS)
    steps: NDArray[np.uint8] = np.diff(running, axis=1, prepend=0)[search.layout.free].astype(np.uint8)
    return steps


@cache
def _stored() -> NpzFile:
    stored: NpzFile = np.load(BytesIO(files("core.poker").joinpath(SOLVES_FILE).read_bytes()))
    return stored
