"""Rebuild core/poker/data/flop_values.npy from the solved flops: `python -m scripts.fit_flop_values`.

The model is in `core.poker.preflop_solver.flop_values`. A class's share in each pairing of ranges is its
exact equity plus the mean of what it won beyond its equity on each flop, which removes most of the luck of
the sample. The fit is by weighted least squares, with Gauss–Newton steps.
"""

from importlib.resources import files
from typing import NamedTuple

import bot  # noqa: F401  One BLAS thread, set before numpy loads.

# isort: split
import numpy as np
from numpy.typing import NDArray

from core.parsing.ranges import parse_range
from core.poker.preflop import class_matchups
from core.poker.preflop_solver.flop_values import HALF_DEPTHS, TABLE_FILE, Floats, situation_terms
from core.poker.preflop_solver.hand_classes import CLASSES
from core.poker.ranges import class_weights
from scripts.solve_flops import Pairing, load_solves, pairing_of

TERMS, POWERS = 2 * len(HALF_DEPTHS), 6
OUTSIDE_WEIGHT = 0.5
"""Of a hand that is not in the range, beside one that is."""
SHRINKAGE, CLASS_SHRINKAGE = 1.0, 100.0
"""How hard the features' coefficients, and each class's own correction, are pulled to 0."""


class Case(NamedTuple):
    """One pairing of ranges at one SPR. Arrays are [player, class]."""

    pairing: Pairing
    spr: float
    held: Floats
    equity: Floats
    share: Floats
    weight: Floats


def cases_of(records: NDArray[np.void]) -> list[Case]:
    solves: dict[tuple[Pairing, float], list[int]] = {}
    for index in np.unique(records["solve"]).tolist():
        solves.setdefault(pairing_of(index), []).append(index)
    matchups, cases = class_matchups(), []
    for (pairing, spr), indexes in solves.items():
        ranges = np.array([class_weights(parse_range(text)) for text in pairing[:2]])
        against = ranges[::-1] @ matchups.pairs
        equity = ranges[::-1] @ (matchups.pairs * matchups.equity).T / against
        held = ranges * against / (ranges * against).sum(axis=1, keepdims=True)

        rows = records[np.isin(records["solve"], indexes)]
        cell = rows["player"].astype(np.intp) * CLASSES + rows["hand"]
        gain = rows["share"].astype(np.float64) - rows["equity"]
        luck = rows["equity"] - equity.ravel()[cell]
        # A lucky flop also wins more than its equity, and luck is known to average 0.
        gain -= luck * (luck @ gain) / (luck @ luck)
        weight = np.where(rows["in_range"], 1, OUTSIDE_WEIGHT)
        weights, gains = (
            np.bincount(cell, each, 2 * CLASSES).reshape(2, -1) for each in (weight, weight * gain)
        )
        share = equity + gains / np.maximum(weights, 1e-9)
        # Many combos of one class on one flop are little better than one, and deep stacks are noisier.
        weights = 1 / (1 / np.maximum(weights, 1e-9) + 0.25 / len(indexes)) / np.sqrt(1 + spr)
        cases.append(Case(pairing, spr, held, equity, share, weights))
    return cases


def class_features() -> Floats:
    """[feature, class]. The first four may differ by position."""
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
    """[coefficient, term, power, class]: what each adds to the table. Also each one's shrinkage."""
    features, parts, shrinkage = class_features(), [], []

    def add(terms: slice | int, power: int, by_class: Floats, pull: float) -> None:
        parts.append(np.zeros((TERMS, POWERS, CLASSES)))
        parts[-1][terms, power] = by_class
        shrinkage.append(pull)

    for term in range(TERMS):
        by_position = term >= len(HALF_DEPTHS)
        for power, count in enumerate((4, 1, 1) if by_position else (len(features), 3, 1, 1, 1, 1)):
            for feature in features[:count]:
                add(term, power, feature, SHRINKAGE / 10 ** (power % 3 + power // 3))
    for only in np.eye(CLASSES):
        add(slice(len(HALF_DEPTHS)), 0, only / 2, CLASS_SHRINKAGE)
    return np.array(parts), np.array(shrinkage)


def claims_of(case: Case, table: Floats) -> Floats:
    """[..., player, class]: what `table[..., term, power, class]` adds to each claim."""
    terms = situation_terms(np.full(2, case.spr), np.arange(2.0))
    edges = (case.equity[:, None] - 0.5) ** np.arange(3)[:, None]
    leads = (edges[:, 1] * case.held).sum(axis=1)
    powers = np.hstack((edges, edges * leads[:, None, None]))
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
    coefficients = np.zeros(len(parts))
    for _ in range(6):
        normal, pull = np.diag(shrinkage), -shrinkage * coefficients
        for case, effect in zip(cases, effects, strict=True):
            held, claims = case.held.ravel(), case.equity.ravel() + coefficients @ effect
            shares = claims / (claims @ held)
            slopes = (effect - np.outer(effect @ held, shares)) / (claims @ held)
            normal += slopes * case.weight.ravel() @ slopes.T
            pull += slopes @ (case.weight * case.share - case.weight * shares.reshape(2, -1)).ravel()
        coefficients += np.linalg.solve(normal, pull)
    table: Floats = np.tensordot(coefficients, parts, axes=1)
    return table


def range_errors(cases: list[Case], table: Floats) -> Floats:
    """[case]: the fitted less the measured share of the whole range out of position."""
    errors = [((predicted(case, table) - case.share) * case.held).sum(axis=1) for case in cases]
    return np.array([(oop - ip) / 2 for oop, ip in errors])


def class_error(cases: list[Case], table: Floats) -> float:
    """The root mean square for a class in its range. It includes the sample's own noise."""
    squares = [((predicted(case, table) - case.share) ** 2 * case.held).sum() / 2 for case in cases]
    return float(np.sqrt(np.mean(squares)))


def main() -> None:
    cases = cases_of(load_solves())
    table = fit(cases)
    np.save(str(files("core.poker").joinpath(TABLE_FILE)), table.astype(np.float32))
    for name, each in (("Equity alone", 0 * table), ("Fitted", table)):
        whole = np.sqrt(np.mean(range_errors(cases, each) ** 2))
        print(
            f"{name}: off by {class_error(cases, each):.1%} of the pot for a class, {whole:.1%} for a range"
        )


if __name__ == "__main__":
    main()
