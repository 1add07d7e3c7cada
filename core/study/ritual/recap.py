"""A server's week, and the evidence that each of the recap's claims needs."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction
from math import sqrt
from statistics import NormalDist

from core.drills.syllabus import TOPICS
from core.study.spans import Span

WEEK = timedelta(weeks=1)
TOPIC_WEEKS = 8
"""A topic comes up once in a week at most, so the weakest is judged over longer."""
LEAST_ANSWERS = 3
"""To a spot before it is ranked, and from a member in each of two weeks before they are compared."""
LEAST_RISE = Fraction(1, 5)
LEAST_TOPIC_SPOTS = 2
LEAST_TOPIC_ANSWERS = 10
FALSE_ALARMS = 0.05


@dataclass(frozen=True)
class Record:
    right: int = 0
    answers: int = 0

    @property
    def share(self) -> Fraction:
        return Fraction(self.right, self.answers)


def total(records: Iterable[Record]) -> Record:
    listed = list(records)
    return Record(sum(record.right for record in listed), sum(record.answers for record in listed))


@dataclass(frozen=True)
class SpotRecord:
    day: date
    number: int
    topic: str
    record: Record


@dataclass(frozen=True)
class Improvement:
    name: str
    before: Record
    after: Record

    @property
    def rise(self) -> Fraction:
        return self.after.share - self.before.share


@dataclass(frozen=True)
class WeakTopic:
    topic: str
    record: Record
    others: Record


@dataclass(frozen=True)
class Recap:
    week: Span
    spots: Sequence[SpotRecord]
    """The week's answered dailies."""
    players: int
    improved: Sequence[Improvement]
    weakest: WeakTopic | None
    server_streak: int


def hardest(spots: Sequence[SpotRecord]) -> list[SpotRecord]:
    """All that tie for the lowest share of right answers, if any other was easier."""
    ranked = [spot for spot in spots if spot.record.answers >= LEAST_ANSWERS]
    shares = {spot.record.share for spot in ranked}
    return [spot for spot in ranked if spot.record.share == min(shares)] if len(shares) > 1 else []


def most_improved(
    before: Mapping[int, Record], after: Mapping[int, Record], names: Mapping[int, str]
) -> list[Improvement]:
    """All that tie for the biggest rise in right answers, among the members in `names`."""
    compared = [
        Improvement(name, before[member], after[member])
        for member, name in names.items()
        if all(week.get(member, Record()).answers >= LEAST_ANSWERS for week in (before, after))
    ]
    biggest = max((LEAST_RISE, *(each.rise for each in compared)))
    return [each for each in compared if each.rise == biggest]


def weakest_topic(spots: Sequence[SpotRecord]) -> WeakTopic | None:
    """The topic with the lowest share of right answers, if chance is a poor explanation of the gap.

    It is set against all other topics by a one-sided test of two proportions, with a continuity correction:
    z = (gap − k / 2) / sqrt(p (1 − p) k), where k = 1/n + 1/m and p is the pooled share. Some topic is always
    last, so the level is divided by the number of topics.
    """
    by_topic: dict[str, list[Record]] = defaultdict(list)
    for spot in spots:
        if spot.topic in TOPICS:
            by_topic[spot.topic].append(spot.record)
    totals = {topic: total(records) for topic, records in by_topic.items()}
    judged = [
        topic
        for topic, record in totals.items()
        if len(by_topic[topic]) >= LEAST_TOPIC_SPOTS and record.answers >= LEAST_TOPIC_ANSWERS
    ]
    if not judged:
        return None
    lowest = min(judged, key=lambda topic: totals[topic].share)
    own, others = totals[lowest], total(record for topic, record in totals.items() if topic != lowest)
    if others.answers < LEAST_TOPIC_ANSWERS or own.share >= others.share:
        return None
    pooled, k = total((own, others)).share, 1 / own.answers + 1 / others.answers
    z = (others.share - own.share - k / 2) / sqrt(pooled * (1 - pooled) * k)
    return WeakTopic(lowest, own, others) if NormalDist().cdf(-z) < FALSE_ALARMS / len(judged) else None
