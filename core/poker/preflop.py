"""Exact heads-up results before the flop, from a table that `scripts/build_preflop_table.py` builds.

Renaming suits changes no result, so the table has a row a class: its first combo against every combo.
"""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import permutations
from math import comb

import numpy as np
from numpy.typing import NDArray

from core.poker.cards import CLASS_SIZES, COMBO_CLASS, COMBOS
from core.poker.runouts import card_masks

Floats = NDArray[np.float64]

TABLE_FILE = "data/preflop.npz"
BOARDS = comb(48, 5)
FIRST_COMBOS = np.unique(COMBO_CLASS, return_index=True)[1]
"""[class]: the combo that stands for it in the table."""
_COMBO_CODES = COMBOS @ (52, 1)


@dataclass(frozen=True)
class ClassMatchups:
    """Arrays of [hero class, villain class], averaged over the pairs of combos that share no card."""

    equity: Floats
    win: Floats
    tie: Floats
    pairs: Floats
    """How many such pairs there are: the weight of the match-up after card removal."""


def combos_of(hands: NDArray[np.intp]) -> NDArray[np.intp]:
    """[..., 2 cards in either order] → [...]: rows of `COMBOS`."""
    rows: NDArray[np.intp] = np.searchsorted(_COMBO_CODES, 52 * hands.min(axis=-1) + hands.max(axis=-1))
    return rows


@cache
def suit_renamings() -> NDArray[np.intp]:
    """[renaming, combo]: what each combo becomes under each of the 24 permutations of the suits."""
    return combos_of((COMBOS & ~3) + np.array(list(permutations(range(4))))[:, COMBOS & 3])


@cache
def _renaming_from_first() -> NDArray[np.intp]:
    """[combo]: a renaming that turns the first combo of its class into it."""
    found: NDArray[np.intp] = (
        suit_renamings()[:, FIRST_COMBOS[COMBO_CLASS]] == np.arange(len(COMBOS))
    ).argmax(0)
    return found


@cache
def _table() -> Floats:
    """[(won, tied, dealt), class, combo]: counts of boards, all 0 where the two hands clash."""
    with files("core.poker").joinpath(TABLE_FILE).open("rb") as stream, np.load(stream) as stored:
        wins, ties = stored["wins"], stored["ties"]
    masks = card_masks(COMBOS)
    return np.array([wins, ties, BOARDS * (masks[FIRST_COMBOS, None] & masks == 0)], dtype=np.float64)


def boards_against(combos: NDArray[np.intp], villain: Floats) -> Floats:
    """[(won, tied, dealt), combo]: boards for each of `combos`, summed over a weighted range."""
    classes, class_of = np.unique(COMBO_CLASS[combos], return_inverse=True)
    renamings, renaming_of = np.unique(_renaming_from_first()[combos], return_inverse=True)
    totals: Floats = _table()[:, classes] @ villain[suit_renamings()[renamings]].T
    return totals[:, class_of, renaming_of]


def equities_against(villain: Floats) -> Floats:
    """[combo]: each combo's equity against a weighted range; 0 where it blocks the whole range."""
    won, tied, dealt = boards_against(np.arange(len(COMBOS)), villain)
    equities: Floats = np.divide(won + tied / 2, dealt, out=np.zeros(len(COMBOS)), where=dealt > 0)
    return equities


@cache
def class_matchups() -> ClassMatchups:
    won, tied, dealt = _table() @ (COMBO_CLASS[:, None] == np.arange(len(CLASS_SIZES)))
    arrays = ((won + tied / 2) / dealt, won / dealt, tied / dealt, dealt / BOARDS * CLASS_SIZES[:, None])
    for array in arrays:
        array.setflags(write=False)
    return ClassMatchups(*arrays)
