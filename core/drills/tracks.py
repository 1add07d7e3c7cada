"""Tracks: the parts of the syllabus that suit one kind of player."""

from enum import StrEnum

from core.drills.supply import Format
from core.drills.syllabus import TOPICS

_PREFLOP = ("open", "facing-open", "facing-3-bet")
_POSTFLOP = ("c-bet", "facing-bet", "semi-bluff", "barrel", "river-bet", "river-call")
_TOURNAMENT_PLAY = ("steal", "push-fold", "call-shove", "bubble", "bounty", "icm")
_BASICS = ("hand-rankings", "rules", "side-pots", "variants", "outs", "pot-odds")

DECISION_TOPICS = frozenset(_PREFLOP + _POSTFLOP + _TOURNAMENT_PLAY)
"""Those that ask what to do with a hand. The others ask for a rule, a count or a sum."""


class Track(StrEnum):
    FOUNDATIONS = "foundations"
    TOURNAMENTS = "tournaments"
    CASH = "cash"
    EVERYTHING = "everything"

    @property
    def topics(self) -> tuple[str, ...]:
        """In the syllabus's order."""
        return tuple(name for name in TOPICS if name in _TOPICS.get(self, TOPICS))

    @property
    def table_format(self) -> Format | None:
        """None for either."""
        return {Track.TOURNAMENTS: Format.TOURNAMENT, Track.CASH: Format.CASH}.get(self)

    def format_for(self, topic: str) -> Format | None:
        """A topic from outside the track, such as bounties in a cash server's own list, keeps its tables."""
        return self.table_format if topic in self.topics else None


_TOPICS = {
    Track.FOUNDATIONS: (*_BASICS, "m-ratio", "open", "c-bet", "semi-bluff"),
    Track.TOURNAMENTS: (*_PREFLOP, *_POSTFLOP, *_TOURNAMENT_PLAY, "m-ratio", "tournament-stage"),
    Track.CASH: (*_PREFLOP, *_POSTFLOP, "outs", "pot-odds", "bluff-bounds"),
}
