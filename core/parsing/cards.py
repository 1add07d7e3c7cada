"""Cards as people type and paste them."""

import re
import unicodedata
from collections.abc import Iterable

from core.errors import UserError
from core.parsing.range_names import is_one_name
from core.poker.cards import RANKS, SUITS, Card, show_cards
from core.text import quote

MAX_TEXT = 12_000
"""Room for all 1,326 combos, written out."""

_LOOK_ALIKES = str.maketrans(
    {
        **dict(zip("♣♧♦♢♥♡❤♠♤", "ccddhhhss", strict=True)),
        **dict(zip("актсѕһԁјох", "aktcshdjox", strict=True)),  # Cyrillic
        **dict.fromkeys("‐‑‒–—−", "-"),
        **dict.fromkeys("\ufe0e\ufe0f\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"),
    }
)
_CUSTOM_EMOJI = re.compile(r"<a?(:\w+:)\d+>")
_SUIT_EMOJI = re.compile(r" ?:(?=(?:club|diamond|heart|spade)s?:)(\w)\w+:")
_TOKEN = re.compile(r"[^\s,;:/|.+\[\](){}`'\"-]+")
_CARD = re.compile(r"(10|[2-9tjqka])([cdhs])")
_VERSUS = re.compile(r"(?<![^\W\d_])(?:versus|vs?)\.?(?![^\W\d_])|vs\.?", re.IGNORECASE)


def normalise_card_text(text: str) -> str:
    """Lower case, with suit symbols, emoji and look-alike letters turned into plain letters."""
    if len(text) > MAX_TEXT:
        raise UserError(f"That is too long to read: the limit is {MAX_TEXT:,} characters.")
    folded = unicodedata.normalize("NFKC", text).lower().translate(_LOOK_ALIKES)
    return _SUIT_EMOJI.sub(r"\1", _CUSTOM_EMOJI.sub(r"\1", folded))


def card_of(rank: str, suit: str) -> Card:
    """The card for normalised text such as `10` and `d`."""
    return rank_named(rank) * 4 + SUITS.index(suit)


def rank_named(rank: str) -> int:
    return RANKS.index(rank.replace("10", "t").upper())


def looks_like_cards(text: str) -> bool:
    """Whether the text is one or more cards and nothing else."""
    tokens = _TOKEN.findall(normalise_card_text(text))
    return bool(tokens) and not any(_CARD.sub("", token) for token in tokens)


def parse_cards(text: str) -> tuple[Card, ...]:
    """Any number of different cards, in the order typed."""
    cards = []
    for token in _TOKEN.findall(normalise_card_text(text)):
        if _CARD.sub("", token):
            typed = next((word for word in _TOKEN.findall(text) if normalise_card_text(word) == token), token)
            raise UserError(
                f"I can't read {quote(typed)} as cards. Give each a rank (2-9, T, J, Q, K, A) and a suit "
                "(c, d, h, s), like `As Kd` or `10h9h`."
            )
        cards += [card_of(rank, suit) for rank, suit in _CARD.findall(token)]
    check_distinct(cards)
    return tuple(cards)


def parse_hand(text: str, size: int = 2) -> tuple[Card, ...]:
    cards = parse_cards(text)
    if len(cards) != size:
        example = "".join(("As", "Kd", "Qh", "Jc", "9s", "7d", "4h")[:size])
        raise UserError(
            f"A hand here has {size} cards, like `{example}`, but {quote(text)} has {len(cards)}."
        )
    return cards


def parse_board(text: str | None) -> tuple[Card, ...]:
    """No cards, or a flop, turn or river."""
    cards = parse_cards(text or "")
    if len(cards) not in (0, 3, 4, 5):
        raise UserError(f"A board has 3, 4 or 5 cards, like `Js 7s 2d`, but this one has {len(cards)}.")
    return cards


def check_distinct(*groups: Iterable[Card]) -> None:
    """Refuse a card that appears twice, within a group or across them."""
    seen = set()
    for card in (card for group in groups for card in group):
        if card in seen:
            raise UserError(
                f"{show_cards([card])} appears twice, and the deck has only one. Change one of them."
            )
        seen.add(card)


def split_players(text: str) -> list[str]:
    """Each player's part of `AsKs vs QQ+ vs random`. The `vs` of `BB call vs BTN 40bb` parts nobody."""
    parts: list[str] = []
    for part in map(str.strip, _VERSUS.split(text)):
        if parts and is_one_name(parts[-1].rpartition(":")[2], part):
            parts[-1] += f" vs {part}"
        else:
            parts.append(part)
    if not all(parts):
        raise UserError("A hand is missing. Put one on each side of every `vs`, like `AsKs vs QhQd`.")
    return parts
