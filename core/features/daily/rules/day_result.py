"""How a server did on one daily."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

MOST_NAMED = 8


@dataclass(frozen=True)
class DayResult:
    """Those who knew the answer beforehand are left out of the votes and the names."""

    votes: tuple[int, ...]
    top_players: int
    """How many chose a best option."""
    top_names: tuple[str, ...]
    """Those of them who may be named."""
    server_streak: int


def names_to_show(names: Sequence[str], seed: int) -> list[str]:
    """A long tie is drawn by lot: speed would favour a time zone, and the alphabet a name."""
    shown = names if len(names) <= MOST_NAMED else Random(seed).sample(sorted(names), MOST_NAMED)
    return sorted(shown, key=str.casefold)
