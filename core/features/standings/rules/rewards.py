"""Roles that members earn."""

from dataclasses import dataclass

MOST_REWARDS = 10
SHORTEST_STREAK = 2
LONGEST_STREAK = 3650


@dataclass(frozen=True)
class Reward:
    role_id: int
    streak: int | None
    """The streak that earns it for good. None for the reigning champion's role."""
    problem: str | None = None
    """Why Discord refused the last change."""
