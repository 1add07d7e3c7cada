"""Ranks and equity the slow way: treys, and a loop over every deal."""

from functools import cache
from itertools import combinations, product
from math import prod

import numpy as np
import treys

from core.poker.cards import DECK, card_name

_EVALUATOR = treys.Evaluator()
_DECK = [treys.Card.new(card_name(card)) for card in DECK]


def treys_rank(cards):
    """On our scale: higher is better."""
    return 7463 - _EVALUATOR.evaluate([_DECK[card] for card in cards], [])


def _omaha_fives(hand, board):
    return [(*two, *three) for two in combinations(hand, 2) for three in combinations(board, 3)]


@cache
def plain_high(hand, board):
    return treys_rank((*hand, *board)) if len(hand) == 2 else max(map(treys_rank, _omaha_fives(hand, board)))


def plain_low(hand, board):
    """The pips of the best low, highest first, so that smaller is better; None if there is no low."""
    pips = ({((card >> 2) + 1) % 13 + 1 for card in five} for five in _omaha_fives(hand, board))
    return min(
        (sorted(five, reverse=True) for five in pips if len(five) == 5 and max(five) <= 8), default=None
    )


def _shares(hands, board, hi_lo):
    highs = [plain_high(hand, board) for hand in hands]
    halves = [[high == max(highs) for high in highs]]
    lows = [plain_low(hand, board) for hand in hands] if hi_lo else []
    if any(lows):
        halves.append([low == min(filter(None, lows)) for low in lows])
    return np.mean([np.array(winners) / sum(winners) for winners in halves], axis=0)


def brute_equity(players, board, dead=(), hi_lo=False):
    """Equities, wins and ties of `Holdings`."""
    sums, total = np.zeros((3, len(players))), 0
    for deal in product(*(zip(map(tuple, p.cards.tolist()), p.weights, strict=True) for p in players)):
        hands, weights = zip(*deal, strict=True)
        used = [*board, *dead, *(card for hand in hands for card in hand)]
        if len(set(used)) == len(used):
            for rest in combinations(sorted(set(DECK) - set(used)), 5 - len(board)):
                shares = _shares(hands, (*board, *rest), hi_lo)
                sums += prod(weights) * np.array([shares, shares == 1, (shares > 0) & (shares < 1)])
                total += prod(weights)
    return sums / total
