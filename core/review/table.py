"""The table as it stood at some moment of a played hand."""

from dataclasses import dataclass
from functools import cached_property

from core.figures import TableFigure
from core.histories.hand import Hand
from core.poker.cards import card_names
from core.poker.hand_state import Action, HandState, Move
from core.poker.table_figure import figure_of


def positions_of(hand: Hand) -> tuple[str, ...]:
    """[player]: names such as `CO`."""
    names = hand.state_before(0).table.names
    return tuple(names[hand.order.index(player)] for player in range(len(names)))


@dataclass(frozen=True)
class Moment:
    """Just before `hand.actions[step]`."""

    hand: Hand
    step: int

    @cached_property
    def state(self) -> HandState:
        return self.hand.state_before(self.step)

    @property
    def action(self) -> Action:
        return self.hand.actions[self.step]

    @property
    def actor(self) -> int:
        """The player about to act, as `state` numbers them."""
        return self.hand.order.index(self.action.player)

    @property
    def earlier(self) -> tuple[Action, ...]:
        return self.hand.actions[: self.step]

    @property
    def folded(self) -> list[int]:
        """As indices into the hand's players."""
        return [action.player for action in self.earlier if action.move is Move.FOLD]

    @property
    def pot(self) -> float:
        return self.state.pot

    @property
    def position(self) -> str:
        return self.state.table.names[self.actor]

    @property
    def depth(self) -> float:
        """The effective stack at the start of the hand, in big blinds."""
        return self.state.effective_stack(self.actor) / self.hand.heading.big_blind


def table_figure(hand: Hand, step: int | None) -> TableFigure:
    """Before the action at `step`, or as the cards were dealt. Seats go by position, and nobody is named."""
    state = hand.state_before(step or 0)
    if hand.hero is None:
        return figure_of(state, None)
    return figure_of(state, hand.order.index(hand.hero), card_names(hand.players[hand.hero].cards))
