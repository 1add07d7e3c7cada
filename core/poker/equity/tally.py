"""Showdowns turned into shares of the pot, and added up."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.poker.cards import Card
from core.poker.equity.matchup import Matchup
from core.poker.evaluator import Ranks
from core.poker.omaha import NO_LOW

Floats = NDArray[np.float64]

POT = 5040
"""Units in a pot: each half divides exactly among up to ten players."""


@dataclass(frozen=True)
class Equity:
    """Fractions from 0 to 1, one for each player."""

    equities: tuple[float, ...]
    wins: tuple[float, ...]
    """How often the player takes the whole pot."""
    ties: tuple[float, ...]
    """How often the player takes a part of it."""
    next_cards: Mapping[Card, tuple[float, ...]]
    """On the flop or turn: the equities after each card that can come next."""
    samples: int = 0
    error: float = 0.0
    """If sampled: the widest of the players' 95% margins."""

    @property
    def exact(self) -> bool:
        return self.samples == 0

    def biggest_gains(self) -> dict[Card, tuple[int, float]]:
        """For each next card that clearly moves the equities: who gains most, and how much."""
        gains = {card: np.subtract(after, self.equities) for card, after in self.next_cards.items()}
        # One card gets a small share of the samples, so its error is several times the whole result's.
        least = max(0.005, 7 * self.error)
        return {
            card: (int(gain.argmax()), float(gain.max()))
            for card, gain in gains.items()
            if gain.max() > least
        }


def pot_shares(high: Ranks, low: Ranks | None) -> NDArray[np.int16]:
    """[player, ...] ranks → each player's units of the pot. With no low, the high hand takes it all."""
    shares = _split(high, POT)
    if low is None:
        return shares
    return np.where(low.max(axis=0) > NO_LOW, (shares >> 1) + _split(low, POT // 2), shares)


def _split(ranks: Ranks, units: int) -> NDArray[np.int16]:
    winners = ranks == ranks.max(axis=0)
    # Floats divide several times faster than integers, and these quotients are whole.
    each = np.float32(units) / winners.view(np.uint8).sum(axis=0, dtype=np.uint8)
    shares: NDArray[np.int16] = winners * each.astype(np.int16)
    return shares


def outcomes(shares: NDArray[np.int16]) -> tuple[NDArray[np.int16 | np.bool_], ...]:
    """What a `Tally` counts: units won, whole pots won, and pots won at least in part."""
    return shares, shares == POT, shares > 0


class Tally:
    def __init__(self, matchup: Matchup) -> None:
        self._board_size = len(matchup.board)
        self._sums = np.zeros((3, len(matchup.players)))  # [outcome, player]
        self._units_by_card = np.zeros((len(matchup.players), 52))

    def add(self, runouts: NDArray[np.integer], sums: Floats) -> None:
        """`runouts` is [runout, 5]; `sums` is [outcome, player, runout], already weighted."""
        self._sums += sums.sum(axis=2)
        if self._board_size:
            # Order does not matter at showdown, so a runout counts for each of its cards coming next.
            for cards in runouts.T[self._board_size :]:
                self._units_by_card += [np.bincount(cards, units, minlength=52) for units in sums[0]]

    def result(self, samples: int = 0, error: float = 0.0) -> Equity:
        units, whole, some = self._sums
        deals = units.sum() / POT
        pots = self._units_by_card.sum(axis=0)
        possible = np.flatnonzero(pots).tolist()
        next_cards = {card: _fractions(self._units_by_card[:, card] / pots[card]) for card in possible}
        equities, wins, ties = map(_fractions, (units / units.sum(), whole / deals, (some - whole) / deals))
        return Equity(equities, wins, ties, next_cards, samples, error)


def _fractions(values: Floats) -> tuple[float, ...]:
    return tuple(values.clip(0, 1).tolist())
