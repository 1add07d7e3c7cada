"""Exact equity for any table: every deal of the hands, on every runout.

Whether that fits the time budget is estimated from sizes alone, so an input gets the same answer every time.
"""

from collections.abc import Callable, Iterator
from itertools import combinations
from math import comb, factorial, prod

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.poker.equity.matchup import Holdings, Matchup
from core.poker.equity.tally import Equity, Tally, outcomes, pot_shares
from core.poker.evaluator import Ranks, rank_holdings
from core.poker.omaha import omaha_board_ranker
from core.poker.runouts import CLUBS_MASK, SuitGroups, card_masks, complete_boards, distinct_boards

Deals = NDArray[np.unsignedinteger]
"""[player, deal]: rows of the players' holdings that share no card."""

# Rough costs in nanoseconds, fitted on the machine that runs the benchmarks.
_BUDGET = 2e9
_COST_A_RUNOUT = {"holdem": 40, "omaha": 150, "omaha8": 270}
_COST_A_HOLDING = {"holdem": 8, "omaha": 8, "omaha8": 16}
_COST_AN_OMAHA_PAIR = {"holdem": 0, "omaha": 2, "omaha8": 3}
_COST_A_SHOWDOWN_SEAT = {"holdem": 2, "omaha": 2, "omaha8": 3}
_COST_A_DEALT_SEAT = 25

_MAX_DEALT_SEATS = 24_000_000
_MAX_CLASH_CHECKS = 150_000_000
_CELLS_IN_CACHE = 1 << 16
_MAX_RANK_CELLS = 1 << 22


class _TooMuchWorkError(Exception):
    pass


def swappable_suits(matchup: Matchup) -> SuitGroups:
    """Before the flop: the sets of suits that every range, and the dead cards, treat alike."""
    if matchup.board:
        return []
    sets = (Holdings.of_hand(matchup.dead), *matchup.players)
    leader = list(range(4))
    for first, second in combinations(range(4), 2):
        if leader[second] == second and all(_same_after_swap(held, first, second) for held in sets):
            leader[second] = leader[first]
    return [[suit for suit in range(4) if leader[suit] == lead] for lead in sorted(set(leader))]


def _same_after_swap(held: Holdings, first: int, second: int) -> bool:
    differing = (held.masks >> first ^ held.masks >> second) & CLUBS_MASK
    swapped = held.masks ^ differing << first ^ differing << second
    before, after = held.masks.argsort(), swapped.argsort()
    return np.array_equal(held.masks[before], swapped[after]) and np.array_equal(
        held.weights[before], held.weights[after]
    )


def affordable_deals(matchup: Matchup, groups: SuitGroups) -> list[Deals] | None:
    """Every deal, in blocks (none if the ranges always clash), or None if there are too many to play out."""
    game, seats = matchup.game, len(matchup.players)
    runouts = comb(len(matchup.unseen), matchup.to_come)
    if (symmetries := prod(factorial(len(group)) for group in groups)) > 1:
        # Boards that a swap leaves unchanged stand for fewer others.
        runouts = runouts * 5 // (4 * symmetries)
    holdings = sum(map(len, matchup.players))
    ranking = (
        _COST_A_RUNOUT[game]
        + holdings * _COST_A_HOLDING[game]
        + min(6 * holdings, 1326) * _COST_AN_OMAHA_PAIR[game]
    )
    a_deal = seats * (runouts * _COST_A_SHOWDOWN_SEAT[game] + _COST_A_DEALT_SEAT)
    most = min((_BUDGET - runouts * ranking) / a_deal, _MAX_DEALT_SEATS / seats)
    blocks, count = [], 0
    try:
        for block in _deals(matchup.players):
            count += block.shape[1]
            if count > most:
                return None
            blocks.append(block)
    except _TooMuchWorkError:
        return None
    return blocks


def _deals(players: tuple[Holdings, ...]) -> Iterator[Deals]:
    """Depth first, a block at a time, from the narrowest range, so that a dead end shows early."""
    order = np.argsort([len(player) for player in players], kind="stable")
    row_type = np.min_scalar_type(max(map(len, players)))
    checks = 0

    def extend(deals: Deals, used: NDArray[np.int64]) -> Iterator[Deals]:
        nonlocal checks
        if len(deals) == len(players):
            yield deals[order.argsort()]
            return
        masks = players[order[len(deals)]].masks
        step = max(1, _CELLS_IN_CACHE // len(masks))
        for start in range(0, len(used), step):
            fits = used[start : start + step, None] & masks == 0
            earlier, added = np.divmod(np.flatnonzero(fits), len(masks))
            checks += fits.size + len(added) * len(deals)
            if checks > _MAX_CLASH_CHECKS:
                raise _TooMuchWorkError
            if len(added):
                grown = np.vstack((deals.take(start + earlier, axis=1), added.astype(row_type)))
                yield from extend(grown, used[start + earlier] | masks[added])

    return extend(np.zeros((0, 1), dtype=row_type), np.zeros(1, dtype=np.int64))


def _rankers(matchup: Matchup) -> list[Callable[[ArrayLike], Ranks]]:
    """For the high hand, then any low: [runout, 5] → [holding of any player, runout]."""
    cards = np.vstack([player.cards for player in matchup.players])
    if matchup.game == "holdem":
        return [lambda runouts: rank_holdings(cards, runouts)]
    halves = (False, True) if matchup.game == "omaha8" else (False,)
    return [omaha_board_ranker(cards, matchup.board, matchup.unseen, low=low) for low in halves]


def enumerated_equity(matchup: Matchup, blocks: list[Deals], groups: SuitGroups) -> Equity:
    players = matchup.players
    runouts, counts = distinct_boards(complete_boards(matchup.board, matchup.unseen), groups)
    masks = np.concatenate([player.masks for player in players])
    weights = np.concatenate([player.weights for player in players])
    first_rows = np.cumsum([0, *map(len, players[:-1])])[:, None]
    rankers, tally = _rankers(matchup), Tally(matchup)
    width = min(len(runouts), _CELLS_IN_CACHE // 8, _MAX_RANK_CELLS // len(masks))
    depth = max(1, _CELLS_IN_CACHE // width)
    for start in range(0, len(runouts), width):
        part = runouts[start : start + width]
        high, *low = (rank(part) for rank in rankers)
        live = masks[:, None] & card_masks(part) == 0
        sums = np.zeros((3, len(players), len(part)))
        for deals in (
            block[:, at : at + depth] for block in blocks for at in range(0, block.shape[1], depth)
        ):
            rows = deals.astype(np.intp) + first_rows
            shares = pot_shares(high.take(rows, axis=0), low[0].take(rows, axis=0) if low else None)
            shares *= live.take(rows, axis=0).all(axis=0)
            chances = weights.take(rows).prod(axis=0)
            for total, outcome in zip(sums, outcomes(shares), strict=True):
                for seat, won in enumerate(outcome):
                    total[seat] += np.dot(chances, won.astype(np.float64))
        tally.add(part, sums * counts[start : start + width])
    return tally.result()
