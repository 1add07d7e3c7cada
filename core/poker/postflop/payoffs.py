"""What each ending of the tree pays, in chips or by prizes and bounties."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.poker.postflop.spot import IP, OOP, Spot
from core.poker.table import Blinds
from core.poker.worth import worth

WIN, TIE, LOSS = range(3)

_OOP_SHARE = np.array([1, 0.5, 0])
"""[result for OOP]"""


class Payoffs(NamedTuple):
    chips: NDArray[np.float64]
    """[player, result, stake]. With nothing more staked, a loss is 0 and a win is the starting pot."""
    chip_worth: tuple[float, float]
    """[player]: the money that one of those chips stands for."""


def price(spot: Spot, stakes: Sequence[float]) -> Payoffs:
    """For hands in which each player has put in each of these stakes since the spot began."""
    staked = np.array([0, *stakes])
    won = _OOP_SHARE[:, None] * (spot.pot + 2 * staked) - staked  # [result, stake]
    if spot.table is None or not spot.table.plays_for_money:
        return Payoffs(np.array([won, won])[:, :, 1:], (1, 1))
    oop, ip = spot.seats
    stacks = np.tile(np.array(spot.table.stacks, dtype=np.float64), (*won.shape, 1))
    stacks[:, :, oop] += won
    stacks[:, :, ip] += won[::-1]
    places = np.full((len(won), 1, spot.table.seats), 2)
    places[:, 0, oop], places[:, 0, ip] = (0, 0, 1), (1, 0, 0)
    # Before the hand, the pot was in the stacks. With half in each, the same player covers the other as now.
    before = np.array(spot.table.stacks, dtype=np.float64)
    before[[oop, ip]] += spot.pot / 2
    table = replace(spot.table, stacks=tuple(before.tolist()), blinds=Blinds(0, spot.chip))
    money = worth(table, stacks.round(6), places)
    own = np.array([money[:, :, oop], money[::-1, :, ip]])
    gains = own - own[:, LOSS:, :1]
    # In a satellite the pot alone can be worth next to nothing, and then the whole stack sets the scale.
    by_stack = (own[:, WIN].max(axis=1) - own[:, LOSS].min(axis=1)) / (spot.pot + 2 * staked.max())
    chip_worth = np.maximum(gains[:, WIN, 0] / spot.pot, by_stack / 100).clip(min=1e-12)
    return Payoffs(
        (gains / chip_worth[:, None, None])[:, :, 1:], (float(chip_worth[OOP]), float(chip_worth[IP]))
    )
