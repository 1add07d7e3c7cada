"""What only a pass over all the hands can tell."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from core.errors import UserError
from core.histories.hand import Hand
from core.text import quote

_NAMES_SUGGESTED = 10


@dataclass(frozen=True)
class Survey:
    hands: int
    most_chips: Mapping[str, float]
    """For each tournament, the most chips that its table ever held. With fewer, there were other tables."""


def survey_hands(hands: Iterable[Hand], player: str | None = None) -> Survey:
    """Raises UserError if `player` is named and is in none of the hands."""
    total, found = 0, not player
    most_chips: dict[str, float] = {}
    names: dict[str, None] = {}
    for hand in hands:
        total += 1
        if tournament := hand.heading.tournament:
            most_chips[tournament] = max(most_chips.get(tournament, 0), hand.table_chips)
        if player and not found:
            found = hand.find_player(player) is not None
            if len(names) < _NAMES_SUGGESTED:
                names.update(dict.fromkeys(seated.name for seated in hand.players))
    if player and total and not found:
        suggested = ", ".join(map(quote, list(names)[:_NAMES_SUGGESTED]))
        raise UserError(f"Nobody in these hands is called {quote(player)}. The players include {suggested}.")
    return Survey(total, most_chips)
