"""A member's hand, as the turns that they were asked to take."""

from dataclasses import dataclass

from core.answers.rules import Posting
from core.drills.scenario import Option
from core.drills.tracks import Track
from core.drills.whole_hand.hand import WholeHand, total_of
from core.poker.street import Street

KIND = "play"
HANDS_KEPT = 50
"""For each member. The answers in older hands stay, as a drill's do, but those hands cannot go on."""


@dataclass(frozen=True)
class Turn:
    posting: Posting
    first_posting_id: int
    """Stands for the hand."""
    number: int
    """From 1."""
    track: Track
    hand: WholeHand
    """As it stood when the member was asked."""
    choice: int | None = None

    @property
    def street(self) -> Street:
        return self.hand.state.street

    @property
    def chosen(self) -> Option:
        assert self.choice is not None
        return self.posting.scenario.options[self.choice]

    @property
    def hand_after(self) -> WholeHand:
        return self.hand.after(total_of(self.chosen.action, self.chosen.to))

    @property
    def ev_lost(self) -> float:
        """In big blinds, as the answer gave it. A loss inside the solver's margin is none."""
        if not self.chosen.loss:
            return 0.0
        return round(self.posting.scenario.best.ev or 0, 2) - round(self.chosen.ev or 0, 2)
