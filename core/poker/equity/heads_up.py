"""Exact equity of two Hold'em ranges, in time linear in their combos.

On each runout, a table holds the villain's weight at or below each level of strength: over all combos, and
over those that hold each card. The weight that hero's (a, b) beats is then

    below[all] − below[a] − below[b]

and the villain's own (a, b), which that removes twice, is added back to the ties.
"""

from itertools import pairwise

import numpy as np

from core.poker.cards import COMBOS
from core.poker.equity.matchup import Holdings, Matchup
from core.poker.equity.tally import POT, Equity, Floats, Tally
from core.poker.evaluator import Cards, Ranks, rank_holdings
from core.poker.preflop import boards_against
from core.poker.runouts import card_masks, complete_boards

_COMBO_INDEX = np.zeros((52, 52), dtype=np.intp)
_COMBO_INDEX[COMBOS[:, 0], COMBOS[:, 1]] = _COMBO_INDEX[COMBOS[:, 1], COMBOS[:, 0]] = np.arange(len(COMBOS))
_ALL = 52
_RUNOUTS_A_PASS = 24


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
    combos, row_of = np.unique(np.concatenate((_combos(hero), _combos(villain))), return_inverse=True)
    ranks = np.ascontiguousarray(rank_holdings(COMBOS[combos], runouts).T)  # [runout, combo]
    clashes = card_masks(runouts)[:, None] & card_masks(COMBOS[combos]) != 0
    ranks *= ~clashes
    same_hand = _as_range(villain)[_combos(hero)]
    hero_rows, villain_rows = row_of[: len(hero)], row_of[len(hero) :]
    results = np.empty((3, len(runouts)))
    for start in range(0, len(runouts), _RUNOUTS_A_PASS):
        part = slice(start, start + _RUNOUTS_A_PASS)
        levels, live = _levels(ranks[part]), ~clashes[part]
        table = _cumulative_weights(villain, levels.take(villain_rows, axis=1), int(levels.max()))
        hero_levels = levels.take(hero_rows, axis=1)
        cells = _cells(hero.cards, hero_levels)
        below = _apart(table.take(cells - table[0].size, mode="clip"))
        up_to = _apart(table.take(cells)) + same_hand
        top = table[-1]
        total = (
            top[:, [_ALL]]
            - top.take(hero.cards[:, 0], axis=1)
            - top.take(hero.cards[:, 1], axis=1)
            + same_hand
        )
        weights = live.take(hero_rows, axis=1) * hero.weights
        results[:, part] = [np.vecdot(weights, beaten) for beaten in (below, up_to, total)]
    won, not_lost, dealt = results
    counts = np.array([won, not_lost - won, dealt - not_lost])
    # Subtraction leaves rounding dust where the true weight is 0; no real deal weighs this little.
    dust = min(
        hero.weights.min() * villain.weights.min() / 2, 1e-12 * hero.weights.sum() * villain.weights.sum()
    )
    tally = Tally(matchup)
    tally.add(runouts, _sums(*np.where(counts > dust, counts, 0)))
    return tally.result()


def _combos(player: Holdings) -> Cards:
    return _COMBO_INDEX[player.cards[:, 0], player.cards[:, 1]]


def _as_range(player: Holdings) -> Floats:
    return np.bincount(_combos(player), player.weights, minlength=len(COMBOS)).astype(np.float64)


def _sums(won: Floats, tied: Floats, lost: Floats) -> Floats:
    return np.array(
        [[POT * (won + tied / 2), POT * (lost + tied / 2)], [won, lost], [won + tied, lost + tied]]
    )


def _levels(ranks: Ranks) -> Cards:
    """[runout, combo]: each runout's distinct ranks numbered from 1. Rank 0, a clash, stays 0."""
    count = ranks.shape[1]
    packed = np.sort(ranks.astype(np.int32) << 11 | np.arange(count, dtype=np.int32), axis=1)
    steps = np.diff(packed >> 11, axis=1, prepend=np.int32(0)) > 0
    levels = np.empty(ranks.size, dtype=np.intp)
    levels[(packed & 2047) + count * np.arange(len(ranks))[:, None]] = steps.cumsum(axis=1)
    return levels.reshape(ranks.shape)


def _cells(cards: Cards, levels: Cards) -> Cards:
    """[(all, first card, second card), runout, combo]: flat indexes into [level, runout, card]."""
    runouts = len(levels)
    columns = np.vstack((np.full(len(cards), _ALL), cards.T))
    cells: Cards = (levels * runouts + np.arange(runouts)[:, None]) * (_ALL + 1) + columns[:, None, :]
    return cells


def _cumulative_weights(player: Holdings, levels: Cards, top_level: int) -> Floats:
    """[level, runout, card or `_ALL`]: the player's weight at or below each level."""
    cells = _cells(player.cards, levels)
    shape = (top_level + 1, len(levels), _ALL + 1)
    weights = np.broadcast_to(player.weights, cells.shape).ravel()
    table = (
        np.bincount(cells.ravel(), weights, int(np.prod(shape))).astype(np.float64, copy=False).reshape(shape)
    )
    table[0] = 0
    # Adding whole rows is several times quicker than cumsum along the first axis.
    for lower, row in pairwise(table):
        row += lower
    return table


def _apart(weights: Floats) -> Floats:
    everyone, with_first, with_second = weights
    apart: Floats = everyone - with_first - with_second
    return apart
