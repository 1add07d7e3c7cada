"""Exact equity of two Hold'em ranges, in time linear in their combos.

On each runout, a table holds the villain's weight below each level of strength: over all combos, and
over those that hold each card. The weight that hero's (a, b) beats is then

    below[all] − below[a] − below[b]

and the villain's own (a, b), which that removes twice, is added back to the ties.
"""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from core.poker.cards import COMBOS
from core.poker.equity.matchup import Holdings, Matchup
from core.poker.equity.tally import POT, Equity, Floats, Tally
from core.poker.evaluator import Cards, Ranks, rank_holdings
from core.poker.preflop import boards_against, combos_of
from core.poker.runouts import card_masks, complete_boards

_ALL = 52
_PASS = 24  # runouts at a time, so that the table stays in the processor's cache
_LEVEL_SIZE = _PASS * (_ALL + 1)


def preflop_equity(matchup: Matchup) -> Equity:
    """With no board and no dead cards."""
    hero, villain = matchup.players
    won, tied, dealt = boards_against(_combos(hero), _as_range(villain)) @ hero.weights
    tally = Tally(matchup)
    tally.add(np.zeros((1, 5), dtype=np.intp), _sums(won, tied, dealt - won - tied)[..., None])
    return tally.result()


def postflop_equity(matchup: Matchup) -> Equity:
    hero, villain = matchup.players
    runouts = complete_boards(matchup.board, matchup.unseen)
    won, not_lost, dealt = _weights_by_runout(hero, villain, runouts)
    counts = np.array([won, not_lost - won, dealt - not_lost])
    # Subtraction leaves rounding dust where the true weight is 0; no real deal weighs this little.
    lightest = hero.weights.min() * villain.weights.min()
    dust = min(lightest / 2, 1e-12 * hero.weights.sum() * villain.weights.sum())
    tally = Tally(matchup)
    tally.add(runouts, _sums(*np.where(counts > dust, counts, 0)))
    return tally.result()


def _weights_by_runout(hero: Holdings, villain: Holdings, runouts: NDArray[np.int8]) -> Floats:
    """[(hero wins, hero does not lose, dealt), runout]: the weight of the pairs of combos."""
    combos, column_of = np.unique(np.concatenate((_combos(hero), _combos(villain))), return_inverse=True)
    hero_columns, villain_columns = column_of[: len(hero)], column_of[len(hero) :]
    # Whole passes only: the runouts that pad the last one are dropped at the end.
    padded = np.resize(runouts, (-(-len(runouts) // _PASS) * _PASS, 5))
    ranks = np.ascontiguousarray(rank_holdings(COMBOS[combos], padded).T)  # [runout, combo]
    ranks *= card_masks(padded)[:, None] & card_masks(COMBOS[combos]) == 0

    hero_cells, villain_cells = _level_zero_cells(hero), _level_zero_cells(villain)
    villain_weights = np.broadcast_to(villain.weights, villain_cells.shape).ravel()
    same_hand = _as_range(villain)[_combos(hero)]
    signs = np.array([1.0, -1.0, -1.0])
    results = np.empty((3, len(padded)))
    for start in range(0, len(padded), _PASS):
        part = slice(start, start + _PASS)
        levels = _levels(ranks[part])
        below = _weight_below(
            levels.take(villain_columns, axis=1), villain_cells, villain_weights, levels.max()
        )
        hero_levels = levels.take(hero_columns, axis=1)
        weights = np.where(hero_levels > 0, hero.weights, 0.0)
        cells = hero_levels * _LEVEL_SIZE + hero_cells
        for row, (table, at) in enumerate(((below, cells), (below[1:], cells), (below[-1], hero_cells))):
            results[row, part] = signs @ np.vecdot(table.take(at, mode="clip"), weights)
        results[1:, part] += weights @ same_hand
    return results[:, : len(runouts)]


def _combos(player: Holdings) -> Cards:
    return combos_of(player.cards)


def _as_range(player: Holdings) -> Floats:
    return np.bincount(_combos(player), player.weights, minlength=len(COMBOS)).astype(np.float64)


def _sums(won: Floats, tied: Floats, lost: Floats) -> Floats:
    return np.array(
        [[POT * (won + tied / 2), POT * (lost + tied / 2)], [won, lost], [won + tied, lost + tied]]
    )


def _levels(ranks: Ranks) -> Cards:
    """[runout, combo]: each runout's distinct ranks numbered from 1. Rank 0, a clash, stays 0."""
    # Sorting ranks with their positions in the low bits is quicker than argsort.
    packed = ranks.astype(np.int32) << 16 | np.arange(ranks.size, dtype=np.int32).reshape(ranks.shape)
    packed.sort(axis=1)
    ordered = packed >> 16
    steps = ordered > 0
    steps[:, 1:] = ordered[:, 1:] > ordered[:, :-1]
    levels = np.empty(ranks.size, dtype=np.intp)
    levels[(packed & 0xFFFF).astype(np.intp)] = steps.cumsum(axis=1)
    return levels.reshape(ranks.shape)


def _level_zero_cells(player: Holdings) -> Cards:
    """[(all, first card, second card), runout, combo]: flat indexes into [runout, card or `_ALL`]."""
    columns = np.vstack((np.full(len(player), _ALL), player.cards.T))
    return np.ascontiguousarray(columns[:, None, :] + (_ALL + 1) * np.arange(_PASS)[:, None])


def _weight_below(levels: Cards, cells: Cards, weights: Floats, top_level: int) -> Floats:
    """[level, cell]: the weight of the combos under each level, up to one past the top."""
    at = ((levels + 1) * _LEVEL_SIZE + cells).ravel()
    table = np.bincount(at, weights, (top_level + 2) * _LEVEL_SIZE).view(np.float64).reshape(-1, _LEVEL_SIZE)
    table[1] = 0  # the combos that clash with the runout
    # Adding whole rows is several times quicker than cumsum along the first axis.
    for lower, row in pairwise(table[2:]):
        row += lower
    return table
