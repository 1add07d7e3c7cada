"""Simulated members, who practise what the coach picks for them."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

import numpy as np

from core.drills.scenario import Level
from core.drills.syllabus import TOPICS
from core.features.coach.rules.picking import pick_drill
from core.features.coach.rules.ratings import RatedAnswer, Ratings
from core.features.coach.rules.repetition import concept_card_after, concept_subject
from core.features.coach.rules.runs import Mode

START = datetime(2026, 3, 2, 18, tzinfo=UTC)
_LEVEL_FACTORS = {Level.BEGINNER: 0.6, Level.INTERMEDIATE: 1.0, Level.ADVANCED: 1.5}


def rated_answer(topic="outs", is_right=True, at=START, **changes):
    """By default there are two wrong options, and a miss takes the first."""
    module = TOPICS[topic].module
    traps = tuple(module.MISTAKES)[:2]
    fields = {
        "posting_id": 1,
        "concept": next(iter(module.CONCEPTS)),
        "level": Level.BEGINNER,
        "loss": None,
        "mistake": None if is_right else traps[0],
        "traps": traps,
        "sealed": False,
    }
    return RatedAnswer(topic=topic, is_right=is_right, answered_at=at, **fields | changes)


@dataclass
class Learner:
    """Misses by a rule of its own, not by the rating's formula."""

    rng: np.random.Generator
    miss_rate: float = 0.25
    weak_topic: str | None = None
    leak: tuple[str, str] | None = None
    ratings: Ratings = field(default_factory=Ratings)
    answers: list = field(default_factory=list)

    def mistake(self, topic, level, traps):
        """The wrong option that it takes, if any."""
        if self.leak and topic == self.leak[0] and self.leak[1] in traps and self.rng.random() < 0.7:
            return self.leak[1]
        miss_rate = 0.6 if topic == self.weak_topic else self.miss_rate * _LEVEL_FACTORS[level]
        return traps[self.rng.integers(len(traps))] if self.rng.random() < miss_rate else None

    def practise(self, drills):
        """Twenty drills an evening, on made-up spots that have the real topics' concepts and mistakes."""
        cards, just_repeated = {}, False
        for turn in range(drills):
            now = START + timedelta(days=turn // 20, minutes=turn % 20)
            due = sorted(
                (card for card in cards.values() if card.due_at <= now), key=lambda card: card.due_at
            )
            pick = pick_drill(self.rng, Mode(), self.ratings, [] if just_repeated else due)
            just_repeated = pick.card is not None
            concepts, mistakes = (list(tags) for tags in _tags(pick.topic))
            concept = pick.card.concept if pick.card else concepts[self.rng.integers(len(concepts))]
            offered = self.rng.permutation(len(mistakes))[: 1 if len(mistakes) < 5 else 3]
            traps = tuple(mistakes[index] for index in offered)
            mistake = self.mistake(pick.topic, pick.level, traps)
            answer = rated_answer(
                pick.topic, not mistake, now, concept=concept, level=pick.level, mistake=mistake, traps=traps
            )
            self.answers.append(answer)
            self.ratings.play([answer])
            if card := concept_card_after(cards.get(concept_subject(answer)), answer):
                cards[card.subject] = card
        return self

    @property
    def most_given(self):
        return Counter(answer.topic for answer in self.answers).most_common(1)[0][0]


def _tags(topic):
    module = TOPICS[topic].module
    return module.CONCEPTS, module.MISTAKES
