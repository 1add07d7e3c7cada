"""What pricing a decision gives back. It is plain data, so it passes cheaply between processes."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, NamedTuple

from pydantic import JsonValue

from core.figures import StrategyFigure
from core.poker.cards import Card
from core.poker.hand_state import HandState
from core.poker.ranges import Range

TableAction = Literal["fold", "check", "call", "bet", "raise", "all_in"]

MIXED = 0.1
"""The least frequency at which the equilibrium really plays an action."""


class Effort(NamedTuple):
    preflop_accuracy: float
    """In big blinds a hand."""
    street_seconds: float
    """After the flop, sizes are thinned out until a street's solve should take no longer than this."""


CAREFUL = Effort(0.005, 5)
QUICK = Effort(0.02, 1)


class Confidence(StrEnum):
    HIGH = "high"
    """Every ending is a fold or a showdown."""
    MEDIUM = "medium"
    """Some of the play is modelled."""
    LOW = "low"
    """A range had to be assumed."""


class Unpriced(NamedTuple):
    reason: str
    """A clause, such as `three or more players saw the flop`."""


class PricedOption(NamedTuple):
    action: TableAction
    to: float | None
    """The player's whole bet on this street afterwards, in the table's chips. None for a fold or a check."""
    label: str
    ev_bb: float
    """From this decision, so a fold is 0. Prize money counts at what a chip is worth to the player."""
    frequency: float
    explanation: str = ""

    @property
    def data(self) -> dict[str, JsonValue]:
        return {"action": self.action, "to": self.to, "frequency": self.frequency, "ev_bb": self.ev_bb}


@dataclass(frozen=True, eq=False)
class Priced:
    state: HandState
    cards: tuple[Card, ...]
    solver: Literal["preflop", "postflop"]
    options: tuple[PricedOption, ...]
    """From the most passive to all-in."""
    played: int | None
    """The option that was taken, if the line goes on."""
    margin_bb: float
    """No smaller loss is an error."""
    confidence: Confidence
    caveat: str
    """What limits the confidence, as a clause."""
    frequencies: dict[str, float]
    """What the player's whole range does: `fold`, `call` (or check), `raise` (or bet) and `all_in`."""
    ranges: dict[int, Range]
    """By player, for the one to act and for those who have chosen to stay in."""
    arguments: dict[str, str]
    """The options of the `solver` calculator that ask this again. Empty unless explained, as are the rest."""
    working: tuple[str, ...] = ()
    figure: StrategyFigure | None = None

    @property
    def best(self) -> int:
        """The option with the highest EV."""
        return max(range(len(self.options)), key=lambda index: self.options[index].ev_bb)

    @property
    def main(self) -> int:
        """The option to recommend: of those that lose nothing, the commonest."""
        sound = (index for index in range(len(self.options)) if not self.loss(index))
        return max(sound, key=lambda index: (self.options[index].frequency, self.options[index].ev_bb))

    @property
    def reason(self) -> str:
        return self.options[self.main].explanation

    @property
    def pot_bb(self) -> float:
        """The pot before the bet being faced, which losses are measured against."""
        state, faced = self.state, 0.0
        for action in reversed(state.actions):
            if action.street is not state.street:
                break
            faced += action.paid
            if action.paid > action.to_call:
                return (state.pot - faced) / state.table.blinds.big
        return state.pot / state.table.blinds.big

    def loss(self, index: int) -> float:
        """In big blinds: 0 inside the margin, which is doubled for an action that the solver mixes in."""
        option = self.options[index]
        gap = self.options[self.best].ev_bb - option.ev_bb
        return gap if gap > self.margin_bb * (2 if option.frequency >= MIXED else 1) else 0.0

    def after(self, index: int) -> HandState:
        option, state = self.options[index], self.state
        if option.action == "fold":
            return state.fold()
        if option.to is None or option.action == "call":
            return state.check_or_call()
        return state.raise_to(min(max(option.to, state.smallest_raise), state.all_in))
