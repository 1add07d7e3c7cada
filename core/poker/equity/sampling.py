"""Equity from random deals, with its error.

Throwing away deals that clash would keep almost none at a full table of narrow ranges. Instead each player
draws several candidates and keeps the first that fits, and the deal is weighted by

    ∏ over players of (candidates that fit / candidates drawn)

which has the same expectation (Rosenbluth sampling). The error comes from the spread of independent batches.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from core.poker.equity.matchup import Holdings, Matchup
from core.poker.equity.tally import Equity, Floats, Tally, outcomes, pot_shares
from core.poker.evaluator import Cards, rank_hands
from core.poker.omaha import rank_omaha_high, rank_omaha_low

_BATCHES = 60
_STUDENT_95 = 2.0  # Student's t for 59 degrees of freedom
_CANDIDATES = 32
_STRIDE = 4
_FEWEST_USEFUL_DEALS = 300
# Rough costs in nanoseconds, which set the number of deals.
_BUDGET = 1e9
_COST_A_DEAL = 700
_COST_A_SEAT = {"holdem": 300, "omaha": 2800, "omaha8": 3200}


def sampled_equity(matchup: Matchup, rng: np.random.Generator) -> Equity | None:
    """None if the ranges clash so often that too few deals are found."""
    size = int(_BUDGET / (_COST_A_DEAL + len(matchup.players) * _COST_A_SEAT[matchup.game]) / _BATCHES)
    tally, samples, total, squares = Tally(matchup), 0, 0.0, 0.0
    units = np.zeros((_BATCHES, len(matchup.players)))
    for batch in units:
        hands, runouts, weights = _deal(matchup, size, rng)
        sums = np.array([outcome * weights for outcome in outcomes(_showdowns(matchup, hands, runouts))])
        tally.add(runouts, sums)
        batch += sums[0].sum(axis=1)
        samples, total, squares = (
            samples + len(weights),
            total + weights.sum(),
            squares + float(weights @ weights),
        )
    if total**2 <= _FEWEST_USEFUL_DEALS * squares:
        return None
    pots = units.sum(axis=1, keepdims=True)
    residuals = (units - pots * units.sum(axis=0) / pots.sum()) / pots.mean()
    margin = _STUDENT_95 * residuals.std(axis=0, ddof=1).max() / np.sqrt(_BATCHES)
    # An outcome that never came up can still have a chance of about 3 in n.
    return tally.result(samples, float(max(margin, 3 * squares / total**2)))


def _deal(matchup: Matchup, size: int, rng: np.random.Generator) -> tuple[Cards, Cards, Floats]:
    """Hands [player, deal, card], runouts [deal, 5] and weights [deal], for the deals that fit."""
    players = matchup.players
    hole_size = players[0].cards.shape[1]
    hands = np.empty((len(players), size, hole_size), dtype=np.intp)
    used, weights = np.zeros(size, dtype=np.int64), np.ones(size)
    from_deck = []
    for seat, player in sorted(enumerate(players), key=lambda entry: len(entry[1])):
        if len(player) == 1:
            hands[seat] = player.cards
        elif matchup.holds_any_cards(player):
            from_deck.append(seat)
        else:
            rows, fitting = _draw(player, used, rng)
            hands[seat] = player.cards.take(rows, axis=0)
            used |= player.masks[rows]
            weights *= fitting
    kept = weights > 0
    hands = hands[:, kept]
    deck = _shuffle(np.array(matchup.unseen), used[kept], matchup.to_come + hole_size * len(from_deck), rng)
    for index, seat in enumerate(from_deck):
        hands[seat] = deck[:, matchup.to_come + index * hole_size :][:, :hole_size]
    board = np.tile(np.array(matchup.board, dtype=np.intp), (len(deck), 1))
    return hands, np.hstack((board, deck[:, : matchup.to_come])), weights[kept]


def _draw(player: Holdings, used: NDArray[np.int64], rng: np.random.Generator) -> tuple[Cards, Floats]:
    """For each deal, a holding and the share of its candidates (a slice of one pool) that fit."""
    counts = rng.multinomial(_STRIDE * len(used), player.weights / player.weights.sum())
    pool = rng.permutation(np.repeat(np.arange(len(player)), counts))
    starts = _STRIDE * np.arange(len(used))
    masks = player.masks[np.concatenate((pool, pool[:_CANDIDATES]))]
    fits = sliding_window_view(masks, _CANDIDATES)[: len(pool) : _STRIDE] & used[:, None] == 0
    return pool.take(starts + fits.argmax(axis=1), mode="wrap"), fits.mean(axis=1)


def _shuffle(unseen: Cards, used: NDArray[np.int64], count: int, rng: np.random.Generator) -> Cards:
    """[deal, count]: random unseen cards outside each deal's used ones."""
    # Sorting puts the cards in the order of their random high bits, with the used ones last.
    keys = rng.integers(1 << 24, size=(len(used), len(unseen)), dtype=np.int32) << 6 | unseen.astype(np.int32)
    bits = np.unpackbits(used.astype("<i8").view(np.uint8).reshape(-1, 8), axis=1, bitorder="little")
    keys |= bits.take(unseen, axis=1).astype(np.int32) << 30
    keys.sort(axis=1)
    cards: Cards = (keys[:, :count] & 63).astype(np.intp)
    return cards


def _showdowns(matchup: Matchup, hands: Cards, runouts: Cards) -> NDArray[np.int16]:
    if matchup.game == "holdem":
        return pot_shares(np.array([rank_hands(np.hstack((hand, runouts))) for hand in hands]), None)
    high = np.array([rank_omaha_high(hand.astype(np.int8), runouts.astype(np.int8)) for hand in hands])
    return pot_shares(high, rank_omaha_low(hands, runouts) if matchup.game == "omaha8" else None)
