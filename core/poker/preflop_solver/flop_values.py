"""What a hand wins once the flop comes, as a share of the pot. The share may pass 1.

    claim = equity × (A(x) + lead × B(x) + own spread × C(x) + rival's spread × D(x))
    share = claim / Σ over the players of their range's mean claim

Here x is the hand's *edge*: its equity against one rival's range, less ½. A range's `lead` is the mean of its
edges, and its spread is their standard deviation, less a usual one. In a range that leads, weak hands win
more because their bluffs are believed. A range of very strong and very weak hands has a large spread.

A to D are quadratics, and their twelve coefficients are a *curve*. They depend on the hand's class, its
position and the stack-to-pot ratio (SPR). With no chips behind only A = 1 is left, and the share is the
equity. They are fitted to solved flops by `scripts/fit_flop_values.py`.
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

# These seven numbers are tuned on published frequencies, for what the solved flops leave out: a third player,
# a choice of bet sizes, and bluffs on the river.
_MORE_BETTING = 1.157
"""Multiplies every fitted effect."""
_CROWDED_POSITION = 2.325
"""How much more position counts among three or more."""
_DEEP_POSITION, _POSITION_BY_EDGE = -0.109, -0.863
"""Position counts for less in deep pots, and at middling depths it counts most for weak hands."""
_LIMPER_LEVEL, _RERAISER_LEVEL = 0.088, 0.069
"""At middling depths, added for the first to act in an unraised pot, and for a 3-bet or a raise of a limp."""
_CALLER_BY_SQUARED_EDGE = -0.756
"""A caller's best and worst hands win less."""

CALLED, OPENED, RERAISED, UNRAISED = range(4)
"""What a player did last, or that nobody raised."""


class Cases(NamedTuple):
    """Arrays of one shape."""

    spr: Floats
    position: Floats
    """0 for the first to act, up to 1 for the last."""
    initiative: NDArray[np.intp]
    """`CALLED`, `OPENED`, `RERAISED` or `UNRAISED`."""
    crowded: NDArray[np.intp]
    """1 where three or more can bet."""


def distinct_curves(cases: Cases) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
    """Each case's row in the second result, which is [curve, coefficient, class]."""
    steps = np.round(_STEPS * np.log2(1 + cases.spr)).astype(np.intp)
    percent = np.round(100 * cases.position).astype(np.intp)
    sizes = (steps.max() + 1, 101, 4, 2)
    codes = np.ravel_multi_index((steps, percent, cases.initiative, cases.crowded), sizes)
    distinct, rows = np.unique(codes, return_inverse=True)
    steps, percent, initiative, crowded = np.unravel_index(distinct, sizes)
    rounded = Cases(2 ** (steps / _STEPS) - 1, percent / 100, initiative, crowded)
    return rows.reshape(codes.shape), padded(curves(rounded))


def curves(cases: Cases) -> Floats:
    """[case, coefficient, class]"""
    position = 0.5 + (cases.position - 0.5) * (1 + _CROWDED_POSITION * cases.crowded)
    terms = situation_terms(cases.spr, position)
    playable, deep = terms[:, 0], terms[:, 1]
    middling, late = playable - deep, cases.position - 0.5
    limped = (cases.initiative == UNRAISED) & (cases.position == 0)
    level = _LIMPER_LEVEL * limped + _RERAISER_LEVEL * (cases.initiative == RERAISED)
    tuned = (
        1 + middling * level + deep * late * _DEEP_POSITION,
        middling * late * _POSITION_BY_EDGE,
        playable * (cases.initiative == CALLED) * _CALLER_BY_SQUARED_EDGE,
    )
    found: Floats = _MORE_BETTING * np.tensordot(terms, fitted_table(), axes=1)
    found[:, :3] += np.column_stack(tuned)[:, :, None]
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
