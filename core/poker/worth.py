"""What the chips at the end of a hand are worth to each player: in chips, by ICM, and with bounties.

    worth = ICM of the prizes + share of the chips × bounty money still in play + what the knockouts pay

See docs/maths/tournaments.md.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from core.poker.icm_field import table_equities
from core.poker.icm_race import Floats
from core.poker.table import Blinds, Table

# A runaway leader's next chip can be worth next to nothing. It counts as at least this share of the average.
_LEAST_CHIP_WORTH = 0.01


def worth(table: Table, stacks: ArrayLike, places: ArrayLike | None = None) -> Floats:
    """[..., seat]: what `stacks[..., seat]` are worth, in money, or in chips if no money is at stake.

    `places[..., seat]` rank the hands, 0 being the best. Equal places tie, and a folded hand ranks below
    every live one. They say who knocked out whom, so they are needed only with bounties.

    >>> table = Table((10, 10, 20), Blinds(0.5, 1), payouts=(100,), bounties=(20, 20, 60))
    >>> worth(table, [[10, 10, 20], [20, 0, 20]], places=[[0, 0, 0], [0, 1, 2]]).tolist()
    [[50.0, 50.0, 100.0], [105.0, 0.0, 95.0]]
    """
    chips = np.asarray(stacks, dtype=np.float64)
    endings = chips.reshape(-1, table.seats)
    if not table.plays_for_money:
        return chips
    shares = endings / table.chips_in_play
    if table.payouts:
        distinct, rows = np.unique(endings, axis=0, return_inverse=True)
        values = table_equities(table, distinct)[rows.ravel()]
    else:
        values = shares * table.prize_money
    if table.bounties:
        paid = _knockout_pay(table, endings, places, chips.shape)
        values += paid + shares * (table.bounty_money - paid.sum(axis=1, keepdims=True))
    return values.reshape(chips.shape)


class Changes(NamedTuple):
    big_blinds: Floats
    """[..., seat]: the gain over the hand, at the rate below."""
    big_blind_worth: Floats
    """[seat]: what one more big blind adds to the seat's worth in money, or 1 in a game for chips."""


def worth_changes(table: Table, stacks: ArrayLike, places: ArrayLike | None = None) -> Changes:
    """`worth` less the worth before the hand, in big blinds, so that one tolerance suits every game.

    A big blind's worth is the slope of a seat's worth as it wins chips from the table, in proportion to
    their stacks.
    """
    start = np.array(table.stacks, dtype=np.float64)
    if not table.plays_for_money:
        return Changes((np.asarray(stacks) - start) / table.blinds.big, np.ones(table.seats))
    gain = 1e-3 * np.minimum(start, start.sum() - start)  # [seat]
    nudged = start * (1 - gain / (start.sum() - start))[:, None]
    np.fill_diagonal(nudged, start + gain)
    before, *after = worth(table, np.vstack((start, nudged)))
    assured = min(table.prizes) * len(table.prizes)
    average = (table.prize_money - assured + table.bounty_money) / table.chips_in_play
    slope = np.maximum((np.diagonal(after) - before) / gain, _LEAST_CHIP_WORTH * average)
    rate = slope * table.blinds.big
    return Changes((worth(table, stacks, places) - before) / rate, rate)


def all_in_factors(table: Table, pairs: Sequence[tuple[int, int]]) -> Floats:
    """[pair]: the first player's bubble factor against the second, with any bounties.

    That is the worth lost by losing an all-in over the worth gained by winning it, or NaN if there is
    nothing to gain.
    """
    start = np.array(table.stacks, dtype=np.float64)
    player, rival = np.array(pairs, dtype=np.intp).reshape(-1, 2).T
    seats = np.arange(table.seats)
    sides = (seats == player[:, None]).astype(int) - (seats == rival[:, None])  # [pair, seat]
    results = np.vstack((np.zeros_like(seats), sides, -sides))
    at_risk = np.minimum(start[player], start[rival])
    # No blinds are posted, so a big-blind ante must not shorten the last stack.
    unposted = replace(table, blinds=Blinds(0, table.blinds.big))
    values = worth(unposted, start + results * np.r_[0, at_risk, at_risk][:, None], -results)
    now, rows = values[0, player], 1 + np.arange(len(pairs))
    gain, loss = values[rows, player] - now, now - values[rows + len(pairs), player]
    # A gain this small is rounding error, and so would the ratio be.
    factors: Floats = np.divide(loss, gain, out=np.full(len(pairs), np.nan), where=gain > 1e-12 * now)
    return factors


def bubble_factors(table: Table) -> Floats:
    """[i, j]: `all_in_factors` for every pair of seats, with NaN on the diagonal."""
    seats = range(table.seats)
    return all_in_factors(table, list(product(seats, seats))).reshape(table.seats, -1)


def _knockout_pay(table: Table, endings: Floats, places: ArrayLike | None, shape: tuple[int, ...]) -> Floats:
    """[ending, seat]: a bounty goes to the best hand among those that cover the loser, and ties split it."""
    paid = np.zeros(endings.shape)
    ending, loser = np.nonzero((endings == 0) & (np.array(table.stacks) > 0))
    if not len(ending):
        return paid
    if places is None:
        raise ValueError("with bounties, `places` must say who won the hand")
    at_risk = np.array(table.stacks, dtype=np.float64)
    at_risk[-1] -= table.dead_ante
    covers = (at_risk >= at_risk[loser, None] * (1 - 1e-12)) & (endings[ending] > 0)  # [knockout, seat]
    ranks = np.where(covers, np.broadcast_to(places, shape).reshape(endings.shape)[ending], np.inf)
    wins = ranks == ranks.min(axis=1, keepdims=True)
    np.add.at(paid, ending, wins / wins.sum(axis=1, keepdims=True) * np.array(table.knockouts)[loser, None])
    return paid
