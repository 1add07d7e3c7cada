"""Rebuild core/poker/data/three_way.npz: `python scripts/build_three_way_table.py`. It takes a few minutes.

Each batch gives three players one combo of every class and deals boards to all of them. With the middle
player's class fixed, "the first is above it and the third below it" is a product of two indicators, so one
matrix product counts that order for every pair of other classes. The result is then compressed: see
`core.poker.pushfold.three_way`.
"""

from importlib.resources import files
from itertools import permutations

import bot  # noqa: F401  One BLAS thread, set before numpy loads.

# isort: split
import numpy as np

from core.poker.cards import CLASS_SIZES, COMBO_CLASS, COMBOS
from core.poker.evaluator import rank_holdings
from core.poker.preflop import FIRST_COMBOS, class_matchups
from core.poker.pushfold.payoffs import THREE_WAY_ORDERS
from core.poker.pushfold.three_way import TABLE_FILE, Singles, by_role
from core.poker.runouts import card_masks

CLASSES = len(CLASS_SIZES)
BATCHES = 600
BOARDS_A_BATCH = 512
RANK = 64
STRENGTH_BIAS = 6


def sample_chances(rng: np.random.Generator, batches: int) -> Singles:
    """[first's result, second's result, first, middle, third]: how often three classes rank so.

    The first hand is above (0) or level with (1) the middle one, which is above or level with the third.
    """
    counts = np.zeros((CLASSES, 2, CLASSES, 2, CLASSES), np.float32)  # [middle, result, first, result, third]
    dealt = np.zeros((CLASSES,) * 3, np.float32)  # [middle, first, third]
    by_class = np.argsort(COMBO_CLASS, kind="stable")
    starts = CLASS_SIZES.cumsum() - CLASS_SIZES
    for _ in range(batches):
        boards = rng.random((BOARDS_A_BATCH, 52)).argsort(axis=1)[:, :5]
        holdings = COMBOS[by_class[starts + rng.integers(CLASS_SIZES, size=(3, CLASSES))]].reshape(-1, 2)
        masks = card_masks(holdings)
        live = (masks[:, None] & card_masks(boards) == 0).reshape(3, CLASSES, -1)  # [player, class, board]
        ranks = rank_holdings(holdings, boards).reshape(live.shape)
        first, middle, third = masks.reshape(3, CLASSES)
        apart = first[:, None] & third == 0
        for hand in range(CLASSES):
            usable = live[1, hand]
            own, before, after = ranks[1, hand, usable], ranks[0][:, usable], ranks[2][:, usable]
            before_live = live[0][:, usable] & (first & middle[hand] == 0)[:, None]
            after_live = live[2][:, usable] & (third & middle[hand] == 0)[:, None]
            left = np.vstack(((before > own) & before_live, (before == own) & before_live), dtype=np.float32)
            right = np.vstack(((after < own) & after_live, (after == own) & after_live), dtype=np.float32)
            counts[hand] += (left @ right.T).reshape(counts.shape[1:]) * apart[:, None]
            dealt[hand] += (before_live.astype(np.float32) @ after_live.T.astype(np.float32)) * apart
    counts /= np.maximum(dealt, 1)[:, None, :, None]
    return counts.transpose(1, 3, 2, 0, 4)


def removal_weights() -> Singles:
    """[class, class, class]: the chance of all three together, over the product of their own chances."""
    masks = card_masks(COMBOS)
    apart = (masks[:, None] & masks == 0).astype(np.float32)
    members = ((COMBO_CLASS[:, None] == np.arange(CLASSES)) / CLASS_SIZES).astype(np.float32)
    beside = [members * apart[combo, :, None] for combo in FIRST_COMBOS]
    possible = np.array([left.T @ apart @ left for left in beside])
    weights: Singles = possible / np.float32(1225 / 1326 * 1128 / 1326)
    return weights


def compress(chances: Singles) -> tuple[Singles, Singles]:
    """The core and basis of a higher-order SVD, weighted towards the strong hands that narrow ranges hold."""
    chances = chances.copy()
    # Hands that tie are interchangeable, so each such order was sampled more than once.
    chances[1, 0] = (chances[1, 0] + chances[1, 0].transpose(1, 0, 2)) / 2
    chances[0, 1] = (chances[0, 1] + chances[0, 1].transpose(0, 2, 1)) / 2
    chances[1, 1] = sum(chances[1, 1].transpose(axes) for axes in permutations(range(3))) / 6
    total = sum(by_role(chances, order) for order in THREE_WAY_ORDERS)
    table = chances * (removal_weights() / np.maximum(total, 1e-9))

    strength = class_matchups().equity @ CLASS_SIZES / len(COMBOS)
    weight = np.exp(STRENGTH_BIAS * (strength - 0.5)).astype(np.float32)
    table *= np.einsum("a,b,c->abc", weight, weight, weight)
    unfoldings = (np.moveaxis(table, axis, 0).reshape(CLASSES, -1).astype(np.float64) for axis in (2, 3, 4))
    vectors = np.linalg.eigh(sum(rows @ rows.T for rows in unfoldings))[1][:, : -RANK - 1 : -1].astype(
        np.float32
    )
    core = np.einsum("rsabc,ax,by,cz->rsxyz", table, vectors, vectors, vectors, optimize=True)
    return core, vectors / weight[:, None]


def main() -> None:
    core, basis = compress(sample_chances(np.random.default_rng(3), BATCHES))
    np.savez_compressed(
        str(files("core.poker").joinpath(TABLE_FILE)), core=core.astype(np.float16), basis=basis
    )


if __name__ == "__main__":
    main()
