"""Many reviewed hands added up, a hand at a time, without keeping them."""

from bisect import bisect_left, insort
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import accumulate

from core.drills.scenario import Grade
from core.histories.hand import Skipped
from core.review.decisions import HandReview

MISTAKES_KEPT = 100
DEPTH_BANDS = ("up to 5bb", "5–10bb", "10–15bb", "over 15bb")
_BAND_TOPS = (5, 10, 15)


@dataclass
class Leak:
    """The graded decisions in one position, or at one depth."""

    decisions: int = 0
    lost: float = 0.0
    """In big blinds."""


@dataclass
class Summary:
    hands: int = 0
    repeats: int = 0
    """Hands met before, as in overlapping files. They are in no other figure."""
    without_hero: int = 0
    all_ins: int = 0
    """Hero's, with cards to come."""
    grades: Counter[Grade] = field(default_factory=Counter)
    not_graded: Counter[str] = field(default_factory=Counter)
    pricing_notes: Counter[str] = field(default_factory=Counter)
    by_position: defaultdict[str, Leak] = field(default_factory=lambda: defaultdict(Leak))
    by_depth: defaultdict[str, Leak] = field(default_factory=lambda: defaultdict(Leak))
    mistakes: list[HandReview] = field(default_factory=list)
    """The costliest first."""
    skipped: list[Skipped] = field(default_factory=list)
    first: HandReview | None = None
    _results: list[tuple[str, float, float]] = field(default_factory=list)
    _met: set[str] = field(default_factory=set)

    def add(self, review: HandReview) -> None:
        hand = review.hand
        identity = hand.heading.site + hand.unique_id
        if identity in self._met:
            self.repeats += 1
            return
        self._met.add(identity)
        self.hands += 1
        self.first = self.first or review
        if review.net is None:
            self.without_hero += 1
            return
        expected = review.net if review.all_in_ev is None else review.all_in_ev
        big_blind = hand.heading.big_blind
        self._results.append((hand.heading.played_at, review.net / big_blind, expected / big_blind))
        self.all_ins += review.all_in_ev is not None
        self.not_graded.update(each.not_graded for each in review.decisions if each.not_graded)
        self._add_grade(review)

    @property
    def lost(self) -> float:
        return sum(leak.lost for leak in self.by_depth.values())

    def running_totals(self) -> tuple[list[float], list[float]]:
        """The result and the all-in EV in big blinds, from 0 and after each hand in order of play."""
        ordered = sorted(self._results, key=lambda result: result[0])
        return (
            list(accumulate((net for _, net, _ in ordered), initial=0.0)),
            list(accumulate((expected for _, _, expected in ordered), initial=0.0)),
        )

    @property
    def errors(self) -> int:
        return sum(times for grade, times in self.grades.items() if not grade.is_right)

    def _add_grade(self, review: HandReview) -> None:
        if review.graded is None or review.position is None:
            return
        decision, verdict = review.graded
        self.grades[verdict.chosen.grade] += 1
        self.pricing_notes[verdict.pricing_note] += 1
        band = DEPTH_BANDS[bisect_left(_BAND_TOPS, decision.depth)]
        for leak in (self.by_position[review.position], self.by_depth[band]):
            leak.decisions += 1
            leak.lost += verdict.lost
        if not verdict.chosen.grade.is_right:
            insort(self.mistakes, review, key=lambda each: -each.graded[1].lost if each.graded else 0)
            del self.mistakes[MISTAKES_KEPT:]
