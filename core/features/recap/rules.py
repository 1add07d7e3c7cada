"""A server's week, and the evidence that each of the recap's claims needs."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction
from math import sqrt
from statistics import NormalDist, fmean, stdev

from core.drills.syllabus import TOPICS
from core.features.daily.rules.calendar import Span

WEEK = timedelta(weeks=1)
TOPIC_WEEKS = 8
"""A topic comes up once in a week at most, so the weakest is judged over longer."""
LEAST_ANSWERS = 3
"""To a spot before it is ranked, and from a member in each of two weeks before they are compared."""
LEAST_RISE = Fraction(1, 5)
LEAST_TOPIC_SPOTS = 2
LEAST_TOPIC_ANSWERS = 10
TEST_LEVEL = 0.02
"""Shares are skewed, so false alarms run above the level. This keeps them under one recap in twenty."""


@dataclass(frozen=True)
class Accuracy:
    right: int = 0
    answers: int = 0

    @property
    def share(self) -> Fraction:
        return Fraction(self.right, self.answers)


def total(accuracies: Iterable[Accuracy]) -> Accuracy:
    listed = list(accuracies)
    return Accuracy(sum(accuracy.right for accuracy in listed), sum(accuracy.answers for accuracy in listed))


@dataclass(frozen=True)
class SpotAccuracy:
    day: date
    number: int
    topic: str
    accuracy: Accuracy


@dataclass(frozen=True)
class Improvement:
    name: str
    before: Accuracy
    after: Accuracy

    @property
    def rise(self) -> Fraction:
        return self.after.share - self.before.share


@dataclass(frozen=True)
class WeakTopic:
    topic: str
    accuracy: Accuracy
    others: Accuracy


@dataclass(frozen=True)
class Recap:
    week: Span
    spots: Sequence[SpotAccuracy]
    """The week's answered dailies."""
    players: int
    improved: Sequence[Improvement]
    weakest: WeakTopic | None
    server_streak: int


def hardest(spots: Sequence[SpotAccuracy]) -> list[SpotAccuracy]:
    """All that tie for the lowest share of right answers, if any other was easier."""
    ranked = [spot for spot in spots if spot.accuracy.answers >= LEAST_ANSWERS]
    shares = {spot.accuracy.share for spot in ranked}
    return [spot for spot in ranked if spot.accuracy.share == min(shares)] if len(shares) > 1 else []


def most_improved(
    before: Mapping[int, Accuracy], after: Mapping[int, Accuracy], names: Mapping[int, str]
) -> list[Improvement]:
    """All that tie for the biggest rise in right answers, among the members in `names`."""
    compared = [
        Improvement(name, before[member], after[member])
        for member, name in names.items()
        if all(week.get(member, Accuracy()).answers >= LEAST_ANSWERS for week in (before, after))
    ]
    biggest = max((LEAST_RISE, *(each.rise for each in compared)))
    return [each for each in compared if each.rise == biggest]


def weakest_topic(spots: Sequence[SpotAccuracy]) -> WeakTopic | None:
    """The topic with the lowest share of right answers, if chance is a poor explanation of the gap.

    Spots are the evidence, not answers: a hard spot is hard for everyone at once. With n spots in the topic,
    m in others, and s the deviation of all their shares, z = (gap between the means) / (s sqrt(1/n + 1/m)).
    Some topic is always last, so the one-sided level is divided by the number of topics.
    """
    by_topic: dict[str, list[Accuracy]] = defaultdict(list)
    for spot in spots:
        if spot.topic in TOPICS:
            by_topic[spot.topic].append(spot.accuracy)
    judged = [
        topic
        for topic, accuracies in by_topic.items()
        if len(accuracies) >= LEAST_TOPIC_SPOTS and total(accuracies).answers >= LEAST_TOPIC_ANSWERS
    ]
    if not judged:
        return None
    lowest = min(judged, key=lambda topic: total(by_topic[topic]).share)
    own = by_topic.pop(lowest)
    others = [accuracy for accuracies in by_topic.values() for accuracy in accuracies]
    if not others or total(own).share >= total(others).share:
        return None
    low, high = ([float(accuracy.share) for accuracy in accuracies] for accuracies in (own, others))
    z = (fmean(high) - fmean(low)) / (stdev(low + high) * sqrt(1 / len(low) + 1 / len(high)))
    stands_out = NormalDist().cdf(-z) < TEST_LEVEL / len(judged)
    return WeakTopic(lowest, total(own), total(others)) if stands_out else None
