"""The turn of a quick flop: like hands are merged, and the river is a matrix in place of a street.

On the turn, a suit matters only if it can still make the hand a flush. Hands that differ in no other way
form a kind, and share one strategy. Between two kinds, each matrix holds a mean over every pair of their
hands and every river, with pairs that share a card counted as 0.

Nobody decides anything on the river. The winner takes the pot and, for implied odds, part of one more bet:

    river bets won = _WINS(the winner's strength) × _PAYS(the loser's strength)

The two curves were tuned on the first three flops of scripts/measure_quick_flop.py.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.poker.cards import COMBOS, DECK, Card
from core.poker.evaluator import BEST_RANK, rank_holdings
from core.poker.postflop.runouts import Hands, Indexes, Runouts, padded
from core.poker.postflop.spot import IP, OOP, PLAYERS, Spot
from core.poker.postflop.tree import Ending

Floats = NDArray[np.float32]

DEALT, AHEAD, PAID_OFF, TIED = range(4)
"""The matrices: how often two kinds can be dealt together; OOP's wins less losses; the river bets that OOP
wins less those it loses; and ties, which matter only with prizes."""

RIVER_BET = 0.75
"""Of the pot, if the stacks allow it."""
# By a hand's strength, the share of both starting ranges that it beats: (strengths, bets), for `np.interp`.
_WINS = ((0.7, 0.92, 1), (0, 1, 1.3))
_PAYS = ((0.35, 0.9, 1), (0.1, 1, 1.4))
_POSITION = 1.1
"""The player in position wins this many times as much."""
_FEW_HANDS = 180
"""A range this small is not merged: it is quick anyway, and its blockers matter more."""


class _Kinds(NamedTuple):
    """One player's hands on one turn."""

    of_hand: Indexes
    """[hand]: its kind, or -1 if the turn card kills it."""
    shares: Floats
    """[hand, kind]: the hand's part of its kind's weight."""
    ranks: NDArray[np.int16]
    """[river, kind]"""
    weights: NDArray[np.float64]
    """[kind]: summing to 1."""


class _Rivers(NamedTuple):
    """The cards that can follow one turn. Those of one rank that complete no flush count as one river."""

    boards: Indexes
    """[unseen card, 5], with each river's cards together."""
    of_card: Indexes
    """[card]: its river."""
    counts: Indexes
    """[river]: how many cards."""


def lay_out_turns(spot: Spot, turns: Runouts) -> tuple[list[Hands], Floats]:
    """Each player's kinds, in place of hands, and the matrices as [board, term, OOP's kind, IP's kind]."""
    cards = [COMBOS[hands] for hands in spot.hands]
    weights = [spot.ranges[player][spot.hands[player]] for player in PLAYERS]
    kinds = [[kinds_on(board.cards, cards[player]) for board in turns.boards] for player in PLAYERS]
    hands = [_as_hands(np.array(kinds[player])) for player in PLAYERS]
    apart = (cards[OOP][:, None, :, None] != cards[IP][None, :, None, :]).all(axis=(2, 3)).astype(np.float32)
    matrices = np.zeros(
        (len(turns.boards), count_terms(spot), *(h.combos.shape[1] for h in hands)), np.float32
    )
    for index, board in enumerate(turns.boards):
        rivers = _rivers_after(board.cards)
        oop, ip = (_weigh(rivers, cards[p], weights[p], kinds[p][index]) for p in PLAYERS)
        if not (oop.weights.size and ip.weights.size):
            continue
        means = _means(rivers, cards, oop, ip, apart, with_ties=spot.table is not None)
        matrices[index, : len(means), : oop.shares.shape[1], : ip.shares.shape[1]] = means
    return hands, matrices


def count_terms(spot: Spot) -> int:
    return TIED if spot.table is None else TIED + 1


def matrix_payoffs(
    spot: Spot, player: int, endings: Sequence[Ending], payoffs: NDArray[np.float64]
) -> NDArray[np.float64]:
    """[result, ending] → [term, ending]: what each matrix is multiplied by."""
    win, tie, loss = payoffs
    middle, swing = (win + loss) / 2, (win - loss) / 2 * (1 if player == OOP else -1)
    stakes = np.array([ending.stake for ending in endings])
    bet = np.minimum((spot.stack - stakes) / (spot.pot + 2 * stakes), RIVER_BET if spot.sizes[-1].bets else 0)
    # The swing is half of the pot. Rounding leaves exact zeros, and the kernel skips those matrices.
    return np.array([middle, swing, 2 * swing * bet, tie - middle])[: count_terms(spot)].round(9)


def kinds_on(board: Sequence[Card], cards: Indexes) -> Indexes:
    """[hand]: its kind on this turn, numbered from 0, or -1 if it holds the turn card."""
    suits = cards & 3
    on_board = np.bincount(np.array(board) & 3, minlength=4)
    can_flush = on_board[suits] + (suits[:, :1] == suits[:, 1:]) >= 3
    faces = np.sort((cards >> 2) * 5 + np.where(can_flush | (len(cards) <= _FEW_HANDS), suits, 4), axis=1)
    alive = (cards != board[-1]).all(axis=1)
    kinds = np.full(len(cards), -1)
    kinds[alive] = np.unique(faces[alive] @ (65, 1), return_inverse=True)[1]
    return kinds


def _as_hands(kinds: Indexes) -> Hands:
    counts = kinds.max(axis=1) + 1
    unused = np.zeros((len(kinds), padded(int(counts.max()))), dtype=np.intp)
    return Hands(unused, counts, kinds % unused.shape[1], unused.astype(np.int16))


def _rivers_after(board: Sequence[Card]) -> _Rivers:
    unseen = np.delete(DECK, board)
    can_flush = np.bincount(np.array(board) & 3, minlength=4)[unseen & 3] >= 2
    faces = (unseen >> 2) * 5 + np.where(can_flush, unseen & 3, 4)
    of_card = np.zeros(len(DECK), dtype=np.intp)
    _, of_card[unseen], counts = np.unique(faces, return_inverse=True, return_counts=True)
    return _Rivers(np.array([(*board, card) for card in unseen[faces.argsort()]]), of_card, counts)


def _weigh(rivers: _Rivers, cards: Indexes, weights: NDArray[np.float64], kinds: Indexes) -> _Kinds:
    alive = np.flatnonzero(kinds >= 0)
    totals = np.bincount(kinds[alive], weights[alive])
    shares = np.zeros((len(cards), len(totals)), dtype=np.float32)
    shares[alive, kinds[alive]] = weights[alive] / totals[kinds[alive]]
    # All of a kind's hands rank alike on all of a river's cards, save where the hand holds the card.
    ranks = rank_holdings(cards, rivers.boards)
    ranks[(cards[:, :1] == rivers.boards[:, -1]) | (cards[:, 1:] == rivers.boards[:, -1])] = 0
    by_river = np.maximum.reduceat(ranks, rivers.counts.cumsum() - rivers.counts, axis=1)
    by_kind = np.zeros((len(totals), len(rivers.counts)), dtype=np.int16)
    np.maximum.at(by_kind, kinds[alive], by_river[alive])
    return _Kinds(kinds, shares, by_kind.T.copy(), totals / totals.sum())


def _strengths(oop: _Kinds, ip: _Kinds) -> NDArray[np.float64]:
    """[river, OOP's kinds and then IP's]: the share of the two ranges that is beaten, with ties as a half."""
    rivers = np.arange(len(oop.ranks))[:, None]
    weights = np.tile(np.concatenate([oop.weights, ip.weights]) / 2, len(rivers))
    # Each river's ranks are lifted above the last one's, so one running total serves them all.
    ranks = np.hstack([oop.ranks, ip.ranks]) + rivers * (BEST_RANK + 1)
    _, level = np.unique(ranks.ravel(), return_inverse=True)
    tied = np.bincount(level, weights)
    strengths: NDArray[np.float64] = (tied.cumsum() - tied / 2)[level].reshape(ranks.shape) - rivers
    return strengths


def _means(
    rivers: _Rivers, cards: Sequence[Indexes], oop: _Kinds, ip: _Kinds, apart: Floats, with_ties: bool
) -> list[Floats]:
    """Each result is summed over all unseen cards, less the four that the two hands hold."""
    oop_meets, ip_meets = apart @ ip.shares, apart.T @ oop.shares  # [hand, opposing kind]
    dealt = oop.shares.T @ oop_meets

    def mean(result: Floats) -> Floats:
        """[river, OOP's kind, IP's kind] → [OOP's kind, IP's kind]"""
        oop_holds = result[rivers.of_card[cards[OOP].T], oop.of_hand].sum(axis=0)
        ip_holds = result[rivers.of_card[cards[IP].T], :, ip.of_hand].sum(axis=0)
        held = oop.shares.T @ (oop_meets * oop_holds) + (ip_meets * ip_holds).T @ ip.shares
        total = dealt * np.tensordot(rivers.counts.astype(np.float32), result, 1)
        means: Floats = (total - held) / (len(rivers.boards) - 4)
        return means

    won = (oop.ranks[:, :, None] > ip.ranks[:, None, :]).astype(np.float32)
    lost = (oop.ranks[:, :, None] < ip.ranks[:, None, :]).astype(np.float32)
    ahead, ties = mean(won - lost), [mean(1 - won - lost)] if with_ties else []
    strengths, split = _strengths(oop, ip), len(oop.weights)
    wins, pays = (np.interp(strengths, *curve).astype(np.float32) for curve in (_WINS, _PAYS))
    won *= wins[:, :split, None]
    won *= pays[:, None, split:]
    lost *= pays[:, :split, None] * _POSITION
    lost *= wins[:, None, split:]
    return [dealt, ahead, mean(won - lost), *ties]
