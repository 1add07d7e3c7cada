"""What the daily announces to the features that build on it. `bot/wiring.py` adds the listeners."""

from collections.abc import Mapping

from core.answers.rules import Attempt
from core.features.daily.rules.challenge import Daily
from core.runtime.actor import Actor
from core.runtime.events import Event

SCORED: Event[Daily, Mapping[Actor, Attempt]] = Event()
"""New answers that earn points. The server's lock is held, shared, and so are the members' locks."""

CLOSED: Event[Daily] = Event()
"""Its reveal is about to be posted or corrected. This can be announced more than once."""

VOIDED: Event[Daily] = Event()
"""An admin has taken it out of the scores. The server's lock is held."""
