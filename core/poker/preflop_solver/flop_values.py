"""What a hand wins once the flop comes, as a share of the pot. The share may pass 1.

    claim = equity × (c₀ + c₁·x + c₂·x² + lead × (c₃ + c₄·x + c₅·x²))
    share = claim / Σ over the players of their range's mean claim

Here x is the hand's equity against one rival's range, less ½, and `lead` is the mean of x over its own
range. In a range that leads, weak hands win more because their bluffs are believed, and strong ones less.

The six coefficients are a *curve*. They depend on the hand's class, its position and the stack-to-pot
ratio (SPR). With no chips behind only c₀ = 1 is left, and the share is the equity. They are fitted to
solved flops by `scripts/fit_flop_values.py`.
"""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.poker.preflop_solver.hand_classes import padded

Floats = NDArray[np.float64]

TABLE_FILE = "data/flop_values.npy"
HALF_DEPTHS = (1.0, 8.0)
"""The SPRs at which each of two effects of depth reaches half its full size."""

# SPRs are rounded to this many steps for each doubling of 1 + SPR, so that endings share curves.
_STEPS = 24


# These four numbers are tuned on published frequencies, for what the solved flops leave out. Those have
# two players only, and their ranges are smoother than a raiser's.
_CROWDED_POSITION = 1.5
"""How much more position counts among three or more."""
_RAISER_LEVEL, _RERAISER_LEVEL, _RAISER_STRENGTH = 0.045, 0.07, -0.19
"""Added to c₀ for the last raiser, to c₀ again for a 3-bet or a raise of a limp, and to the raiser's c₁."""

CALLED, OPENED, RERAISED = range(3)
"""What a player did last."""


class Cases(NamedTuple):
    """Arrays of one shape."""

    spr: Floats
    position: Floats
    """0 for the first to act, up to 1 for the last."""
    initiative: NDArray[np.intp]
    """`CALLED`, `OPENED` or `RERAISED`."""
    crowded: NDArray[np.intp]
    """1 where three or more can bet."""


def distinct_curves(cases: Cases) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
    """Each case's row in the second result, which is [curve, coefficient, class]."""
    steps = np.round(_STEPS * np.log2(1 + cases.spr)).astype(np.intp)
    percent = np.round(100 * cases.position).astype(np.intp)
    sizes = (steps.max() + 1, 101, 3, 2)
    codes = np.ravel_multi_index((steps, percent, cases.initiative, cases.crowded), sizes)
    distinct, rows = np.unique(codes, return_inverse=True)
    steps, percent, initiative, crowded = np.unravel_index(distinct, sizes)
    rounded = Cases(2 ** (steps / _STEPS) - 1, percent / 100, initiative, crowded)
    return rows.reshape(codes.shape), padded(curves(rounded))


def curves(cases: Cases) -> Floats:
    """[case, coefficient, class]"""
    position = 0.5 + (cases.position - 0.5) * (1 + _CROWDED_POSITION * cases.crowded)
    terms = situation_terms(cases.spr, position)
    depth = terms[:, :1]
    raised, reraised = cases.initiative[:, None] > CALLED, cases.initiative[:, None] == RERAISED
    found: Floats = np.tensordot(terms, fitted_table(), axes=1)
    found[:, 0] += 1 + depth * (_RAISER_LEVEL * raised + _RERAISER_LEVEL * reraised)
    found[:, 1] += depth * _RAISER_STRENGTH * raised
    return found


def situation_terms(spr: Floats, position: Floats) -> Floats:
    """[case, term]: a curve is linear in these. All of them are 0 when no chips are behind."""
    depths = spr[:, None] / (spr[:, None] + HALF_DEPTHS)
    return np.hstack((depths, depths * (position[:, None] - 0.5)))


@cache
def fitted_table() -> Floats:
    """[term, coefficient, class]"""
    with files("core.poker").joinpath(TABLE_FILE).open("rb") as stream:
        fitted: Floats = np.load(stream).astype(np.float64)
    return fitted
