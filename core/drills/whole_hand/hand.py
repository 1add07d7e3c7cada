"""A dealt hand and its moves so far. It is all that has to be stored: any solve can be made again from it."""

from typing import Self

from pydantic import ConfigDict

from core.figures import Frozen
from core.poker.cards import Card
from core.poker.hand_state import HandState, Move
from core.poker.preflop_solver.game import Rake
from core.poker.street import Street
from core.poker.table import Table

Total = float | None
"""A move, as the player's whole bet on the street after it. None is a fold."""


def total_of(action: str | None, to: float | None) -> Total:
    """The move that an option stands for."""
    return None if action == Move.FOLD else to or 0.0


class WholeHand(Frozen):
    model_config = ConfigDict(allow_inf_nan=True, ser_json_inf_nan="strings")

    table: Table
    rake: Rake
    hero: int
    opponent: int
    """Every other seat folds."""
    hero_cards: tuple[Card, Card]
    opponent_cards: tuple[Card, Card]
    board: tuple[Card, ...]
    """All five cards."""
    flop_id: str
    """The solved flop that the hand was dealt from."""
    script: tuple[Total, ...]
    """The betting that leads to that solve. The opponent keeps to it for as long as hero does."""
    seed: int
    """For the opponent's mixed choices."""
    moves: tuple[Total, ...] = ()

    @property
    def state(self) -> HandState:
        """The next decision, or the end of the hand."""
        state = HandState.start(self.table)
        for total in self.moves:
            if total is None:
                state = state.fold()
            elif total <= state.current_bet or not state.can_raise:
                state = state.check_or_call()
            else:
                state = state.raise_to(min(max(total, state.smallest_raise), state.all_in))
            while not (state.waiting or state.is_over):
                state = state.deal(self.board[len(state.board) : state.street.next.board_size])
        return state

    @property
    def is_over(self) -> bool:
        state = self.state
        return state.is_over or self.hero in state.folded or self.opponent in state.folded

    @property
    def is_on_script(self) -> bool:
        played = (action for action in self.state.actions if action.street is Street.PREFLOP)
        return all(
            total_of(action.move, action.total) == total
            for action, total in zip(played, self.script, strict=False)
        )

    def after(self, total: Total) -> Self:
        return self.model_copy(update={"moves": (*self.moves, total)})
