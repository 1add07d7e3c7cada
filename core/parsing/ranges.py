"""Hold'em ranges as people type them."""

import re
from collections.abc import Callable, Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from core.errors import UserError
from core.parsing.cards import card_of, check_distinct, normalise_card_text, rank_named
from core.poker.cards import COMBOS, RANKS
from core.poker.ranges import Range, range_of_hand, top_range
from core.text import quote

_Held = NDArray[np.bool_]
_Reader = Callable[[re.Match[str]], _Held]

_RANK = r"(10|[2-9tjqka])"
_CLASS = rf"{_RANK}{_RANK}(?: ?(suited|offsuit|off)|([so]))?"
_NUMBER = r"[0-9]{1,9}(?:\.[0-9]{1,20})?|\.[0-9]{1,20}"
_GAP = r"\s,;/|\[\](){}`'\""
_SEPARATORS = re.compile(rf"[{_GAP}:]*")
_WORD = re.compile(rf"[^{_GAP}]+")
_WEIGHT = rf"(?: ?: ?(?P<weight>{_NUMBER})(?P<percent> ?%)?)?"
_END = rf"(?=:*(?:[{_GAP}]|\.?$))\.?"
_HIGH, _LOW = COMBOS[:, 1] >> 2, COMBOS[:, 0] >> 2
_SUITED = (COMBOS[:, 0] & 3) == (COMBOS[:, 1] & 3)
_ACE = len(RANKS) - 1


def _ranks(first: str, second: str) -> tuple[int, int]:
    low, high = sorted((rank_named(first), rank_named(second)))
    return high, low


def _classes(hands: Iterable[tuple[int, int]], suitedness: str | None) -> _Held:
    grid = np.zeros((13, 13), dtype=bool)
    for high, low in hands:
        grid[high, low] = True
    held: _Held = grid[_HIGH, _LOW]
    return held if suitedness is None else held & (suitedness.startswith("s") == _SUITED)


def _any_two(_: re.Match[str]) -> _Held:
    return np.ones(len(COMBOS), dtype=bool)


def _top_share(match: re.Match[str]) -> _Held:
    start, end = sorted((float(match[1] or 0), float(match[2])))
    if end > 100:
        raise UserError(f"{quote(match[0])} is more than all hands. Give a share up to 100%, like `15%`.")
    return top_range(end / 100) > top_range(start / 100)


def _combo(match: re.Match[str]) -> _Held:
    return _exact(card_of(match[1], match[2]), card_of(match[3], match[4]))


def _suits_last(match: re.Match[str]) -> _Held:
    return _exact(card_of(match[1], match[3]), card_of(match[2], match[4]))


def _exact(*hand: int) -> _Held:
    check_distinct(hand)
    return range_of_hand(hand) > 0


def _any_kicker(match: re.Match[str]) -> _Held:
    high = rank_named(match[1])
    return _classes(((high, low) for low in range(high)), match[2])


def _span(match: re.Match[str]) -> _Held:
    (high, low), (top_high, top_low) = sorted((_ranks(match[1], match[2]), _ranks(match[5], match[6])))
    kinds = {kind[0] for kind in match.group(3, 4, 7, 8) if kind}
    if len(kinds) < 2:
        kind = min(kinds, default=None)
        if high - low == top_high - top_low:
            return _classes(((high + step, low + step) for step in range(top_high - high + 1)), kind)
        if high == top_high != top_low:
            return _classes(((high, kicker) for kicker in range(low, top_low + 1)), kind)
    raise UserError(
        f"The ends of {quote(match[0])} don't line up. Use two pairs (`99-22`), one high card (`A5s-A2s`) "
        "or one gap (`T9s-65s`)."
    )


def _class_and_better(match: re.Match[str]) -> _Held:
    (high, low), kind = _ranks(match[1], match[2]), match[3] or match[4]
    if not match[5]:
        return _classes([(high, low)], kind)
    if high - low <= 1:
        return _classes(((high + step, low + step) for step in range(_ACE - high + 1)), kind)
    return _classes(((high, kicker) for kicker in range(low, high)), kind)


_FORMS: list[tuple[re.Pattern[str], _Reader]] = [
    (re.compile(form + _WEIGHT + _END), read)
    for form, read in (
        (r"(?:any ?(?:two|2)(?: cards)?|any|random|atc|all|xx)", _any_two),
        (rf"(?:top ?)?(?:({_NUMBER})%?-)?({_NUMBER}) ?%", _top_share),
        (rf"{_RANK}([cdhs])[\s,:-]*{_RANK}([cdhs])", _combo),
        (rf"{_RANK}{_RANK}([cdhs])([cdhs])", _suits_last),
        (rf"{_RANK}x([so])?", _any_kicker),
        (rf"{_CLASS} ?- ?{_CLASS}", _span),
        (rf"{_CLASS}( ?\+)?", _class_and_better),
    )
]


def parse_weight(number: str | None, as_percent: bool, term: str) -> float:
    """The `0.5` or `50%` after a colon; 1 if there is none."""
    weight = float(number or 1) / (100 if as_percent else 1)
    if weight > 1 or 0 < weight < 1e-6:
        raise UserError(
            f"The weight in {quote(term)} must be 0, or from 0.000001 to 1. For half the time, "
            "write `:0.5` or `:50%`."
        )
    return weight


def parse_range(text: str) -> Range:
    """A range that holds at least one combo. Where terms overlap, the later one sets the weight."""
    weights = np.zeros(len(COMBOS))
    for match, read in _terms(text):
        held = read(match)
        if not held.any():
            raise UserError(f"{quote(match[0])} names no hand. Try a form like `22+`, `AKs`, `Kx` or `15%`.")
        weights[held] = parse_weight(match["weight"], bool(match["percent"]), match[0])
    if not weights.any():
        raise UserError("That range is empty. Name some hands, like `22+, A2s+, KTo+` or `15%`.")
    return weights


def reading_notes(*texts: str) -> tuple[str, ...]:
    """How the forms that other tools read differently were read, once for each kind."""
    notes: dict[_Reader, str] = {}
    for match, read in (term for text in texts for term in _terms(text)):
        if read is _top_share:
            notes[read] = (
                "A percentage is the best hands by equity against a random hand, in whole grid cells."
            )
        elif read is _any_kicker:
            notes[read] = (
                f"`{RANKS[rank_named(match[1])]}x` is that card with any lower one, so not the pair."
            )
        elif read is _class_and_better and match[5]:
            high, low = _ranks(match[1], match[2])
            if high - low == 1 and high < _ACE:
                kind = (match[3] or match[4] or "")[:1]
                hand = RANKS[high] + RANKS[low] + kind
                notes[read] = (
                    f"`{hand}+` climbs both cards, up to AK{kind}. For that hand alone, type `{hand}`."
                )
    return tuple(notes.values())


def _terms(text: str) -> Iterator[tuple[re.Match[str], _Reader]]:
    source = normalise_card_text(text)
    position = _skip_separators(source, 0)
    while position < len(source):
        found = next(
            ((match, read) for form, read in _FORMS if (match := form.match(source, position))), None
        )
        if found is None:
            raise _unreadable(text, _WORD.findall(source, position)[0])
        yield found
        position = _skip_separators(source, found[0].end())


def _skip_separators(source: str, position: int) -> int:
    match = _SEPARATORS.match(source, position)
    return match.end() if match else position


def _unreadable(text: str, word: str) -> UserError:
    typed = next((typed for typed in _WORD.findall(text) if normalise_card_text(typed) == word), word)
    return UserError(
        f"I can't read {quote(typed)} as a Hold'em hand or range. These forms work: `AsKd`, `AKs`, `22+`, "
        "`A5s-A2s`, `Ax`, `AKo:0.5`, `15%` and `any two`."
    )
