"""A member's ratings. An answer is a game against the spot, whose strength is set by its level."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Self

from core.answers.rules import Attempt, Posting
from core.drills.scenario import Level
from core.features.coach.rules.glicko import START, Glicko

OVERALL = "overall"
SPOT_STRENGTH = {
    Level.BEGINNER: Glicko(1300, 80),
    Level.INTERMEDIATE: Glicko(1550, 80),
    Level.ADVANCED: Glicko(1800, 80),
}
_CEILING = {Level.BEGINNER: 1700.0, Level.INTERMEDIATE: 1950.0}
"""No spot of the level lifts a rating higher. Otherwise enough easy answers would top any board."""
_IDLE_PERIOD = timedelta(days=1)


@dataclass(frozen=True)
class RatedAnswer:
    """A first attempt at a spot of the syllabus."""

    posting_id: int
    topic: str
    concept: str
    level: Level
    is_right: bool
    loss: float | None
    mistake: str | None
    traps: tuple[str, ...]
    """The mistake behind each wrong option."""
    sealed: bool
    """Whether the member learns the result only when the posting closes."""
    answered_at: datetime

    @classmethod
    def of(cls, posting: Posting, attempt: Attempt) -> Self:
        scenario = posting.scenario
        return cls(
            posting.id,
            scenario.topic,
            scenario.concept,
            scenario.level,
            attempt.grade.is_right,
            attempt.loss,
            attempt.mistake,
            traps=tuple(option.mistake for option in scenario.options if option.mistake),
            sealed=posting.seals_results,
            answered_at=attempt.answered_at,
        )


@dataclass(frozen=True)
class Rating:
    glicko: Glicko
    answers: int = 0
    rated_at: datetime | None = None

    def at(self, now: datetime) -> Glicko:
        """The rating as of that moment: its uncertainty grows with each day without an answer."""
        return self.glicko.after_idling(max(0, (now - (self.rated_at or now)) / _IDLE_PERIOD))

    def after(self, answer: RatedAnswer) -> "Rating":
        game = (SPOT_STRENGTH[answer.level], float(answer.is_right))
        glicko = self.at(answer.answered_at).after_games([game])
        if ceiling := _CEILING.get(answer.level):
            glicko = replace(glicko, rating=min(glicko.rating, max(ceiling, self.glicko.rating)))
        return Rating(glicko, self.answers + 1, answer.answered_at)

    @property
    def proven(self) -> float:
        """The rating less half its uncertainty, so that one lucky answer promotes nobody."""
        return self.glicko.rating - self.glicko.deviation / 2

    @property
    def level(self) -> Level:
        """The hardest level whose spots the member has proven a match for."""
        matched = [level for level, spot in SPOT_STRENGTH.items() if spot.rating <= self.proven]
        return matched[-1] if matched else Level.BEGINNER


@dataclass(frozen=True)
class Step:
    """An answer, with the two ratings that it moved as they stood before it."""

    answer: RatedAnswer
    topic_before: Rating
    overall_before: Rating


class Ratings:
    """A member's ratings, by topic and under `OVERALL`. A topic has none until it is answered."""

    def __init__(self, held: Mapping[str, Rating] | None = None) -> None:
        self.held = dict(held or {})

    @property
    def overall(self) -> Rating:
        return self.held.get(OVERALL) or Rating(Glicko())

    def of(self, topic: str) -> Rating:
        """A new topic starts halfway between a newcomer's rating and the member's overall one."""
        return self.held.get(topic) or Rating(Glicko((START + self.overall.glicko.rating) / 2))

    def play(self, answers: Iterable[RatedAnswer]) -> list[Step]:
        steps = []
        for answer in answers:
            step = Step(answer, self.of(answer.topic), self.overall)
            self.held[answer.topic] = step.topic_before.after(answer)
            self.held[OVERALL] = step.overall_before.after(answer)
            steps.append(step)
        return steps

    def rewind(self, steps: Sequence[Step]) -> None:
        """Undoes the member's latest steps, given oldest first."""
        for step in reversed(steps):
            self.held |= {step.answer.topic: step.topic_before, OVERALL: step.overall_before}
        self.held = {topic: rating for topic, rating in self.held.items() if rating.answers}
