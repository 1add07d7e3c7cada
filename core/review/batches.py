"""A long review as jobs of a few seconds each, so that a worker is never held and progress can be shown."""

from collections.abc import Iterable

from core.histories.hand import Hand
from core.poker.street import Street
from core.review.decisions import HandReview, hero_moments, review_hand
from core.review.field import Field
from core.review.short_stack import ShortStackSpot, find_spot

# Rough shares of a batch's time.
_SOLVE = 1 / 5
_MULTIWAY_ALL_IN = 1 / 15
_ALL_IN = 1 / 200
_PLAIN = 1 / 2000


def plan_batches(hands: Iterable[Hand], field: Field) -> list[tuple[Hand, ...]]:
    """Every hand once, in order. Nothing is solved, but a big file still makes this a job for a worker."""
    batches: list[list[Hand]] = []
    room = 0.0
    for hand in hands:
        cost = _cost(hand, field)
        if cost > room + 1e-9:
            batches.append([])
            room = 1
        batches[-1].append(hand)
        room -= cost
    return list(map(tuple, batches))


def review_batch(hands: Iterable[Hand], field: Field) -> list[HandReview]:
    return [review_hand(hand, field) for hand in hands]


def _cost(hand: Hand, field: Field) -> float:
    preflop = (moment for moment in hero_moments(hand) if moment.action.street is Street.PREFLOP)
    if any(isinstance(find_spot(moment, field), ShortStackSpot) for moment in preflop):
        return _SOLVE
    if any(player.staked == player.stack for player in hand.players):
        return _MULTIWAY_ALL_IN if sum(not player.folded for player in hand.players) > 2 else _ALL_IN
    return _PLAIN
