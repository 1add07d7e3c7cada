"""ICM for one table's outcomes while the stacks at other tables stand still.

This is the race of `core.poker.icm_race`. The other tables are the same in every outcome, so they are
summed once for each time t into

    prize[t, m] = E[payout[m + number of other tables' clocks rung by t]]

and each outcome then costs only a pass over its own seats.
"""

import math

import numpy as np

from core.poker.icm import batch_equities
from core.poker.pushfold.game import Game
from core.poker.pushfold.tree import Floats

# Less than exp(−_NEGLIGIBLE) of the prize pool is ignored at either end of the race.
_NEGLIGIBLE = 30.0


def table_equities(game: Game, stacks: Floats) -> Floats:
    """[outcome, seat]: the prize equity of `stacks[outcome, seat]`, the table's chips after the hand."""
    if not game.others:
        return batch_equities(stacks, game.payouts, game.stacks)
    prizes = np.array(game.prizes)
    # Whoever busts is behind all the other tables, so among themselves they share the last prizes.
    busted = batch_equities(stacks, prizes[len(game.others) :], game.stacks)
    total = sum(game.stacks) + sum(game.others)
    assured = prizes.min()
    alive = assured + _race(stacks.T / total, np.array(game.others) / total, prizes - assured).T
    return np.where(stacks > 0, alive, busted)


def _race(rates: Floats, other_rates: Floats, prizes: Floats) -> Floats:
    """[seat, outcome], by the trapezoid rule in u, where t = exp(u − exp(−u))."""
    seats, outcomes = rates.shape
    step = min(0.25, 0.7 / math.sqrt(np.count_nonzero(prizes)))
    u = np.arange(-math.log(_NEGLIGIBLE), math.log(_NEGLIGIBLE / rates[rates > 0].min()) + 1, step)
    times = np.exp(u - np.exp(-u))
    weights = step * times * (1 + np.exp(-u))

    field_prizes = np.repeat(prizes[:, None], len(times), axis=1)  # [clocks rung, time]
    for rung in -np.expm1(-np.outer(other_rates, times)):
        field_prizes = _with_clock(field_prizes, rung)

    equities = np.zeros(rates.shape)
    for time, weight, prize in zip(times, weights, field_prizes.T, strict=True):
        if prize.max() < math.exp(-_NEGLIGIBLE) * prizes.max():
            break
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
