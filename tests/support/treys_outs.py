"""Outs found by dealing every card and asking treys."""

from functools import cache

from treys import Card, Evaluator

RANKS = "23456789TJQKA"
DECK = [rank + suit for rank in RANKS for suit in "cdhs"]
RUNS = [set(("A" + RANKS)[low : low + 5]) for low in range(10)]
EVALUATOR = Evaluator()


@cache
def strength(cards):
    return -EVALUATOR.evaluate([Card.new(card) for card in cards], [])


def score(*groups):
    """Higher wins."""
    return strength(frozenset(card for group in groups for card in group))


def made(*groups):
    return EVALUATOR.class_to_string(EVALUATOR.get_rank_class(-score(*groups)))


def completing_cards(hand, board):
    """The cards that give this hand a straight or a flush which the board does not give everyone."""
    return [
        card
        for card in DECK
        if card not in (*hand, *board)
        and made(hand, board, [card]) in ("Straight", "Flush", "Straight Flush", "Royal Flush")
        and (len(board) == 3 or score(hand, board, [card]) > score(board, [card]))
    ]


def winning_cards(hand, against, board):
    return [
        card
        for card in DECK
        if card not in (*hand, *against, *board)
        and score(hand, board, [card]) > score(against, board, [card])
    ]
