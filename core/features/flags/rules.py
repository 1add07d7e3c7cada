"""A member's report that a spot looks wrong."""

from dataclasses import dataclass
from datetime import datetime

from core.drills.scenario import Scenario

MAX_REASON = 300


@dataclass(frozen=True)
class Flag:
    name: str | None
    """None for a member who has hidden or left."""
    reason: str
    created_at: datetime


@dataclass(frozen=True)
class FlaggedSpot:
    """A spot with open flags in one server."""

    scenario: Scenario
    flags: int
    last_flagged_at: datetime
    daily_number: int | None
    """If it was that server's daily."""
    voided: bool
