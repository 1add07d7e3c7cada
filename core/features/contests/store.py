"""Columns that quizzes and duels have in common."""

from core.db.database import Row
from core.drills.scenario import Level
from core.features.contests.rules import Programme


def programme_of(row: Row) -> Programme:
    return Programme(tuple(row["topics"].split()), row["level"] and Level(row["level"]))


def programme_values(programme: Programme) -> tuple[str, str | None]:
    return " ".join(programme.topics), programme.level
