"""What a typed hand says: who sits where, who holds what and who did what."""

from dataclasses import dataclass, field
from itertools import takewhile

from core.parsing.typed_hand.words import Token

HERO, VILLAIN = "hero", "villain"
"""A player is one of these, or a seat's name."""


@dataclass(frozen=True)
class Act:
    player: str | None
    """None if the words do not say."""
    verb: str
    words: str
    size: str = ""
    is_asked: bool = False
    """As in `should I call?`. If the player is hero, it has not happened."""


@dataclass(frozen=True)
class Deal:
    cards: str
    street: str
    """Empty for a card that does not say which street it is."""


@dataclass(frozen=True)
class StatedPot:
    amount: str


@dataclass
class Story:
    events: list[Act | Deal | StatedPot] = field(default_factory=list)
    cards: str = ""
    seats: dict[str, str] = field(default_factory=dict)
    """Those of `HERO` and `VILLAIN`."""
    named: list[str] = field(default_factory=list)
    """Every seat that is mentioned, in order."""
    opposed: list[str] = field(default_factory=list)
    """The seats that come after `vs`."""
    stacks: list[tuple[str | None, str]] = field(default_factory=list)
    """Each with its player, or with None if it is the table's."""
    bounties: list[tuple[str | None, str]] = field(default_factory=list)
    covering: list[str] = field(default_factory=list)
    games: set[str] = field(default_factory=set)
    settings: dict[str, Token] = field(default_factory=dict)
    """By the token's kind."""
    ends_by_asking: bool = False
    notes: list[str] = field(default_factory=list)

    @property
    def acts(self) -> list[Act]:
        return [event for event in self.events if isinstance(event, Act)]

    @property
    def preflop_acts(self) -> list[Act]:
        events = takewhile(lambda event: not isinstance(event, Deal), self.events)
        return [event for event in events if isinstance(event, Act)]

    def setting(self, kind: str, part: str) -> str:
        return self.settings[kind].part(part) if kind in self.settings else ""
