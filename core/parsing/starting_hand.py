"""One hand before the flop, with or without its suits."""

import numpy as np

from core.errors import UserError
from core.parsing.cards import looks_like_cards, parse_hand
from core.parsing.ranges import parse_range
from core.poker.cards import COMBO_CLASS, COMBOS, Card
from core.poker.ranges import class_weights
from core.text import quote


def read_starting_hand(text: str) -> tuple[Card, ...]:
    """Before the flop, any suits do for a hand such as `K9s`."""
    if looks_like_cards(text):
        return tuple(parse_hand(text))
    classes = np.flatnonzero(class_weights(parse_range(text)))
    if len(classes) != 1:
        raise UserError(f"{quote(text)} is more than one hand. Give one, like `AsKd`, `AKs`, `AKo` or `77`.")
    return tuple(sorted(COMBOS[classes[0] == COMBO_CLASS][-1].tolist(), reverse=True))
