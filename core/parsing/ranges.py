"""Hold'em ranges as people type them."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from core.errors import UserError
from core.parsing.amounts import Understood
from core.parsing.cards import card_of, check_distinct, normalise_card_text, rank_named
from core.parsing.range_names import HOW, RangeName, begins_like_a_name, read_range_name
from core.poker.cards import COMBOS, RANKS
from core.poker.ranges import Range, range_of_hand, range_share, top_range
from core.text import percent, quote

if TYPE_CHECKING:
    from core.parsing.solved_ranges import SolvedRange

_Held = NDArray[np.bool_]
_Reader = Callable[[re.Match[str]], _Held]

_RANK = r"(10|[2-9tjqka])"
_CLASS = rf"{_RANK}{_RANK}(?: ?(suited|offsuit|off)|([so]))?"
_NUMBER = r"[0-9]{1,9}(?:\.[0-9]{1,20})?|\.[0-9]{1,20}"
_GAP = r"\s,;/|\[\](){}`'\""
_SEPARATORS = re.compile(rf"[{_GAP}:]*")
_WORD = re.compile(rf"[^{_GAP}]+")
_WEIGHT = rf"(?: ?(?P<mark>[:@]) ?(?P<weight>{_NUMBER})(?P<percent> ?%)?)?"
_GROUP = re.compile(rf"\[(?P<weight>{_NUMBER})%?\](?P<hands>[^\[\]]*)\[/(?P=weight)%?\]")
_BROKEN_GROUP = re.compile(rf"\[/(?:{_NUMBER})%?\]|\[(?:{_NUMBER})%?\](?=\w)")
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
    highs = range(high, _ACE + 1 if match[3] else high + 1)
    return _classes(((each, low) for each in highs for low in range(each)), match[2])


def _open_suit(match: re.Match[str]) -> _Held:
    """`AhKx`: that ace with a king of another suit."""
    held = _classes([_ranks(match[1], match[3])], "o")
    for rank, suit in (match.group(1, 2), match.group(3, 4)):
        if suit != "x":
            held &= np.isin(COMBOS, card_of(rank, suit)).any(axis=1)
    return held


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
        (rf"{_RANK}([cdhsx]){_RANK}([cdhsx])", _open_suit),
        (rf"{_RANK}x([so])?( ?\+)?", _any_kicker),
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


@dataclass(frozen=True)
class _Term:
    match: re.Match[str]
    read: _Reader
    weight: float

    @property
    def share(self) -> float | None:
        """For a percentage with nothing more to it, which may be a range, a weight or a label."""
        plain = re.fullmatch(rf"({_NUMBER}) ?%\.?", self.match[0])
        return float(plain[1]) / 100 if plain else None

    @property
    def takes_weight(self) -> bool:
        return self.read is not _top_share and self.weight == 1 and not self.match["weight"]

    def runs_into(self, following: "_Term") -> bool:
        """Whether the two stand side by side, with no comma or new line between them."""
        return bool(re.fullmatch(r"[ ()]+", self.match.string[self.match.end() : following.match.start()]))


def parse_range(text: str) -> Range:
    """A range that holds at least one combo. Where terms overlap, the later one sets the weight."""
    if name := read_range_name(text):
        return _solved(name).weights.copy()
    if begins_like_a_name(text):
        raise UserError(
            f"{quote(text)} is not the whole name of one solved range, with its stack depth. {HOW}"
        )
    weights = _weights(_terms(text).value)
    if not weights.any():
        raise UserError("That range is empty. Name some hands, like `22+, A2s+, KTo+` or `15%`.")
    return weights


def reading_notes(*texts: str) -> tuple[str, ...]:
    """How the forms that other tools read differently were read, once for each kind."""
    read = [_terms(text) for text in texts if not read_range_name(text)]
    notes = {term.read: note for terms in read for term in terms.value if (note := _note(term))}
    guesses = (note for terms in read for note in terms.notes)
    return tuple(dict.fromkeys((*solved_notes(*texts), *guesses, *notes.values())))


def _solved(name: RangeName) -> "SolvedRange":
    """Most ranges are typed out, and need not wait for the preflop game to load."""
    from core.parsing.solved_ranges import solved_range

    return solved_range(name)


def solved_notes(*texts: str) -> tuple[str, ...]:
    """What table was assumed for each text that names a solved range."""
    return tuple(_solved(name).note for name in map(read_range_name, texts) if name)


def solved_title(text: str) -> str | None:
    """The name in its usual spelling, if the text names a solved range."""
    name = read_range_name(text)
    return _solved(name).title if name else None


def _note(term: _Term) -> str:
    match = term.match
    if term.read is _top_share:
        return "A percentage is the best hands by equity against a random hand, in whole grid cells."
    if term.read is _open_suit:
        return "The `x` of a hand such as `AhKx` is any other suit, so the hand is offsuit."
    if term.read is _any_kicker:
        high = RANKS[rank_named(match[1])]
        if match[3] and high != "A":
            return f"`{high}x+` is `{high}x` up to `Ax`: each with any lower card, so no pairs."
        return f"`{high}x` is that card with any lower one, so not the pair."
    if term.read is _class_and_better and match[5]:
        top, low = _ranks(match[1], match[2])
        if top - low == 1 and top < _ACE:
            kind = (match[3] or match[4] or "")[:1]
            hand = RANKS[top] + RANKS[low] + kind
            return f"`{hand}+` climbs both cards, up to AK{kind}. For that hand alone, type `{hand}`."
    return ""


def _weights(terms: Iterable[_Term]) -> Range:
    weights = np.zeros(len(COMBOS))
    for term in terms:
        held = term.read(term.match)
        if not held.any():
            raise UserError(
                f"{quote(term.match[0])} names no hand. Try a form like `22+`, `AKs`, `Kx` or `15%`."
            )
        weights[held] = term.weight
    return weights


def _terms(text: str) -> Understood[list[_Term]]:
    """The terms, once each bare percentage has been taken as a label, a weight or the top hands."""
    source = normalise_card_text(text)
    found: list[_Term] = []
    position = 0
    for group in _GROUP.finditer(source):
        found += _scan(text, source, position, group.start())
        weight = parse_weight(group["weight"], True, group[0])
        inside = _scan(text, source, *group.span("hands"))
        found += [replace(term, weight=weight * term.weight) for term in inside]
        position = group.end()
    found += _scan(text, source, position, len(source))
    unlabelled = _without_label(found)
    weighted = _with_weights(unlabelled.value)
    return Understood(weighted.value, unlabelled.notes + weighted.notes)


def _without_label(terms: list[_Term]) -> Understood[list[_Term]]:
    """Other tools print a range's size before it, or after it. It must be about the size of the rest."""
    if len(terms) < 2:
        return Understood(terms)
    for label, rest, leeway in ((terms[0], terms[1:], 2), (terms[-1], terms[:-1], 1.03)):
        if label.share and all(term.weight for term in rest):
            hands = _with_weights(rest).value
            if all(term.read is not _top_share for term in hands):
                size = range_share(_weights(hands))
                if label.share / leeway <= size <= label.share * leeway:
                    typed = quote(label.match[0])
                    note = f"Took {typed} as the list's label. To add the best hands, put `top` before it."
                    return Understood(rest, (note,))
    return Understood(terms)


def _with_weights(terms: list[_Term]) -> Understood[list[_Term]]:
    """Joins a percentage to the hand beside it: `AKs 50%`, or else `50% AKs`."""
    joined: list[_Term] = []
    notes = []
    for term in terms:
        if joined and joined[-1].runs_into(term):
            hand, beside = (term, joined[-1]) if term.share is None else (joined[-1], term)
            if beside.share is not None and hand.takes_weight:
                weight = parse_weight(f"{beside.share:.20f}", False, beside.match[0])
                joined[-1] = replace(hand, weight=weight)
                notes.append(
                    f"Read a percentage beside a hand as its weight ({percent(weight)}). "
                    "For the best hands, put `top` before it."
                )
                continue
        joined.append(term)
    return Understood(joined, tuple(notes[:1]))


def _scan(text: str, source: str, start: int, end: int) -> Iterator[_Term]:
    if broken := _BROKEN_GROUP.search(source, start, end):
        raise UserError(f"{quote(broken[0])} has no partner. Weight hands like `[50]AKs,AQs[/50]`.")
    position = _skip_separators(source, start)
    while position < end:
        matches = ((match, read) for form, read in _FORMS if (match := form.match(source, position)))
        if (found := next(matches, None)) is None:
            raise _unreadable(text, _WORD.findall(source, position)[0])
        match, read = found
        # `JJ@50` is in per cent, but nobody means a two-hundredth by `JJ@0.5`.
        in_percent = match["percent"] or (match["mark"] == "@" and float(match["weight"]) >= 1)
        yield _Term(match, read, parse_weight(match["weight"], bool(in_percent), match[0]))
        position = _skip_separators(source, match.end())


def _skip_separators(source: str, position: int) -> int:
    match = _SEPARATORS.match(source, position)
    return match.end() if match else position


def _unreadable(text: str, word: str) -> UserError:
    typed = next((typed for typed in _WORD.findall(text) if normalise_card_text(typed) == word), word)
    return UserError(
        f"I can't read {quote(typed)} as a Hold'em hand or range. These forms work: `AsKd`, `AKs`, `22+`, "
        "`A5s-A2s`, `Ax`, `AKo:0.5`, `15%`, `any two` and `BTN open 25bb`."
    )
