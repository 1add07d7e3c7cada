"""Rebuild the exact preflop table: `python scripts/build_preflop_table.py`.

Every combo meets every other on each of the 134,459 boards that differ by more than the names of the suits.
"""

from importlib.resources import files

import bot  # noqa: F401  One BLAS thread, set before numpy loads.

# isort: split
import numpy as np
from numpy.typing import NDArray
from rich.progress import track

from core.poker.cards import COMBOS, DECK
from core.poker.evaluator import BEST_RANK, rank_holdings
from core.poker.preflop import BOARDS, FIRST_COMBOS, TABLE_FILE, suit_renamings
from core.poker.runouts import card_masks, complete_boards, distinct_boards

# The most boards whose wins fit in a byte.
BATCH = 255


def batch_wins(boards: NDArray[np.int8]) -> NDArray[np.uint8]:
    """[hero combo, villain combo]: the boards that hero wins, of those that clash with neither."""
    ranks = rank_holdings(COMBOS, boards).T.copy()
    clash = card_masks(boards)[:, None] & card_masks(COMBOS) != 0
    heroes, villains = np.where(clash, 0, ranks), np.where(clash, BEST_RANK, ranks)
    wins = np.zeros((len(COMBOS), len(COMBOS)), dtype=np.uint8)
    for hero, villain in zip(heroes, villains, strict=True):
        # A board has few distinct ranks, so compare each once and copy the rows.
        levels, level_of = np.unique(hero, return_inverse=True)
        wins += (levels[:, None] > villain).view(np.uint8)[level_of]
    return wins


def all_wins() -> NDArray[np.int64]:
    boards, counts = distinct_boards(complete_boards((), DECK), [range(4)])
    wins = np.zeros((len(COMBOS), len(COMBOS)), dtype=np.int64)
    for count in np.unique(counts):
        alike = boards[counts == count]
        for start in track(range(0, len(alike), BATCH), f"Boards that stand for {count:.0f}"):
            wins += np.int64(count) * batch_wins(alike[start : start + BATCH])
    # Averaging over the renamings spreads each board's count over the boards that it stands for.
    spread: NDArray[np.int64] = np.sum(
        [wins[np.ix_(new, new)].astype(np.int32) for new in suit_renamings()], axis=0
    )
    return spread // len(suit_renamings())


def main() -> None:
    masks = card_masks(COMBOS)
    apart = masks[:, None] & masks == 0
    wins = all_wins() * apart
    ties = BOARDS * apart - wins - wins.T
    path = str(files("core.poker").joinpath(TABLE_FILE))
    np.savez_compressed(
        path, wins=wins[FIRST_COMBOS].astype(np.int32), ties=ties[FIRST_COMBOS].astype(np.int32)
    )


if __name__ == "__main__":
    main()
