"""ICM for one table's outcomes while the stacks at other tables stand still.

This is the race of `core.poker.icm_race`. The other tables are the same in every outcome, so they are
summed once for each time t into

    prize[t, m] = E[payout[m + number of other tables' clocks rung by t]]

and each outcome then costs only a pass over its own seats.
"""

import math

import numpy as np

from core.poker.icm import batch_equities
from core.poker.icm_race import Floats, rung_counts
from core.poker.table import MOST_SEATS, Table

# Less than exp(−_NEGLIGIBLE) of the prize pool is ignored at either end of the race.
_NEGLIGIBLE = 30.0


def table_equities(table: Table, stacks: Floats) -> Floats:
    """[outcome, seat]: the prize equity of `stacks[outcome, seat]`, the table's chips after the hand."""
    if not table.others:
        return batch_equities(stacks, table.payouts, table.stacks)
    if table.seats > MOST_SEATS:
        # The pass below grows with the square of the seats, so a long list is valued with the whole field.
        field = np.hstack((stacks, np.tile(table.others, (len(stacks), 1))))
        return batch_equities(field, table.payouts, table.stacks + table.others)[:, : table.seats]
    prizes = np.array(table.prizes)
    # Whoever busts is behind all the other tables, so among themselves they share the last prizes.
    busted = batch_equities(stacks, prizes[len(table.others) :], table.stacks)
    total = table.chips_in_play
    assured = prizes.min()
    alive = assured + _race(stacks.T / total, np.array(table.others) / total, prizes - assured).T
    return np.where(stacks > 0, alive, busted)


def _race(rates: Floats, other_rates: Floats, prizes: Floats) -> Floats:
    """[seat, outcome], by the trapezoid rule in u, where t = exp(u − exp(−u))."""
    seats, outcomes = rates.shape
    if not prizes.any():
        return np.zeros(rates.shape)
    step = min(0.25, 0.7 / math.sqrt(np.count_nonzero(prizes)))
    u = np.arange(-math.log(_NEGLIGIBLE), math.log(_NEGLIGIBLE / rates[rates > 0].min()) + 1, step)
    times = np.exp(u - np.exp(-u))
    weights = step * times * (1 + np.exp(-u))

    distinct, alike = np.unique(other_rates, return_counts=True)
    equities = np.zeros(rates.shape)
    for time, weight in zip(times, weights, strict=True):
        fewest, chances = rung_counts(-np.expm1(-distinct * time), alike)
        if not prizes[fewest]:
            break
        prize = np.correlate(prizes[fewest : fewest + len(chances) + seats - 1], chances)  # [clocks rung]
        silent = np.exp(-rates * time)
        # behind[seat][m]: the prize when m of the earlier seats have rung, averaged over the later ones.
        behind = [prize[:, None]]
        for seat in range(seats - 1, 0, -1):
            behind.append(_with_clock(behind[-1], 1 - silent[seat]))
        ahead = np.zeros((seats + 1, outcomes))  # [m, outcome]: the chance that m earlier seats have rung
        ahead[0] = 1
        for seat, expected in enumerate(reversed(behind)):
            equities[seat] += weight * rates[seat] * silent[seat] * (ahead[: seat + 1] * expected).sum(axis=0)
            moved = ahead[: seat + 1] * (1 - silent[seat])
            ahead[: seat + 1] -= moved
            ahead[1 : seat + 2] += moved
    return equities


def _with_clock(prizes: Floats, rung: Floats) -> Floats:
    """Prizes by the number of clocks rung (the first axis), averaged over one more clock."""
    return prizes[:-1] + rung * (prizes[1:] - prizes[:-1])
