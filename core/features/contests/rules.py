"""Which topic and level each spot of a quiz or duel has."""

from dataclasses import dataclass
from random import Random

from core.drills.scenario import Level
from core.drills.syllabus import TOPICS


@dataclass(frozen=True)
class Programme:
    """The topics and level that a quiz or duel was asked for."""

    topics: tuple[str, ...] = ()
    """Empty for all of them."""
    level: Level | None = None
    """None to rise from beginner to advanced."""

    def spot(self, turn: int, length: int, seed: int) -> tuple[str, Level]:
        """`turn` counts from 1. No topic comes round again before the others have had their turn."""
        topics = list(self.topics or TOPICS)
        Random(seed).shuffle(topics)
        levels = list(Level)
        return topics[(turn - 1) % len(topics)], self.level or levels[(turn - 1) * len(levels) // length]
