"""What the daily announces to the features that build on it. `bot/wiring.py` adds the listeners."""

from collections.abc import Sequence
from datetime import date

from core.answers.rules import Answer
from core.features.daily.rules.challenge import Daily
from core.runtime.events import Event

SCORED: Event[Sequence[tuple[Daily, Answer]]] = Event()
"""New answers that earn points, no two by one member. The servers' locks (shared) and members' are held."""

CLOSED: Event[Daily] = Event()
"""Its reveal is about to be posted or corrected. This can be announced more than once."""

VOIDED: Event[Daily] = Event()
"""An admin has taken it out of the scores. The server's lock is held."""

REWOUND: Event[tuple[int, date]] = Event()
"""A server's clock is back at this day, after running ahead. The server's lock is held."""
