"""How a heads-up pot came about: the table, and every move and card so far. Amounts are in big blinds."""

from collections.abc import Sequence
from functools import cached_property
from typing import Self

from core.drills.supply import Format
from core.figures import Frozen
from core.poker.cards import Card
from core.poker.hand_state import HandState, Move
from core.poker.postflop.spot import CALL, FOLD, Step, after
from core.poker.preflop_solver.choices import default_raise
from core.poker.preflop_solver.game import Game
from core.poker.preflop_solver.standard_games import BIG_BLIND_ANTE, CASH_RAKE, NO_ANTE
from core.poker.street import Street
from core.poker.table import Table


class Story(Frozen):
    format: Format
    seats: int
    depth: int
    """Everyone's stack before posting."""
    moves: tuple[Step, ...] = ()
    """From the first seat's on, to the end of the street before the board's."""
    board: tuple[Card, ...] = ()

    @property
    def game(self) -> Game:
        """A tournament has a big-blind ante, and is far enough from the money to be played for chips."""
        stacks = (self.depth,) * self.seats
        if self.format is Format.CASH:
            return Game(Table(stacks, NO_ANTE), CASH_RAKE)
        return Game(Table(stacks, BIG_BLIND_ANTE))

    @cached_property
    def state(self) -> HandState:
        """The whole table at the start of the board's street, or after the moves if there is no board."""
        state = HandState.start(self.game.table)
        for step in self.moves:
            state = after(state, step)
            if self.board and not state.waiting:
                state = state.deal(self.board[len(state.board) : state.street.next.board_size])
        return state

    @property
    def players(self) -> tuple[int, int]:
        """The seats out of position and in position."""
        state = self.state
        oop, ip = (seat for seat in state.table.after(state.table.button) if seat in state.live)
        return oop, ip

    @property
    def stack(self) -> float:
        """Effective, and behind."""
        return min(self.state.stacks[seat] for seat in self.players)

    def aggressor(self, street: Street) -> int | None:
        """`OOP` or `IP`: who made that street's last bet or raise."""
        for action in reversed(self.state.actions):
            if action.street is street and action.move in (Move.BET, Move.RAISE):
                return self.players.index(action.player)
        return None

    def raised_and_called(self, raisers: Sequence[str], caller: str) -> Self:
        """The story in which these positions raise in turn, to the solver's sizes, and one calls."""
        state, moves, to_raise = HandState.start(self.game.table), [], list(raisers)
        while state.waiting:
            name = state.table.names[state.actor]
            if to_raise and name == to_raise[0]:
                moves.append(Step(Move.RAISE, default_raise(state) or state.all_in))
                del to_raise[0]
            else:
                moves.append(CALL if name == caller and not to_raise else FOLD)
            state = after(state, moves[-1])
        return self.continued(moves, ())

    def continued(self, moves: Sequence[Step], cards: Sequence[Card]) -> Self:
        return self._changed(moves=(*self.moves, *moves), board=(*self.board, *cards))

    def on_board(self, board: Sequence[Card]) -> Self:
        return self._changed(board=board)

    def _changed(self, **fields: object) -> Self:
        """`model_copy` would keep the cached state."""
        return self.model_validate(self.model_dump() | fields)
