"""The pieces that topics build a spot from: random picks, cards, bet sizes, blinds and answer options."""

from collections.abc import Callable, Collection, Iterable, Mapping
from math import floor, log10
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from core.drills.grading import Answer, grade_answers
from core.drills.scenario import Level, Option, Question, Scenario
from core.poker.cards import DECK, Card
from core.poker.ranges import classes_by_strength
from core.text import number

T = TypeVar("T")
N = TypeVar("N", bound=float)

Asker = Callable[[np.random.Generator, Level], Question | None]
"""Deals one concept's question, or None if the spot does not suit and it should try again."""
Dealer = Callable[..., Scenario]

Slip = tuple[N, str, str]
"""The number that a real mistake gives, that mistake in a sentence, and its tag."""

BIG_BLINDS = (40, 60, 100, 200, 300, 400, 600, 800, 1000, 1200, 1600, 2000, 3000, 4000, 6000, 8000, 10_000)
"""A tournament's levels. The small blind is half of each."""


def pick(rng: np.random.Generator, items: Iterable[T], weights: Iterable[float] | None = None) -> T:
    """One item, as itself: `rng.choice` would return a numpy scalar. Weights need not sum to one."""
    pool = list(items)
    if weights is None:
        return pool[rng.integers(len(pool))]
    odds = np.fromiter(weights, dtype=np.float64)
    return pool[rng.choice(len(pool), p=odds / odds.sum())]


def between(rng: np.random.Generator, low: int, high: int, step: int = 1) -> int:
    """One of `low`, `low + step` and so on, up to and including `high`."""
    return low + step * int(rng.integers((high - low) // step + 1))


def shuffled(rng: np.random.Generator, items: Iterable[T]) -> list[T]:
    pool = list(items)
    return [pool[index] for index in rng.permutation(len(pool))]


def deal_cards(rng: np.random.Generator, count: int, dead: Collection[Card] = ()) -> tuple[Card, ...]:
    live = [card for card in DECK if card not in dead]
    return tuple(live[index] for index in rng.choice(len(live), size=count, replace=False))


def share_above(combos: NDArray[np.float64]) -> NDArray[np.float64]:
    """[class]: the share of a range that ranks above it, given the range's combos in each class."""
    order = list(classes_by_strength())
    above = np.empty(len(order))
    above[order] = (combos[order].cumsum() - combos[order] / 2) / combos.sum()
    return above


def round_to(amount: float, chip: int) -> int:
    """The nearest whole number of chips of this size, and at least one."""
    return max(1, floor(amount / chip + 0.5)) * chip


def table_amount(amount: float) -> int:
    """An amount as a player would bet it: 67 is 65, 333 is 330 and 2,666 is 2,700."""
    if amount < 20:
        return round_to(amount, 1)
    return round_to(amount, max(5, 10 ** (floor(log10(amount)) - 1)))


def blind_level(rng: np.random.Generator, lowest: int = 0, highest: int = BIG_BLINDS[-1]) -> tuple[int, int]:
    """A small and a big blind, with the big blind in the given span."""
    big = pick(rng, [big for big in BIG_BLINDS if lowest <= big <= highest])
    return big // 2, big


def ante_for(big_blind: int) -> int:
    """Each player's ante at this level: the largest usual one up to an eighth of the big blind."""
    usual = (1, 5, 10, 25, 50, 75, 100, 150, 200, 300, 400, 500, 1000)
    return max(ante for ante in usual if ante <= max(1, big_blind / 8))


def answer_options(
    rng: np.random.Generator, right: Answer, wrong: Iterable[Answer], most: int = 4
) -> tuple[Option, ...]:
    """The right answer among the first wrong ones that read differently, graded and shuffled."""
    by_label = {right.label: right}
    for answer in wrong:
        by_label.setdefault(answer.label, answer)
    return grade_answers(shuffled(rng, list(by_label.values())[:most]))


def numeric_options(
    rng: np.random.Generator,
    right: N,
    reason: str,
    slips: Iterable[Slip[N]],
    label: Callable[[N], str],
    gap: float,
    most: int = 4,
) -> tuple[Option, ...]:
    """Like `answer_options` for numbers, leaving out a slip within `gap` of an earlier number.

    The answer's place among the sorted values is drawn first, as far as the slips allow, so that
    "pick the smallest" or "pick a middle one" does not pay. Offer slips on both sides of the answer.
    """
    best = Answer(label(right), reason)
    kept = [(right, best)]
    for value, why, mistake in slips:
        if all(abs(value - other) >= gap and label(value) != shown.label for other, shown in kept):
            kept.append((value, Answer(label(value), why, mistake)))
    below = [answer for value, answer in kept if value < right]
    above = [answer for value, answer in kept if value > right]
    places = min(most, len(kept)) - 1
    smaller = between(rng, max(0, places - len(above)), min(places, len(below)))
    return answer_options(rng, best, below[:smaller] + above[: places - smaller], most)


def dealer(topic: str, askers: Mapping[str, Asker], odds: Iterable[float] | None = None) -> Dealer:
    """A topic's `deal`, from an asker for each concept. `odds` say how often each concept comes up."""

    def deal(rng: np.random.Generator, level: Level, concept: str | None = None) -> Scenario:
        concept = concept or pick(rng, askers, odds)
        return retry(lambda: askers[concept](rng, level)).filed(topic, level, concept)

    return deal


def retry(attempt: Callable[[], T | None], tries: int = 10_000) -> T:
    """The first result that is not None. Running out of tries is a bug in the topic."""
    for _ in range(tries):
        if (result := attempt()) is not None:
            return result
    raise RuntimeError(f"no suitable spot in {tries:,} tries")


WrongAmount = tuple[int, str]
"""The amount that a real mistake gives, and that mistake in a sentence."""


def amount_options(
    rng: np.random.Generator, right: int, reason: str, slips: Iterable[WrongAmount], mistake: str
) -> tuple[Option, ...]:
    """Smallest first. A slip that happens to give the right amount is left out."""
    tagged = [(chips, why, mistake) for chips, why in slips]
    options = numeric_options(rng, right, reason, tagged, number, gap=1)
    return tuple(sorted(options, key=lambda option: (len(option.label), option.label)))
