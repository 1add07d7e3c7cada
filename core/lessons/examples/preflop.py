"""Examples from the preflop solver. Their fields are the options of `/preflop`, with stacks in big blinds."""

from functools import cached_property
from typing import TYPE_CHECKING, Literal

from core.drills.preflop.spot import game_of, state_of
from core.explain.preflop.facts import HandFacts
from core.explain.preflop.stakes import Stakes
from core.explain.preflop.whole_range import strategy_figure
from core.figures import Frozen, StrategyFigure
from core.lessons.examples.notation import StartingHand
from core.poker.cards import CLASS_NAMES
from core.poker.preflop_solver.game import Kind
from core.poker.preflop_solver.solving import solve_line

if TYPE_CHECKING:
    from core.poker.preflop_solver.solution import Decision


class _Table(Frozen):
    stacks: str
    blinds: str = "0.5/1, BB ante 1"
    rake: str = ""
    payouts: str = ""
    bounties: str = ""
    left: str = ""
    lock: str = ""

    def _decide(self, seat: str, action: str = "") -> "Decision":
        typed = {name: getattr(self, name) for name in _Table.model_fields} | {"seat": seat, "action": action}
        arguments = {name: text for name, text in typed.items() if text}
        state = state_of(arguments)
        return solve_line(game_of(arguments), state).at(state)


class Opens(_Table):
    kind: Literal["opens"]

    @cached_property
    def plays(self) -> dict[str, float]:
        """By position: the share of hands that do not fold, first in."""
        names = state_of({"stacks": self.stacks, "seat": "SB"}).table.names
        return {seat: 1 - self._decide(seat).frequencies["fold"] for seat in names[:-1]}


class Preflop(_Table):
    """One seat's decision. Shares are of the hands that reach it."""

    kind: Literal["preflop"]
    seat: str
    action: str = ""
    hand: StartingHand = "AA"

    @cached_property
    def facts(self) -> HandFacts:
        return HandFacts(self._decide(self.seat, self.action), CLASS_NAMES.index(self.hand))

    @property
    def folds(self) -> float:
        return self.facts.decision.frequencies["fold"]

    @property
    def plays(self) -> float:
        return 1 - self.folds

    @property
    def calls(self) -> float:
        return self.facts.decision.frequencies["call"]

    @property
    def raises(self) -> float:
        return self.facts.decision.frequencies["raise"]

    @property
    def shoves(self) -> float:
        return self.facts.decision.frequencies["all_in"]

    @property
    def ev(self) -> dict[Kind, float]:
        """The hand's, by action: `{spot.ev[call]}`."""
        return dict(zip(self.facts.kinds, self.facts.evs.tolist(), strict=True))

    @property
    def to_call(self) -> float:
        return self.facts.state.to_call

    @property
    def rival_plays(self) -> float:
        """The share of all hands that the last to enter the pot plays this way."""
        return self.facts.range_share(self.facts.rivals[-1])

    @property
    def stakes(self) -> Stakes | None:
        return self.facts.stakes()

    @property
    def figure(self) -> StrategyFigure:
        marked = self.facts.hand if "hand" in self.model_fields_set else None
        return strategy_figure(self.facts.decision, marked)
