"""The 169 classes as the solver's vectors, and how each fares against a range."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.poker.cards import CLASS_SIZES
from core.poker.preflop import class_matchups

Singles = NDArray[np.float32]

CLASSES = 169
WIDTH = 176
"""A vector is padded with classes that are never dealt, to fill the processor's registers evenly."""


def padded(by_class: ArrayLike) -> Singles:
    values = np.asarray(by_class)
    wide = np.zeros((*values.shape[:-1], WIDTH), np.float32)
    wide[..., :CLASSES] = values
    return wide


DEALT = padded(CLASS_SIZES / CLASS_SIZES.sum())
"""[class]: the chance of being dealt it."""


RANK_COUNTS = padded([(np.array(np.divmod(range(CLASSES), 13)) == rank).sum(axis=0) for rank in range(13)])
"""[rank, class]: how many of its two cards have that rank."""


class MatchupTables(NamedTuple):
    """[rival's class, own class]. A range's chances times one of these give a figure for each own class."""

    removal: Singles
    """How much likelier the range is when we hold the class."""
    equity: Singles
    """Times `removal`, as is the next."""
    ties: Singles


@cache
def matchup_tables() -> MatchupTables:
    matchups = class_matchups()
    removal = matchups.pairs / matchups.pairs.sum() / np.outer(DEALT[:CLASSES], DEALT[:CLASSES])
    tables = np.zeros((3, WIDTH, WIDTH), np.float32)
    tables[:, :CLASSES] = padded((removal, removal * matchups.equity.T, removal * matchups.tie))
    tables[0, :, CLASSES:] = 1
    return MatchupTables(*tables)


@cache
def surprise() -> Singles:
    """[class]: a trace of each range that takes every action, so that no range is ever empty.

    A player who does what no hand should do most likely has a strong one.
    """
    strength = class_matchups().equity @ DEALT[:CLASSES]
    return padded(1e-5 * (strength / strength.max()) ** 10)
