"""The turn of a quick flop: like hands are merged, and the river is a matrix in place of a street.

On the turn, a suit matters only if it can still make the hand a flush. Hands that differ in no other way
form a kind, and share one strategy. Between two kinds, each matrix holds a mean over every pair of their
hands and every river, with pairs that share a card counted as 0.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.poker.cards import COMBOS, DECK, Card
from core.poker.evaluator import rank_holdings
from core.poker.postflop.runouts import Hands, Indexes, Runouts, padded
from core.poker.postflop.spot import IP, OOP, PLAYERS, Spot

Floats = NDArray[np.float32]

DEALT, AHEAD, TIED = TERMS = range(3)
"""The matrices: how often two kinds can be dealt together, OOP's wins less losses, and ties."""


class _Kinds(NamedTuple):
    """One player's hands on one turn."""

    of_hand: Indexes
    """[hand]: its kind, or -1 if the turn card kills it."""
    shares: Floats
    """[hand, kind]: the hand's part of its kind's weight."""
    ranks: NDArray[np.int16]
    """[card, kind]: with that card on the river."""


def lay_out_turns(spot: Spot, turns: Runouts) -> tuple[list[Hands], Floats]:
    """Each player's kinds, in place of hands, and the matrices as [board, term, OOP's kind, IP's kind]."""
    cards = [COMBOS[hands] for hands in spot.hands]
    weights = [spot.ranges[player][spot.hands[player]] for player in PLAYERS]
    kinds = [[kinds_on(board.cards, cards[player]) for board in turns.boards] for player in PLAYERS]
    hands = [_as_hands(np.array(kinds[player])) for player in PLAYERS]
    apart = (cards[OOP][:, None, :, None] != cards[IP][None, :, None, :]).all(axis=(2, 3)).astype(np.float32)
    matrices = np.zeros((len(turns.boards), len(TERMS), *(h.combos.shape[1] for h in hands)), np.float32)
    for index, board in enumerate(turns.boards):
        oop, ip = (_weigh(board.cards, cards[p], weights[p], kinds[p][index]) for p in PLAYERS)
        means = _means(board.cards, cards, oop, ip, apart, with_ties=spot.table is not None)
        matrices[index, : len(means), : oop.shares.shape[1], : ip.shares.shape[1]] = means
    return hands, matrices


def kinds_on(board: Sequence[Card], cards: Indexes) -> Indexes:
    """[hand]: its kind on this turn, numbered from 0, or -1 if it holds the turn card."""
    suits = cards & 3
    on_board = np.bincount(np.array(board) & 3, minlength=4)
    can_flush = on_board[suits] + 1 + (suits[:, :1] == suits[:, 1:]) >= 4
    faces = np.sort((cards >> 2) * 5 + np.where(can_flush, suits, 4), axis=1)
    alive = (cards != board[-1]).all(axis=1)
    kinds = np.full(len(cards), -1)
    kinds[alive] = np.unique(faces[alive] @ (65, 1), return_inverse=True)[1]
    return kinds


def _as_hands(kinds: Indexes) -> Hands:
    counts = kinds.max(axis=1) + 1
    unused = np.zeros((len(kinds), padded(int(counts.max()))), dtype=np.intp)
    return Hands(unused, counts, kinds % unused.shape[1], unused.astype(np.int16))


def _weigh(board: Sequence[Card], cards: Indexes, weights: NDArray[np.float64], kinds: Indexes) -> _Kinds:
    shares = (kinds[:, None] == np.arange(kinds.max() + 1)) * weights[:, None]
    ranks = rank_holdings(cards, [(*board, card) for card in DECK])
    ranks[np.arange(len(cards))[:, None], cards] = 0
    by_kind = np.zeros((shares.shape[1] + 1, len(DECK)), dtype=np.int16)
    np.maximum.at(by_kind, kinds, ranks)
    return _Kinds(kinds, (shares / shares.sum(axis=0)).astype(np.float32), by_kind[:-1].T.copy())


def _means(
    board: Sequence[Card], cards: Sequence[Indexes], oop: _Kinds, ip: _Kinds, apart: Floats, with_ties: bool
) -> list[Floats]:
    """Each result is summed over all rivers, and then the rivers that either hand holds are taken off."""
    oop_meets, ip_meets = apart @ ip.shares, apart.T @ oop.shares  # [hand, opposing kind]
    dealt = oop.shares.T @ oop_meets
    if not dealt.size:
        return [dealt]
    rivers = len(DECK) - len(board) - 4

    def mean(result: NDArray[np.int8]) -> Floats:
        """[card, OOP's kind, IP's kind] → [OOP's kind, IP's kind]"""
        result[list(board)] = 0
        oop_holds = result[cards[OOP], oop.of_hand[:, None]].sum(axis=1, dtype=np.int8)
        ip_holds = result[cards[IP], :, ip.of_hand[:, None]].sum(axis=1, dtype=np.int8)
        held = oop.shares.T @ (oop_meets * oop_holds) + (ip_meets * ip_holds).T @ ip.shares
        total: Floats = dealt * result.sum(axis=0, dtype=np.int8) - held
        return total / rivers

    ahead = np.sign(oop.ranks[:, :, None] - ip.ranks[:, None, :]).astype(np.int8)
    ties = [mean((ahead == 0).astype(np.int8))] if with_ties else []
    return [dealt, mean(ahead), *ties]
