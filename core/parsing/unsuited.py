"""Boards and Hold'em hands whose suits may be left out: `K72r`, `T96 two-tone`, `K5o`, `AhKx`.

A suit that is left open is chosen to make as few flush draws as it can, and a note says which.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import product

from core.errors import UserError
from core.parsing.amounts import Understood
from core.parsing.cards import (
    card_of,
    check_distinct,
    looks_like_cards,
    normalise_card_text,
    parse_board,
    parse_hand,
)
from core.poker.cards import Card, show_cards, suit_of
from core.text import quote

Cards = tuple[Card, ...]
_Slot = tuple[str, str]
"""A rank, and a suit that is empty or `x` if it is open."""

_RANK = r"(?:10|[2-9tjqka])"
_GAP = r"[\s,;:/|.\[\](){}`'\"-]*"
_SLOT = re.compile(rf"({_RANK})([cdhsx]?)")
_SLOTS = rf"(?:{_RANK}[cdhsx]?{_GAP})"
_BOARD = re.compile(
    rf"{_GAP}(?P<first>{_SLOTS}{{3,5}}?)"
    r"(?:(?:(?P<rainbow>rainbow|rb|r)|(?P<two_tone>(?:two|2)[ -]?toned?|flush ?draw|fd|tt)"
    rf"|(?P<monotone>monotone|mono|m)){_GAP}(?P<later>{_SLOTS}{{0,2}}))?"
)
_SUITS_LAST = re.compile(rf"\s*(?P<ranks>{_RANK}{{2,3}}) ?(?P<suits>[cdhs]{{2,3}})(?![a-z])")
_HAND = re.compile(rf"{_GAP}(?P<cards>{_SLOTS}{{2}}?)(?P<kind>suited|off[ -]?suit|off|o)?{_GAP}")
_SUITED = re.compile(rf"^({_GAP}{_RANK}{_RANK}) ?s(?={_GAP}$)")
_FLOP_SUITS = {"rainbow": 3, "two_tone": 2, "monotone": 1}


def read_board(text: str | None, dead: Sequence[Card] = ()) -> Understood[Cards]:
    """No cards, or a flop, turn or river. Open suits keep clear of the `dead` cards, such as a hand's.

    >>> from core.poker.cards import card_names
    >>> card_names(read_board("T96 two-tone").value)
    ('Ts', '9s', '6h')
    """
    match = None if looks_like_cards(text or "") else _BOARD.fullmatch(_suits_in_place(text or ""))
    slots = _SLOT.findall(f"{match['first']} {match['later'] or ''}") if match else []
    if not match or len(slots) > 5:
        return Understood(parse_board(text))
    wanted = next((suits for texture, suits in _FLOP_SUITS.items() if match[texture]), None)
    board = _chosen(text or "", slots, dead, dead, lambda cards: wanted in (None, _suit_count(cards[:3])))
    return Understood(board, _note(text or "", board))


def read_hand(text: str, board: Sequence[Card] = (), dead: Sequence[Card] = ()) -> Understood[Cards]:
    """Two cards. Open suits keep clear of the board and the `dead` cards. `AK` is taken as offsuit."""
    match = _HAND.fullmatch(_SUITED.sub(r"\1suited", _suits_in_place(text)))
    if not match or looks_like_cards(text):
        return Understood(parse_hand(text))
    suits = 1 if match["kind"] == "suited" else 2
    slots = _SLOT.findall(match["cards"])
    is_free = not match["kind"] and all(suit not in "x" for _, suit in slots)
    hand = _chosen(text, slots, (*board, *dead), board, lambda cards: is_free or _suit_count(cards) == suits)
    return Understood(hand, _note(text, hand))


def read_hand_and_board(
    hand: str, board: str | None, dead: Sequence[Card] = ()
) -> Understood[tuple[Cards, Cards]]:
    shared = read_board(board, (*named_cards(hand), *dead))
    held = read_hand(hand, shared.value, dead)
    check_distinct(held.value, shared.value)
    return Understood((held.value, shared.value), shared.notes + held.notes)


def named_cards(hand: str) -> Cards:
    """The cards of one hand that have their suits, so that other cards' suits can be chosen round them."""
    text = _SUITED.sub(r"\1suited", _suits_in_place(hand))
    match = _HAND.fullmatch(text)
    slots = _SLOT.findall(text if looks_like_cards(text) else match["cards"] if match else "")
    return tuple(card_of(rank, suit) for rank, suit in slots if suit not in "x")


def _suits_in_place(text: str) -> str:
    """Normalised text, with `K72ss` as `Ks7s2x` and `AKhh` as `AhKh`."""
    source = " ".join(normalise_card_text(text).split())
    if match := _SUITS_LAST.match(source):
        ranks, suits = re.findall(_RANK, match["ranks"]), match["suits"]
        if len(suits) <= len(ranks):
            return "".join(map("".join, zip(ranks, suits + "x", strict=False))) + source[match.end() :]
    return source


def _chosen(
    text: str,
    slots: list[_Slot],
    taken: Sequence[Card],
    beside: Sequence[Card],
    fits: Callable[[Cards], bool],
) -> Cards:
    """Of the suits that fit, those that match each other and the cards `beside` them least."""
    check_distinct(card_of(rank, suit) for rank, suit in slots if suit not in "x")
    choices = [
        [card for each in "shdc" if (card := card_of(rank, each)) not in taken]
        if suit in "x"
        else [card_of(rank, suit)]
        for rank, suit in slots
    ]
    fitting = [cards for cards in product(*choices) if len(set(cards)) == len(cards) and fits(cards)]
    if not fitting:
        raise UserError(
            f"No suits fit {quote(text)}"
            + (f" beside {show_cards(taken[:9])}" if taken else "")
            + ". Give each card its suit, like `Ks 7h`."
        )
    return min(fitting, key=lambda cards: (_matches(cards), _matches((*cards, *beside))))


def _matches(cards: Sequence[Card]) -> int:
    return sum(same**2 for same in Counter(map(suit_of, cards)).values())


def _suit_count(cards: Sequence[Card]) -> int:
    return len(set(map(suit_of, cards)))


def _note(text: str, cards: Cards) -> tuple[str, ...]:
    return (f"Read {quote(text)} as {show_cards(cards)}. For other suits, type them.",)
