"""Rebuild core/poker/data/three_way.npz: `python scripts/build_three_way_table.py`. It takes a few minutes.

Each batch gives three players one combo of every class and deals boards to all of them. With the middle
player's class fixed, "the first is above it and the third below it" is a product of two indicators, so one
matrix product counts that order for every pair of other classes. The result is then compressed: see
`core.poker.pushfold.three_way`.
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from core.poker.cards import CLASS_SIZES, COMBO_CLASS, COMBOS
from core.poker.evaluator import rank_holdings
from core.poker.runouts import card_masks

Singles = NDArray[np.float32]

CLASSES = len(CLASS_SIZES)
BATCHES = 600
BOARDS_A_BATCH = 512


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
    return counts.transpose(1, 3, 2, 0, 4) / np.maximum(dealt, 1).transpose(1, 0, 2)
