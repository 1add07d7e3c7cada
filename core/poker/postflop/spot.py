"""What is to be solved: a board, two ranges, the pot and stack, and the sizes that may be bet."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.errors import UserError
from core.poker.cards import COMBOS, DECK, Card, combo_of
from core.poker.hand_state import HandState, IllegalMove, Move, exact
from core.poker.ranges import Range, without_cards
from core.poker.street import Street
from core.poker.table import Blinds, Table
from core.text import number

OOP, IP = PLAYERS = (0, 1)

NEGLIGIBLE_WEIGHT = 1e-6
"""Of a range's heaviest hand: enough for a hand to be solved, and too little to change the solution."""

SUIT_SWAPS = np.array([[card & ~3 | suits[card & 3] for card in DECK] for suits in permutations(range(4))])
"""[swap, card]: what each card becomes under each of the 24 ways to rename the suits."""

_COMBO_OF = np.zeros((52, 52), dtype=np.intp)
_COMBO_OF[COMBOS[:, 0], COMBOS[:, 1]] = _COMBO_OF[COMBOS[:, 1], COMBOS[:, 0]] = np.arange(len(COMBOS))
SWAPPED_COMBOS = _COMBO_OF[SUIT_SWAPS[:, COMBOS[:, 0]], SUIT_SWAPS[:, COMBOS[:, 1]]]
"""[swap, combo]"""


class Step(NamedTuple):
    move: Move
    to: float = 0
    """The street's total after a bet or a raise."""


FOLD, CHECK, CALL = Step(Move.FOLD), Step(Move.CHECK), Step(Move.CALL)

Line = tuple[Step, ...]
"""Play from the start of a spot's first street."""


@dataclass(frozen=True)
class Sizes:
    """The bets and raises of one street."""

    bets: tuple[float, ...]
    """Shares of the pot."""
    raises: tuple[float, ...]
    """Multiples of the bet faced."""
    all_in: float = 0
    """All-in is offered as well when it raises by no more than this many pots."""
    cap: int | None = None
    """After this many bets and raises, the only raise is all-in."""
    commit: float = 1
    """A size of at least this share of the stack becomes all-in."""


def default_sizes(
    board: Sequence[Card], bets: Sequence[float] | None = None, raises: Sequence[float] | None = None
) -> tuple[Sizes, ...]:
    """One for each street left. With both `bets` and `raises`, every street has those and nothing else.

    The street that is asked about gets the most choice, since later ones are solved again when they come.
    """
    streets = 6 - len(board)
    if bets is not None and raises is not None:
        return (Sizes(tuple(bets), tuple(raises)),) * streets
    first_bets = (0.33, 0.75, 1.5) if streets == 1 else (0.33, 0.75)
    multiples = (3.0,) if raises is None else tuple(raises)
    first = Sizes(first_bets if bets is None else tuple(bets), multiples, all_in=3, cap=3, commit=0.7)
    later = Sizes((0.75,), multiples[:1], all_in=1.5, cap=2, commit=0.6)
    return (first, *[later] * (streets - 1))


class Lock(NamedTuple):
    line: Line
    strategy: NDArray[np.float64]
    """[action, combo] at the decision that the line leads to. A combo whose column is NaN stays free."""


@dataclass(frozen=True, eq=False)
class Spot:
    board: tuple[Card, ...]
    ranges: tuple[Range, Range]
    """Out of position, then in position. Combos that hold a board card are removed."""
    pot: float
    stack: float
    """Effective, and behind."""
    sizes: tuple[Sizes, ...] = ()
    """One for each street left, or none for `default_sizes`."""
    line: Line = ()
    """As it was played. Sizes that the tree lacks are added to it."""
    locks: tuple[Lock, ...] = ()
    chip: float = 1
    """The smallest bet. Sizes are rounded to it, half up."""
    table: Table | None = None
    """For prizes and bounties. Its stacks are those behind."""
    seats: tuple[int, int] = (1, 0)
    """The two players' numbers at that table."""
    exact: bool = False
    """Whether a flop is solved to the river."""

    def __post_init__(self) -> None:
        if not 3 <= len(set(self.board)) == len(self.board) <= 5:
            raise UserError("The board needs three to five different cards, like `Td9d6h`.")
        if not (0 < self.pot < math.inf and 0 < self.stack < math.inf):
            raise UserError("The pot and the stack must both be above zero, like `pot:1000 stack:4000`.")
        oop, ip = (without_cards(weights, self.board) for weights in self.ranges)
        for weights, position in ((oop, "out-of-position"), (ip, "in-position")):
            if not weights.any():
                raise UserError(f"Every hand in the {position} range holds a board card. Add other hands.")
        if not (oop * unblocked((ip > 0).astype(np.float64))).any():
            raise UserError("The two ranges cannot be dealt together: they always share a card. Widen one.")
        object.__setattr__(self, "ranges", (oop, ip))
        object.__setattr__(self, "sizes", self.sizes or default_sizes(self.board))
        if len(self.sizes) != 6 - len(self.board):
            raise ValueError("a spot needs one set of sizes for each street left")
        if self.table and exact(self.stack - min(self.table.stacks[seat] for seat in self.seats)) > 0:
            raise ValueError("the effective stack is more than one of the two players has at the table")
        self.state_at(self.line)

    @property
    def street(self) -> Street:
        return Street.of_board(len(self.board))

    @property
    def approximate(self) -> bool:
        """Whether this is a quick flop, whose river betting is a formula."""
        return self.street is Street.FLOP and not self.exact

    @property
    def hands(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """[player][hand]: the combos in each range."""
        return np.flatnonzero(self.ranges[OOP]), np.flatnonzero(self.ranges[IP])

    def rounded(self, amount: float) -> float:
        return exact(math.floor(exact(amount / self.chip) + 0.5) * self.chip)

    def state_at(self, line: Line) -> HandState:
        """The hand after this line. As at any heads-up table, its player 0 is in position."""
        table = Table((self.stack, self.stack), Blinds(0, self.chip))
        state = HandState.on_street(table, self.street, self.pot, self.board)
        for step in line:
            if step.move not in state.legal_moves:
                choices = " or ".join(state.legal_moves)
                why = f"the player can only {choices}" if choices else "the street's betting is over"
                raise UserError(f"There can be no {step.move} at that point: {why}.")
            try:
                state = after(state, step)
            except IllegalMove:
                least, most = number(state.smallest_raise, 2), number(state.largest_raise, 2)
                raise UserError(f"That {step.move} must total from {least} to {most}.") from None
        return state

    def with_hand(self, player: int, cards: Sequence[Card]) -> "Spot":
        """The spot with this hand in the player's range: if it was not, at a weight that changes nothing."""
        weights = self.ranges[player].copy()
        if weights[combo_of(*cards)]:
            return self
        # Its twins in other suits come too, or the solver could no longer treat those suits as one.
        weights[SWAPPED_COMBOS[self.symmetries(), combo_of(*cards)]] = NEGLIGIBLE_WEIGHT * weights.max()
        return replace(self, ranges=(self.ranges[OOP], weights) if player else (weights, self.ranges[IP]))

    def symmetries(self) -> NDArray[np.intp]:
        """The rows of `SUIT_SWAPS` that leave the board, both ranges and every lock as they are."""
        by_combo = np.vstack([*self.ranges, *(lock.strategy for lock in self.locks)])
        keep_board = np.flatnonzero(np.isin(SUIT_SWAPS[:, self.board], self.board).all(axis=1))
        same = np.isclose(by_combo[:, SWAPPED_COMBOS[keep_board]], by_combo[:, None], 1e-9, 0, equal_nan=True)
        return np.compress(same.all(axis=(0, 2)), keep_board)


def after(state: HandState, step: Step) -> HandState:
    if step.move is Move.FOLD:
        return state.fold()
    return state.check_or_call() if step.move in (Move.CHECK, Move.CALL) else state.raise_to(step.to)


def unblocked(weights: Range) -> Range:
    """[combo]: the total weight of the hands that share no card with each combo."""
    by_card = np.bincount(COMBOS.ravel(), weights.repeat(2))
    left: Range = weights.sum() - by_card[COMBOS].sum(axis=1) + weights
    return np.maximum(left, 0)
