"""Leaks: mistakes that a member makes too often for it to be chance."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from core.drills.scenario import Level
from core.drills.syllabus import TOPICS
from core.features.coach.rules.glicko import expected_score
from core.features.coach.rules.ratings import SPOT_STRENGTH, RatedAnswer, Ratings

RECENT_ANSWERS = 500
"""Leaks are looked for in this many of the latest answers, so that a mended one drops off."""
LEAST_TIMES = 4
FALSE_ALARMS = 0.05

_LEAST_ANSWERS_IN_WEAK_TOPIC = 10
_WEAK_TOPIC_DEVIATIONS = 3


@dataclass(frozen=True)
class Leak:
    topic: str
    mistake: str
    times: int
    misses: int
    """All the member's misses in the topic."""

    @property
    def sentence(self) -> str:
        clause = TOPICS[self.topic].module.MISTAKES[self.mistake]
        return clause[0].upper() + clause[1:]


def find_leaks(answers: Sequence[RatedAnswer]) -> list[Leak]:
    """The surest first, but each topic's surest before any topic's second.

    A member with no leak misses each level at one rate in every topic, and then takes any wrong option. So a
    mistake that is on offer in n spots, with a mean chance of p, is made Binomial(n, p) times. It is a leak
    if the chance of so many is under FALSE_ALARMS divided by the number of mistakes looked at.
    """
    miss_rates = _miss_rates(answers)
    chances: dict[tuple[str, str], list[float]] = defaultdict(list)
    for answer in answers:
        for trap in set(answer.traps):
            share = answer.traps.count(trap) / len(answer.traps)
            chances[answer.topic, trap].append(miss_rates[answer.level] * share)
    tested = {key: each for key, each in chances.items() if len(each) >= LEAST_TIMES and _has_wording(*key)}
    made = Counter((answer.topic, answer.mistake) for answer in answers)
    misses = Counter(answer.topic for answer in answers if not answer.is_right)
    flukes = {
        key: _chance_of_at_least(made[key], len(each), sum(each) / len(each))
        for key, each in tested.items()
        if made[key] >= LEAST_TIMES
    }
    leaks = [
        Leak(*key, times=made[key], misses=misses[key[0]])
        for key in sorted(flukes, key=flukes.__getitem__)
        if flukes[key] < FALSE_ALARMS / len(tested)
    ]
    topics = [leak.topic for leak in leaks]
    return sorted(leaks, key=lambda leak: topics[: leaks.index(leak)].count(leak.topic))


def weakest_topic(ratings: Ratings) -> str | None:
    """The topic furthest below the mean of the others, if the gap is well beyond its uncertainty."""
    played = {topic: ratings.held[topic] for topic in TOPICS if topic in ratings.held}

    def shortfall(topic: str) -> float:
        own = played[topic].glicko
        others = [rating.glicko for other, rating in played.items() if other != topic]
        precision = sum(other.deviation**-2 for other in others)
        mean = sum(other.rating * other.deviation**-2 for other in others) / precision
        return (mean - own.rating) / math.sqrt(own.deviation**2 + 1 / precision)

    known = [topic for topic, rating in played.items() if rating.answers >= _LEAST_ANSWERS_IN_WEAK_TOPIC]
    if not known or len(played) < 2:
        return None
    weakest = max(known, key=shortfall)
    return weakest if shortfall(weakest) > _WEAK_TOPIC_DEVIATIONS else None


def _has_wording(topic: str, mistake: str) -> bool:
    """Whether we can still describe the mistake: a later release may have dropped it."""
    return topic in TOPICS and mistake in TOPICS[topic].module.MISTAKES


def _miss_rates(answers: Sequence[RatedAnswer]) -> dict[Level, float]:
    """At the one rating that would score what the member did, found by bisection."""
    played = Counter(answer.level for answer in answers)
    right = sum(answer.is_right for answer in answers)
    low, high = 0.0, 3000.0
    while high - low > 1:
        middle = (low + high) / 2
        expected = sum(
            count * expected_score(middle, SPOT_STRENGTH[level]) for level, count in played.items()
        )
        low, high = (middle, high) if expected < right else (low, middle)
    return {level: 1 - expected_score(low, spot) for level, spot in SPOT_STRENGTH.items()}


def _chance_of_at_least(times: int, trials: int, chance: float) -> float:
    return sum(
        math.comb(trials, k) * chance**k * (1 - chance) ** (trials - k) for k in range(times, trials + 1)
    )
