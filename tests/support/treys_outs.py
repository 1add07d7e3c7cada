"""Outs found by dealing every card and asking treys."""

from tests.support.plain_semibluff import DECK, EVALUATOR, strength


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
