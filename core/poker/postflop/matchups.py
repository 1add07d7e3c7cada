"""Every hand's equity against every opposing hand of a spot, for explaining a solution."""

import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from core.poker.cards import COMBOS, DECK, Card, combo_of
from core.poker.evaluator import BEST_RANK, rank_holdings
from core.poker.postflop.spot import IP, OOP, Spot
from core.poker.ranges import Range


class Matchups:
    def __init__(self, spot: Spot) -> None:
        self._hands = spot.hands
        oop, ip = (COMBOS[hands] for hands in self._hands)
        unseen = [card for card in DECK if card not in spot.board]
        boards = np.array([(*spot.board, *rest) for rest in combinations(unseen, 5 - len(spot.board))])
        on_board = (boards[:, :, None] == np.array(DECK)).any(axis=1)
        ranks = [rank_holdings(cards, boards).T for cards in (oop, ip)]  # [board, hand]
        dead = [on_board[:, cards].any(axis=2) for cards in (oop, ip)]
        # A hand that holds a board card neither beats another nor is beaten.
        low = [np.where(dead[p], 0, ranks[p]).copy() for p in (OOP, IP)]
        high = [np.where(dead[p], BEST_RANK + 1, ranks[p]).copy() for p in (OOP, IP)]
        lead = np.zeros((len(oop), len(ip)), dtype=np.int16)
        for board in range(len(boards)):
            wins, losses = (
                low[OOP][board, :, None] > high[IP][board],
                high[OOP][board, :, None] < low[IP][board],
            )
            lead += wins.view(np.int8) - losses.view(np.int8)
        runouts = math.comb(len(unseen) - 4, 5 - len(spot.board))
        apart = (oop[:, None, :, None] != ip[None, :, None, :]).all(axis=(2, 3))
        equity = np.where(apart, 0.5 + lead / (2 * runouts), np.nan)
        self._equity = (equity, 1 - equity.T)
        """[player][hand, opposing hand]"""

    def equities(self, player: int, against: Range) -> Range:
        """[combo]: each of the player's hands against these weights. NaN if not held, or if none is left."""
        equity, weights = self._equity[player], against[self._hands[1 - player]]
        met = ~np.isnan(equity) @ weights
        by_combo = np.full(len(COMBOS), np.nan)
        by_combo[self._hands[player]] = np.nan_to_num(equity) @ weights / np.where(met > 0, met, np.nan)
        return by_combo

    def of_hand(self, player: int, cards: Sequence[Card]) -> Range:
        """[combo]: a hand of the player's range against each combo. NaN if blocked or not held."""
        by_combo = np.full(len(COMBOS), np.nan)
        by_combo[self._hands[1 - player]] = self._equity[player][
            self._hands[player].tolist().index(combo_of(*cards))
        ]
        return by_combo
