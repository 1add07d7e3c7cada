"""What the set-up form holds."""

from dataclasses import dataclass
from datetime import timedelta

from core.drills.tracks import Track

HELLO_WITHIN = timedelta(days=1)
"""Of joining. A bot that was down for longer, or had nowhere to post, says nothing."""

MAX_TIME = 10
MAX_ZONE = 32


@dataclass(frozen=True)
class SetupForm:
    channel_id: int
    role_id: int | None
    time: str
    zone: str
    track: Track | None = None
    """None keeps the server's setting."""
