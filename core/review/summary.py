"""Many reviewed hands added up, a hand at a time, without keeping them."""

from bisect import insort
from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from core.drills.scenario import Grade
from core.histories.hand import Hand, Skipped
from core.pricing.priced import Confidence
from core.review.decisions import NOT_REACHED, HandReview
from core.review.leaks import Tally
from core.review.table import Moment
from core.review.verdicts import Verdict, Verdicts

MISTAKES_KEPT = 100
_FEW_UNREACHED = 0.02


class Graded(NamedTuple):
    moment: Moment
    verdict: Verdict


def identity_of(hand: Hand) -> str:
    return hand.heading.site + hand.unique_id


@dataclass
class Summary:
    """Every hand is added, and its verdicts when they come, in any order."""

    hands: int = 0
    repeats: int = 0
    """Hands met before, as in overlapping files. They are in no other figure."""
    without_hero: int = 0
    all_ins: int = 0
    """Hero's, with cards to come."""
    decisions: int = 0
    grades: Counter[Grade] = field(default_factory=Counter)
    confidence: Counter[Confidence] = field(default_factory=Counter)
    pricing_notes: Counter[str] = field(default_factory=Counter)
    lost: float = 0.0
    """In big blinds."""
    mistakes: list[Graded] = field(default_factory=list)
    """The costliest first."""
    tallies: dict[str, Tally] = field(default_factory=dict)
    """By kind of spot."""
    skipped: list[Skipped] = field(default_factory=list)
    first: HandReview | None = None
    _reasons: Counter[str] = field(default_factory=Counter)
    _results: list[tuple[str, float, float]] = field(default_factory=list)
    _met: set[str] = field(default_factory=set)
    _judged: set[str] = field(default_factory=set)

    def add(self, review: HandReview) -> None:
        hand = review.hand
        if identity_of(hand) in self._met:
            self.repeats += 1
            return
        self._met.add(identity_of(hand))
        self.hands += 1
        self.first = self.first or review
        if review.net is None:
            self.without_hero += 1
            return
        expected = review.net if review.all_in_ev is None else review.all_in_ev
        big_blind = hand.heading.big_blind
        self._results.append((hand.heading.played_at, review.net / big_blind, expected / big_blind))
        self.all_ins += review.all_in_ev is not None
        self.decisions += len(review.decisions)

    def add_verdicts(self, hand: Hand, verdicts: Verdicts) -> None:
        """For a hand that has been added."""
        if identity_of(hand) in self._judged:
            return
        self._judged.add(identity_of(hand))
        if self.first and self.first.hand == hand:
            self.first = self.first.with_verdicts(verdicts)
        for step, verdict in verdicts.items():
            if isinstance(verdict, str):
                self._reasons[verdict] += 1
            else:
                self._add_grade(Graded(Moment(hand, step), verdict))

    def _add_grade(self, graded: Graded) -> None:
        verdict = graded.verdict
        self.grades[verdict.chosen.grade] += 1
        self.confidence[verdict.confidence] += 1
        self.pricing_notes.update(verdict.pricing_notes)
        self.lost += verdict.lost
        # These are graded only when they are no error, so they would flatter the player.
        if verdict.confidence is not Confidence.LOW:
            for spot in verdict.habit.spots:
                self.tallies.setdefault(spot, Tally(verdict.habit)).add(verdict.habit, verdict.lost)
        if verdict.is_error:
            insort(self.mistakes, graded, key=lambda each: -each.verdict.lost)
            del self.mistakes[MISTAKES_KEPT:]

    @property
    def errors(self) -> int:
        return sum(times for grade, times in self.grades.items() if not grade.is_right)

    @property
    def unreached(self) -> int:
        return max(0, self.decisions - self.grades.total() - self._reasons.total())

    @property
    def not_graded(self) -> Counter[str]:
        return self._reasons + Counter({NOT_REACHED: self.unreached})

    @property
    def is_cut_short(self) -> bool:
        """Then its frequencies mislead, since the biggest pots are the hands that the player did not fold."""
        return self.unreached > _FEW_UNREACHED * self.decisions

    def running_totals(self) -> tuple[list[float], list[float]]:
        """The result and the all-in EV in big blinds, from 0 and after each hand in order of play."""
        ordered = sorted(self._results, key=lambda result: result[0])
        return (
            list(accumulate((net for _, net, _ in ordered), initial=0.0)),
            list(accumulate((expected for _, _, expected in ordered), initial=0.0)),
        )
