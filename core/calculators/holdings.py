"""Hands and ranges in words, for the card calculators."""

from collections.abc import Iterable

from core.poker.cards import Card, card_names
from core.text import number, percent


def chance(share: float, decimals: int = 1) -> str:
    """A percentage that never rounds the possible to 0% or the uncertain to 100%."""
    step = 10 ** -(decimals + 2)
    if 1e-12 < share < step:
        return "under " + percent(step, decimals)
    return "over " + percent(1 - step, decimals) if 1e-12 < 1 - share < step else percent(share, decimals)


def combo_count(combos: float) -> str:
    shown = number(combos, 2 if combos >= 0.01 else 6)
    return f"{shown} {'combo' if shown == '1' else 'combos'}"


def best_first(cards: Iterable[Card]) -> list[Card]:
    return sorted(cards, reverse=True)


def hand_text(cards: Iterable[Card]) -> str:
    """`AsKd`, for tables and pictures."""
    return "".join(card_names(best_first(cards)))
