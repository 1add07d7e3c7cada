"""What only a pass over all the hands can tell."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from core.errors import UserError
from core.histories.hand import Hand
from core.histories.tournament import TournamentSummary
from core.text import quote

_NAMES_SUGGESTED = 10


@dataclass
class Survey:
    player: str | None = None
    """The name that the member gave as theirs."""
    hands: int = 0
    most_chips: dict[str, float] = field(default_factory=dict)
    """For each tournament, the most chips that its table ever held. With fewer, there were other tables."""
    summaries: dict[str, TournamentSummary] = field(default_factory=dict)
    """By the tournament's id."""
    found: bool = False
    names: dict[str, None] = field(default_factory=dict)

    def add(self, item: Hand | TournamentSummary) -> None:
        if isinstance(item, Hand):
            self._add_hand(item)
        # A summary that was saved before the tournament's end lacks prizes that a later one has.
        elif item.prizes or item.tournament not in self.summaries:
            self.summaries[item.tournament] = item

    def _add_hand(self, hand: Hand) -> None:
        self.hands += 1
        if tournament := hand.heading.tournament:
            self._note_chips(tournament, hand.table_chips)
        if self.player and not self.found:
            self.found = hand.find_player(self.player) is not None
            if len(self.names) < _NAMES_SUGGESTED:
                self.names.update(dict.fromkeys(seated.name for seated in hand.players))

    def absorb(self, other: "Survey") -> None:
        self.hands += other.hands
        self.found |= other.found
        self.names.update(other.names)
        for summary in other.summaries.values():
            self.add(summary)
        for tournament, chips in other.most_chips.items():
            self._note_chips(tournament, chips)

    def check_player(self) -> None:
        if self.player and self.hands and not self.found:
            suggested = ", ".join(map(quote, list(self.names)[:_NAMES_SUGGESTED]))
            raise UserError(
                f"Nobody in these hands is called {quote(self.player)}. The players include {suggested}."
            )

    def _note_chips(self, tournament: str, chips: float) -> None:
        self.most_chips[tournament] = max(self.most_chips.get(tournament, 0), chips)


def survey_hands(items: Iterable[Hand | TournamentSummary], player: str | None = None) -> Survey:
    survey = Survey(player)
    for item in items:
        survey.add(item)
    return survey
