"""Omaha hands and ranges: exact hands, patterns such as `AAxx` and `JT98ds`, and `random`."""

import re
from collections import Counter
from functools import cache

import numpy as np
from numpy.typing import NDArray

from core.errors import UserError
from core.parsing.cards import (
    card_of,
    check_distinct,
    looks_like_cards,
    normalise_card_text,
    parse_hand,
    rank_named,
)
from core.parsing.ranges import parse_weight
from core.poker.cards import DECK
from core.poker.equity import Holdings
from core.poker.runouts import CLUBS_MASK, card_masks, card_subsets
from core.text import quote

MAX_TERMS = 50

_SLOT = r"(?:(?:10|[2-9tjqka])[cdhs]?|[x*])"
_TERM = re.compile(
    rf"(?:(?P<slots>{_SLOT}{{4}})(?P<shape>ds|ss|r)?|random|any(?:four|4)?)"
    r"(?::(?P<weight>[0-9]{0,9}\.?[0-9]{1,20})(?P<percent>%)?)?"
)
_NAMED = re.compile(r"(10|[2-9tjqka])([cdhs]?)")
_SUITED_PAIRS = {"ds": 2, "ss": 1, "r": 0}


@cache
def _every_hand() -> tuple[NDArray[np.int8], NDArray[np.int64]]:
    hands = card_subsets(DECK, 4)
    return hands, card_masks(hands)


def _matching(slots: str, shape: str | None) -> NDArray[np.bool_]:
    masks = _every_hand()[1]
    named = _NAMED.findall(slots)
    cards = [card_of(rank, suit) for rank, suit in named if suit]
    check_distinct(cards)
    needed = sum(1 << card for card in cards)
    held: NDArray[np.bool_] = masks & needed == needed
    for rank, times in Counter(rank_named(rank) for rank, _ in named).items():
        held &= np.bitwise_count(masks & 0xF << 4 * rank) >= times
    if shape:
        held &= (
            sum(np.bitwise_count(masks & CLUBS_MASK << suit) >= 2 for suit in range(4))
            == _SUITED_PAIRS[shape]
        )
    return held


def _terms(text: str) -> list[str]:
    terms = (re.sub(r"[\s\[\]()]", "", term) for term in re.split(r"[,;/]", normalise_card_text(text)))
    return [term for term in terms if term]


def omaha_notation(text: str) -> str:
    """Text that `parse_omaha_range` accepts, tidied: `aaxx ds` is `AAxxds`."""
    tidied = []
    for term in _terms(text):
        pattern, colon, weight = term.partition(":")
        ranks_raised = re.sub("[tjqka]", lambda rank: rank[0].upper(), pattern.replace("10", "t"))
        named = "random" if pattern.startswith(("random", "any")) else ranks_raised.replace("*", "x")
        tidied.append(named + colon + weight)
    return ", ".join(tidied)


def parse_omaha_range(text: str) -> Holdings:
    """Terms are split by commas. Where they overlap, the later one sets the weight."""
    terms = _terms(text)
    if len(terms) > MAX_TERMS:
        raise UserError(
            f"An Omaha range can have up to {MAX_TERMS} terms. A pattern like `AAxx` covers many hands."
        )
    matches = [_TERM.fullmatch(term) for term in terms]
    if looks_like_cards(text) and (len(terms) == 1 or not all(matches)):
        return Holdings.of_hand(parse_hand(text, 4))
    hands = _every_hand()[0]
    weights = np.zeros(len(hands))
    for term, match in zip(terms, matches, strict=True):
        if match is None:
            raise UserError(
                f"I can't read {quote(term)} as an Omaha hand. Give four cards (`AsAhKsKh`), a pattern "
                "(`AAxx`, `JT98ds`) or `random`, with commas between several."
            )
        held = _matching(match["slots"] or "", match["shape"])
        if not held.any():
            raise UserError(f"No Omaha hand fits {quote(term)}. Try a pattern like `AAKKds` or `AAxx`.")
        weights[held] = parse_weight(match["weight"], bool(match["percent"]), term)
    if not weights.any():
        raise UserError("That range is empty. Name some hands, like `AsAhKsKh` or `AAxx`.")
    return Holdings(hands[weights > 0], weights[weights > 0])
