"""What a hand wins once the flop comes, as a share of the pot. The share may pass 1.

    claim = equity × (c₀ + c₁·x + c₂·x²),   x = the equity against one rival's range − ½
    share = claim / Σ over the players of their range's mean claim

The three coefficients are a *curve*. They depend on the hand's class, its position and the stack-to-pot
ratio (SPR). With no chips behind they are (1, 0, 0), and the share is the equity.
"""

import numpy as np
from numpy.typing import NDArray

from core.poker.preflop_solver.hand_classes import CLASSES, padded

Floats = NDArray[np.float64]

# SPRs are rounded to this many steps for each doubling of 1 + SPR, so that endings share curves.
_STEPS = 24


def curves_for(spr: NDArray[np.float32], position: Floats) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
    """The row of each (SPR, position) in the second result, which is [curve, power, class]."""
    codes = np.round(_STEPS * np.log2(1 + spr)).astype(np.intp) * 101 + np.round(100 * position).astype(
        np.intp
    )
    distinct, rows = np.unique(codes, return_inverse=True)
    steps, percent = np.divmod(distinct, 101)
    return rows.reshape(spr.shape), padded(curves(2 ** (steps / _STEPS) - 1, percent / 100))


def curves(spr: Floats, position: Floats) -> Floats:
    """[case, power, class]. `position` is 0 for the first to act, and 1 for the last."""
    row, column = np.divmod(np.arange(CLASSES), 13)
    gap = np.abs(row - column)
    shape = 0.2 * (row < column) + 0.1 * (gap == 0) + 0.04 * np.maximum(4 - gap, 0) * (gap > 0) - 0.2
    depth = (spr / (spr + 1.5))[:, None]
    ones = np.ones(CLASSES)
    return np.stack((1 + depth * (shape + 0.2 * position[:, None]), depth * ones, 3 * depth * ones), axis=1)
