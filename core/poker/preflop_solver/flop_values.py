"""What a hand wins once the flop comes, as a share of the pot. The share may pass 1.

    claim = equity × (c₀ + c₁·x + c₂·x²),   x = the equity against one rival's range − ½
    share = claim / Σ over the players of their range's mean claim

The three coefficients are a *curve*. They depend on the hand's class, its position and the stack-to-pot
ratio (SPR). With no chips behind they are (1, 0, 0), and the share is the equity. They are fitted to solved
flops by `scripts/fit_flop_values.py`.
"""

from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from core.poker.preflop_solver.hand_classes import padded

Floats = NDArray[np.float64]

TABLE_FILE = "data/flop_values.npy"
HALF_DEPTHS = (1.0, 8.0)
"""The SPRs at which each of two effects of depth reaches half its full size."""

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
    fitted: Floats = np.tensordot(situation_terms(spr, position), _fitted(), axes=1)
    fitted[:, 0] += 1
    return fitted


def situation_terms(spr: Floats, position: Floats) -> Floats:
    """[case, term]: a curve is linear in these. All of them are 0 when no chips are behind."""
    depths = spr[:, None] / (spr[:, None] + HALF_DEPTHS)
    return np.hstack((depths, depths * (position[:, None] - 0.5)))


@cache
def _fitted() -> Floats:
    """[term, power, class]"""
    with files("core.poker").joinpath(TABLE_FILE).open("rb") as stream:
        fitted: Floats = np.load(stream).astype(np.float64)
    return fitted
