"""The 169 classes as the solver's vectors, and how each fares against a range."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.poker.cards import CLASS_SIZES
from core.poker.preflop import class_matchups

Singles = NDArray[np.float32]

CLASSES = 169
WIDTH = 176
"""A vector is padded with classes that are never dealt, to fill the processor's registers evenly."""
REMOVAL, EQUITY, TIES = range(3)


def padded(by_class: ArrayLike) -> Singles:
    values = np.asarray(by_class)
    wide = np.zeros((*values.shape[:-1], WIDTH), np.float32)
    wide[..., :CLASSES] = values
    return wide


DEALT = padded(CLASS_SIZES / CLASS_SIZES.sum())
"""[class]: the chance of being dealt it."""


@cache
def matchup_table() -> Singles:
    """[rival's class, (REMOVAL, EQUITY, TIES), own class].

    A range's chances times this table give how much likelier the range is when we hold each class, and that
    figure times our equity and times our chance of a tie.
    """
    matchups = class_matchups()
    removal = matchups.pairs / matchups.pairs.sum() / np.outer(DEALT[:CLASSES], DEALT[:CLASSES])
    table = np.zeros((WIDTH, 3, WIDTH), np.float32)
    table[:CLASSES] = padded(np.stack((removal, removal * matchups.equity.T, removal * matchups.tie), axis=1))
    table[:, REMOVAL, CLASSES:] = 1
    return table


@cache
def surprise() -> Singles:
    """[class]: a trace of each range that takes every action, so that no range is ever empty.

    A player who does what no hand should do most likely has a strong one.
    """
    strength = class_matchups().equity @ DEALT[:CLASSES]
    return padded(1e-5 * (strength / strength.max()) ** 10)
