"""Spaced repetition: missed concepts and saved spots, which come back on an FSRS schedule."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Self

import fsrs

from core.answers.rules import fingerprint
from core.drills.scenario import Scenario
from core.drills.syllabus import TOPICS
from core.features.coach.rules.ratings import RatedAnswer

FIRST_RETURN = timedelta(minutes=10)

# Fuzzing would draw on the global random generator.
_SCHEDULER = fsrs.Scheduler(
    learning_steps=(FIRST_RETURN,), relearning_steps=(FIRST_RETURN,), enable_fuzzing=False
)


@dataclass(frozen=True)
class RepeatCard:
    subject: str
    """What is being repeated. A member has one card a subject."""
    topic: str
    concept: str
    due_at: datetime
    scenario_id: str | None = None
    """A spot from the member's own hands, shown as it is. Without one, a fresh spot is dealt each time."""
    state: int = fsrs.State.Learning.value
    step: int | None = 0
    stability: float | None = None
    difficulty: float | None = None
    reviewed_at: datetime | None = None

    @property
    def can_be_shown(self) -> bool:
        """False if a later release has dropped the card's topic, or the concept that it is dealt from."""
        if self.topic not in TOPICS:
            return False
        return self.scenario_id is not None or self.concept in TOPICS[self.topic].module.CONCEPTS

    def after(self, is_right: bool, now: datetime) -> Self:
        """Reschedules the card. A right answer before it is due proves no recall, and is ignored."""
        if is_right and now < self.due_at:
            return self
        # Given no id or due time, the library would read the clock.
        card = fsrs.Card(
            0,
            fsrs.State(self.state),
            self.step,
            self.stability,
            self.difficulty,
            self.due_at,
            self.reviewed_at,
        )
        card, _ = _SCHEDULER.review_card(card, fsrs.Rating.Good if is_right else fsrs.Rating.Again, now)
        return replace(
            self,
            due_at=card.due,
            state=card.state.value,
            step=card.step,
            stability=card.stability,
            difficulty=card.difficulty,
            reviewed_at=now,
        )


def concept_subject(answer: RatedAnswer) -> str:
    return f"{answer.topic}/{answer.concept}"


def spot_subject(scenario: Scenario) -> str:
    """The card's subject for a saved spot. Saving it again, under any id, gives the same one."""
    return fingerprint(scenario, length=24)


def concept_card_after(card: RepeatCard | None, answer: RatedAnswer) -> RepeatCard | None:
    """The concept's card after an answer. A concept has no card until it is missed."""
    if card is None:
        if answer.is_right:
            return None
        card = RepeatCard(concept_subject(answer), answer.topic, answer.concept, answer.answered_at)
    return card.after(answer.is_right, answer.answered_at)
