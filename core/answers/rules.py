"""A showing of a scenario, and the answers to it."""

import hashlib
from dataclasses import dataclass
from datetime import datetime
from typing import Self

from core.drills.scenario import Grade, Scenario
from core.errors import UserError
from core.runtime.actor import Actor

SHOWS_RESULT_AT_ONCE = "daily"
"""The one kind of posting that tells members how they did while others can still answer."""


@dataclass(frozen=True)
class Posting:
    id: int
    kind: str
    """The feature that asked: `daily`, `drill` and so on."""
    scenario: Scenario
    created_at: datetime
    guild_id: int | None = None
    member_id: int | None = None
    closes_at: datetime | None = None
    """Until then the answer is secret. Practice has none."""

    def is_live(self, now: datetime) -> bool:
        return self.closes_at is not None and now < self.closes_at

    @property
    def seals_results(self) -> bool:
        """Whether members must wait until it closes to learn how their own answer did."""
        return self.closes_at is not None and self.kind != SHOWS_RESULT_AT_ONCE

    def is_for(self, actor: Actor) -> bool:
        return self.guild_id in (None, actor.guild_id) and self.member_id in (None, actor.id)


@dataclass(frozen=True)
class Attempt:
    posting_id: int
    member_id: int
    choice: int
    grade: Grade
    points: int
    loss: float | None
    mistake: str | None
    answered_at: datetime

    @classmethod
    def of(cls, posting: Posting, member_id: int, choice: int, now: datetime) -> Self:
        if not 0 <= choice < len(posting.scenario.options):
            raise UserError("That is not one of this spot's options. Press one of its buttons.")
        option = posting.scenario.options[choice]
        grade = option.grade
        return cls(posting.id, member_id, choice, grade, grade.points, option.loss, option.mistake, now)


def fingerprint(scenario: Scenario, length: int = 16) -> str:
    """Equal for two deals of the same spot."""
    facts = scenario.model_dump_json(include={"question", "assumptions", "spot"})
    return hashlib.sha256(facts.encode()).hexdigest()[:length]


@dataclass(frozen=True)
class Answer:
    """An attempt, with who made it and what they were asked."""

    actor: Actor
    posting: Posting
    attempt: Attempt
