"""Hold'em ranges: one weight from 0 to 1 for each of the 1,326 combos, in `COMBOS` order."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.poker.cards import CLASS_SIZES, COMBO_CLASS, COMBOS, RANKS, Card, card_names, class_of, combo_of
from core.poker.preflop import class_matchups

Range = NDArray[np.float64]

_Hand = tuple[int, int]
"""The high rank and the low rank."""
_Run = list[_Hand]
"""Neighbouring hands, best first."""
_ACE = len(RANKS) - 1


def range_of_classes(weights: ArrayLike) -> Range:
    """169 class weights → a range."""
    return np.asarray(weights, dtype=np.float64)[COMBO_CLASS]


def class_weights(weights: Range) -> NDArray[np.float64]:
    """A range → the mean weight of each of the 169 classes."""
    return np.bincount(COMBO_CLASS, weights) / CLASS_SIZES


def range_of_hand(hand: Sequence[Card]) -> Range:
    weights = np.zeros(len(COMBOS))
    weights[combo_of(*hand)] = 1
    return weights


def without_cards(weights: Range, cards: Iterable[Card]) -> Range:
    """The range less every combo that holds one of `cards`."""
    gone = np.zeros(52, dtype=bool)
    gone[list(cards)] = True
    return np.where(gone[COMBOS[:, 0]] | gone[COMBOS[:, 1]], 0.0, weights)


def range_share(weights: Range) -> float:
    """The share of all starting hands that the range holds."""
    return float(weights.sum()) / len(COMBOS)


def coarse_range(weights: Range) -> Range:
    """A solver's range in twentieths, short enough to write out. A very thin one is scaled up first."""
    coarse: Range = (weights / min(1, 2 * weights.max()) * 20).round() / 20
    return coarse


@cache
def classes_by_strength() -> tuple[int, ...]:
    """The 169 classes, best first, by exact equity against one random hand."""
    matchups = class_matchups()
    return tuple(np.argsort(-np.average(matchups.equity, axis=1, weights=matchups.pairs)).tolist())


def top_range(share: float) -> Range:
    """The best whole classes whose combos come nearest to `share` (0 to 1) of all hands."""
    order = list(classes_by_strength())
    taken = int(np.abs(CLASS_SIZES[order].cumsum() - share * len(COMBOS)).argmin()) + 1
    return np.isin(COMBO_CLASS, order[:taken] if share > 0 else []).astype(np.float64)


def range_notation(weights: Range) -> str:
    """The range in the fewest terms, such as `22+, ATs+, T9s-76s, AKo:0.5`; empty for an empty range."""
    parts = []
    for weight in np.unique(weights[weights > 0])[::-1]:
        suffix = (
            "" if weight == 1 else ":" + np.format_float_positional(weight, 6, fractional=False, trim="-")
        )
        parts += [term + suffix for term in _terms(weights == weight)]
    return ", ".join(parts)


def _terms(held: NDArray[np.bool_]) -> list[str]:
    if held.all():
        return ["any two"]
    whole = np.bincount(COMBO_CLASS, held) == CLASS_SIZES
    pairs = [(rank, rank) for rank in range(_ACE, -1, -1)]
    suited, offsuit = (
        _covering_runs(
            {hand for row in _rows() for hand in row if whole[class_of(hand[0] * 4, hand[1] * 4 + suit)]}
        )
        for suit in (0, 1)
    )
    loose = COMBOS[held & ~whole[COMBO_CLASS]][::-1, ::-1].tolist()
    return [
        *(
            _term(run, "")
            for run in _runs([pairs], {p for p in pairs if whole[class_of(p[0] * 4, p[0] * 4 + 1)]})
        ),
        *(_term(run, "" if run in offsuit else "s") for run in suited),
        *(_term(run, "o") for run in offsuit if run not in suited),
        *("".join(card_names(combo)) for combo in sorted(loose, reverse=True)),
    ]


def _rows() -> list[_Run]:
    return [[(high, low) for low in range(high - 1, -1, -1)] for high in range(_ACE, 0, -1)]


def _diagonals() -> list[_Run]:
    return [[(high, high - gap) for high in range(_ACE, gap - 1, -1)] for gap in range(1, _ACE + 1)]


def _runs(lines: Iterable[_Run], hands: set[_Hand]) -> Iterator[_Run]:
    return (list(run) for line in lines for inside, run in groupby(line, hands.__contains__) if inside)


def _covering_runs(hands: set[_Hand]) -> list[_Run]:
    """The fewest rows (one high card: `A5s-A2s`) and ladders (one gap: `T9s-65s`) that hold the hands.

    Each hand joins one longest row to one longest ladder, so this is a minimum vertex cover of a bipartite
    graph. König's construction finds the one with the most rows, which are easier to read.
    """
    rows, ladders = list(_runs(_rows(), hands)), list(_runs(_diagonals(), hands))
    ladder_of = {hand: index for index, ladder in enumerate(ladders) for hand in ladder}
    matched_row: dict[int, int] = {}

    def match(row: int, visited: set[int]) -> bool:
        for ladder in (ladder_of[hand] for hand in rows[row]):
            if ladder not in visited:
                visited.add(ladder)
                if ladder not in matched_row or match(matched_row[ladder], visited):
                    matched_row[ladder] = row
                    return True
        return False

    unmatched = [row for row in range(len(rows)) if not match(row, set())]
    chosen: set[int] = set()
    for row in unmatched:
        match(row, chosen)
    dropped = {*unmatched, *(matched_row[ladder] for ladder in chosen)}
    cover = [run for row, run in enumerate(rows) if row not in dropped]
    left = hands.difference(*cover)
    for run in (ladders[ladder] for ladder in chosen):
        needed = [index for index, hand in enumerate(run) if hand in left]
        cover.append(run[needed[0] : needed[-1] + 1])
    return sorted(cover, reverse=True)


def _term(run: _Run, suffix: str) -> str:
    first, last = (RANKS[high] + RANKS[low] + suffix for high, low in (run[0], run[-1]))
    if len(run) == 1:
        return first
    high, low = run[0]
    # A ladder never gets a plus, because tools disagree on what `76s+` means.
    reaches_top = low == _ACE or (high == run[-1][0] and low == high - 1)
    return last + "+" if reaches_top else f"{first}-{last}"
