"""Rebuild core/poker/data/flop_values.npy from the solved flops: `python -m scripts.fit_flop_values`.

The model is in `core.poker.preflop_solver.flop_values`. The fit is by weighted least squares, with
Gauss–Newton steps.
"""

from importlib.resources import files
from typing import NamedTuple

import bot  # noqa: F401  One BLAS thread, set before numpy loads.

# isort: split
import numpy as np

from core.poker.preflop_solver.flop_values import HALF_DEPTHS, TABLE_FILE, Floats, situation_terms
from core.poker.preflop_solver.hand_classes import CLASSES
from core.poker.preflop_solver.passes import LARGEST_LEAD, LARGEST_SPREAD, LEAST_SPREAD, USUAL_SPREAD
from scripts.solve_flops import FLOPS, Measured, Pairing, load

TERMS, POWERS = 2 * len(HALF_DEPTHS), 12
FEATURES = (9, 9, 3, 4, 1, 1, 1, 1, 1, 1, 1, 1)
FEATURES_BY_POSITION = (9, 3, 1, 1, 1, 1)
"""For each coefficient of a curve: on how many of the `class_features` it depends."""
SHRINKAGE, CLASS_SHRINKAGE = 5.0, 100.0
"""How hard the features' coefficients, and each class's own correction, are pulled to 0."""
_SCALE_PULL = 3.0
"""Shares stay the same if all claims are scaled alike, so their total is pulled to 1."""
_DEEPEST = 25
"""Past this SPR, a quick flop has too few bets to get the stacks in."""


class Case(NamedTuple):
    """One pairing of ranges. Arrays are [player, class]."""

    spr: float
    held: Floats
    equity: Floats
    share: Floats
    weight: Floats


def cases_of(pairings: list[Pairing], measured: list[Measured]) -> list[Case]:
    cases = []
    for pairing, (share, combos) in zip(pairings, measured, strict=True):
        # Many combos of one class on one flop are little better than one, and deep stacks are noisier.
        weight = combos / (1 + 0.25 * combos / FLOPS) / np.sqrt(1 + pairing.spr)
        cases.append(Case(pairing.spr, pairing.held, pairing.equity, share, weight))
    return [case for case in cases if case.spr < _DEEPEST]


def class_features() -> Floats:
    """[feature, class], the weightiest first."""
    row, column = np.divmod(np.arange(CLASSES), 13)
    high, low = 12 - np.minimum(row, column), 12 - np.maximum(row, column)
    pair, suited = row == column, row < column
    straights = [{(start + step - 1) % 13 for step in range(5)} for start in range(10)]
    connected = np.array(
        [sum({a, b} <= ranks for ranks in straights) for a, b in zip(high, low, strict=True)]
    )
    connected = connected * ~pair / 4
    ranks = [
        (high / 12 - 0.5) * ~pair,
        (low / 12 - 0.5) * ~pair,
        (high / 12 - 0.5) * pair,
        (high == 12) & ~pair,
    ]
    return np.array([np.ones(CLASSES), suited, pair, connected, *ranks, suited * connected], dtype=np.float64)


def basis() -> tuple[Floats, Floats]:
    """[unknown, term, power, class]: what each unknown adds to the table. Also each one's shrinkage."""
    features, parts, shrinkage = class_features(), [], []

    def add(terms: slice | int, power: int, by_class: Floats, pull: float) -> None:
        parts.append(np.zeros((TERMS, POWERS, CLASSES)))
        parts[-1][terms, power] = by_class
        shrinkage.append(pull)

    for term in range(TERMS):
        for power, count in enumerate(FEATURES if term < len(HALF_DEPTHS) else FEATURES_BY_POSITION):
            # An edge, a lead and a spread are all small, so their coefficients may be large.
            smallness = power % 3 + min(power // 3, 1.5)
            for feature in features[:count]:
                add(term, power, feature, SHRINKAGE / 10**smallness)
    for only in np.eye(CLASSES):
        add(slice(len(HALF_DEPTHS)), 0, only / 2, CLASS_SHRINKAGE)
    return np.array(parts), np.array(shrinkage)


def claims_of(case: Case, table: Floats) -> Floats:
    """[..., player, class]: what `table[..., term, power, class]` adds to each claim."""
    terms, edges = situation_terms(np.full(2, case.spr), np.arange(2.0)), case.equity - 0.5
    leads = (edges * case.held).sum(axis=1, keepdims=True)
    spreads = np.sqrt(((edges - leads) ** 2 * case.held).sum(axis=1, keepdims=True))
    spreads = spreads.clip(LEAST_SPREAD, LARGEST_SPREAD) - USUAL_SPREAD
    shapes = (1, leads.clip(-LARGEST_LEAD, LARGEST_LEAD), spreads, spreads[::-1])
    powers = np.stack([shape * edges**power for shape in shapes for power in range(3)], axis=1)
    claims: Floats = np.einsum("pt,pkc,...tkc->...pc", terms, powers, table, optimize=True) * case.equity
    return claims


def predicted(case: Case, table: Floats) -> Floats:
    claims = case.equity + claims_of(case, table)
    shares: Floats = claims / (claims * case.held).sum()
    return shares


def fit(cases: list[Case]) -> Floats:
    """[term, power, class]"""
    parts, shrinkage = basis()
    effects = [claims_of(case, parts).reshape(len(parts), -1) for case in cases]
    unknowns = np.zeros(len(parts))
    for _ in range(4):
        normal, pull = np.diag(shrinkage), -shrinkage * unknowns
        for case, effect in zip(cases, effects, strict=True):
            held, claims = case.held.ravel(), case.equity.ravel() + unknowns @ effect
            total, on_total = claims @ held, effect @ held
            slopes = (effect - np.outer(on_total, claims / total)) / total
            weighted = slopes * case.weight.ravel()
            normal += weighted @ slopes.T + _SCALE_PULL * np.outer(on_total, on_total)
            pull += weighted @ (case.share.ravel() - claims / total) + _SCALE_PULL * on_total * (1 - total)
        unknowns += np.linalg.solve(normal, pull)
    table: Floats = np.tensordot(unknowns, parts, axes=1)
    return table


def errors(cases: list[Case], table: Floats) -> tuple[float, float]:
    """Root mean squares, for a class in its range and for a whole range. They include the sample's noise."""
    misses = np.array([predicted(case, table) - case.share for case in cases])
    held = np.array([case.held for case in cases])
    oop, ip = (misses * held).sum(axis=2).T
    return np.sqrt((misses**2 * held).sum(axis=2).mean()), np.sqrt(np.mean((oop - ip) ** 2)) / 2


def held_out(cases: list[Case]) -> tuple[list[Case], Floats]:
    """A quarter of the cases, and the fit to the rest."""
    return cases[::4], fit([case for index, case in enumerate(cases) if index % 4])


def main() -> None:
    cases = cases_of(*load())
    np.save(str(files("core.poker").joinpath(TABLE_FILE)), fit(cases).astype(np.float32))
    unseen, table = held_out(cases)
    for name, each in (("Equity alone", 0 * table), ("A fit to the others", table)):
        by_class, by_range = errors(unseen, each)
        print(f"{name}: off by {by_class:.1%} of the pot for a class, {by_range:.1%} for a range")


if __name__ == "__main__":
    main()
