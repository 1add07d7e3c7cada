"""Every way that a hand can be dealt out, counted by what villain holds on each street.

The opponent acts on his holding alone, so these counts price any pot, bet, stack, seat and opponent.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.poker.cards import COMBOS, Card
from core.poker.evaluator import Cards, rank_holdings
from core.poker.runouts import unseen_cards
from core.poker.semibluff.holdings import Holding, classify
from core.poker.semibluff.model import load_model

DEALS, WINS = 0, 1
"""The tally axis: how many deals, and how many of them hero wins at showdown (a tie is a half)."""


@dataclass(frozen=True)
class Runouts:
    deals: NDArray[np.float64]
    """[flop holding, turn holding, river holding, tally, turn, river]. A dealt turn is the only one."""
    totals: NDArray[np.float64]
    """[tally, *holding so far]: `deals` summed over all that is still to come."""
    strong_on_turn: NDArray[np.bool_]
    """[turn, 1]: whether hero's hand is strong."""
    strong_on_river: NDArray[np.bool_]
    """[turn, river]."""


def count_runouts(hand: Sequence[Card], board: Sequence[Card]) -> Runouts:
    """`board` is a flop or a turn."""
    unseen = np.array(unseen_cards([*hand, *board]))
    villains = COMBOS[load_model().in_range & np.isin(COMBOS, unseen).all(axis=1)]
    players = np.vstack([villains, hand])  # hero is last
    on_flop = len(board) == 3
    turns = unseen if on_flop else np.array(board[3:])

    # A finished board is ranked once, though from the flop its two cards can come in either order.
    if on_flop:
        turn, river = np.triu_indices(len(unseen), k=1)
        orders = [(turn, river), (river, turn)]
    else:
        turn, river = np.zeros_like(unseen), np.arange(len(unseen))
        orders = [(turn, river)]
    finished = _boards(board[:3], turns[turn], unseen[river])

    flop_holdings = classify(np.array([board[:3]]), players)  # [1, player]
    turn_holdings = classify(_boards(board[:3], turns), players)  # [turn, player]
    river_holdings = classify(finished, players)  # [board, player]
    ranks = rank_holdings(players, finished).T
    shares = (np.sign(ranks[:, -1:] - ranks) + 1) / 2  # hero's, of the pot
    holds = (np.arange(52)[:, None, None] == players).any(axis=2)  # [card, player]
    possible = ~(holds[turns[turn]] | holds[unseen[river]])
    possible[:, -1] = False

    kinds = len(Holding)
    deals = np.zeros((kinds, kinds, kinds, 2, len(turns), len(unseen)))
    strong_on_river = np.zeros(deals.shape[-2:], dtype=bool)
    cells, runouts, won = deals.reshape(-1), strong_on_river.size, shares[possible]
    for first, second in orders:
        story = (flop_holdings * kinds + turn_holdings[first]) * kinds + river_holdings
        cell = (story.astype(np.intp) * (2 * runouts) + (first * len(unseen) + second)[:, None])[possible]
        np.add.at(cells[DEALS * runouts :], cell, 1.0)
        np.add.at(cells[WINS * runouts :], cell, won)
        strong_on_river[first, second] = river_holdings[:, -1] == Holding.STRONG

    totals = np.moveaxis(deals.sum(axis=(4, 5)), 3, 0).sum(axis=(2, 3) if on_flop else 3)
    return Runouts(deals, totals, turn_holdings[:, -1:] == Holding.STRONG, strong_on_river)


def _boards(flop: Sequence[Card], *later: Cards) -> Cards:
    return np.column_stack([np.tile(flop, (len(later[0]), 1)), *later])
