"""A table at which every player goes all-in or folds, and the decisions that can arise at it."""

from dataclasses import dataclass, fields
from functools import cached_property

from core.errors import UserError
from core.poker.hand_state import HandState, Move
from core.poker.table import FEWEST_SEATS, MOST_SEATS, Table

# The solver's chances are good to about seven digits, which must be enough to see a blind beside a stack.
DEEPEST_STACK = 10_000
# One stack may be deeper, since the others cap its risk, until the blinds vanish in its rounding error.
_DEEPEST_LEADER = 10**9

Node = tuple[int, ...]
"""A decision: the seats already all-in, then the seat to act. `(2,)` shoves, `(2, 5)` calls, `(2, 5, 6)`
overcalls. Every other seat before the last has folded."""

VERBS = ("shoves", "calls", "overcalls")
"""Going all-in, by the number of players who already have."""


@dataclass(frozen=True)
class Lock:
    """A range that the solver may not change."""

    seat: int
    facing: int
    """How many players are all-in already: an index into `VERBS`."""
    weights: tuple[float, ...]
    """[class]"""
    shover: int | None = None
    """If given, the range holds only against this seat's shove."""

    def covers(self, node: Node) -> bool:
        return (node[-1], len(node) - 1) == (self.seat, self.facing) and self.shover in (None, node[0])

    def described(self, game: "Game", hands: str) -> str:
        """`BB calls 15% against BTN`, as `core.parsing.locks` reads it."""
        against = "" if self.shover is None else f" against {game.names[self.shover]}"
        return f"{game.names[self.seat]} {VERBS[self.facing]} {hands}{against}"


@dataclass(frozen=True)
class Game(Table):
    """A table within the solver's limits."""

    @classmethod
    def at(cls, table: Table) -> "Game":
        return cls(*(getattr(table, field.name) for field in fields(Table)))

    def __post_init__(self) -> None:
        if not FEWEST_SEATS <= self.seats <= MOST_SEATS:
            raise UserError(
                f"Push/fold needs {FEWEST_SEATS} to {MOST_SEATS} stacks, such as `12 8 15`, "
                f"and this is {self.seats:,}. Stacks at other tables go in `others`."
            )
        if min(self.stacks + self.others) <= 0:
            raise UserError("Every stack must be above zero. Leave out the players who have busted.")
        if sorted(self.stacks)[-2] > DEEPEST_STACK * self.blinds.big:
            raise UserError(
                f"Two stacks are over {DEEPEST_STACK:,} big blinds deep at {self.blinds.text}. "
                "If the stacks are in chips, give the blinds too, such as `200/400`."
            )
        if max(self.stacks) > _DEEPEST_LEADER * self.blinds.big:
            raise UserError(f"No stack can be over {_DEEPEST_LEADER:,} big blinds. Check the blinds.")
        if self.payouts and not self.bounties and min(self.prizes) == max(self.prizes):
            raise UserError(
                "Everyone left wins the same prize, so no play is better than another. "
                "Add the stacks at other tables in `others`, or leave out `payouts` to play for chips."
            )
        deciding = [seat for seat in range(self.seats) if not self.is_all_in_by_posting(seat)]
        if len(deciding) > 1 and deciding[-1] + 1 - len(deciding) > 1:
            raise UserError(
                "Two stacks are all-in just by posting, ahead of players who still have a choice. "
                "The solver follows three all-in players at most, so leave one of the two out."
            )

    @cached_property
    def all_in_bets(self) -> tuple[float, ...]:
        """[seat]: the most that each can bet, their blind included."""
        bets = [stack - ante for stack, ante in zip(self.stacks, self.antes, strict=True)]
        return (*bets[:-1], bets[-1] - self.dead_ante)

    def state_at(self, node: Node) -> HandState:
        """The hand as the decision is faced. A call is shown as all-in, as the solver prices it."""
        state = HandState.start(self)
        for seat in range(node[-1]):
            if seat in node:
                raises = state.stacks[seat] > state.call_cost(seat)
                state = state.record(seat, Move.RAISE if raises else Move.CALL, state.stacks[seat])
            elif not self.is_all_in_by_posting(seat):
                state = state.record(seat, Move.FOLD)
        return state

    def posted(self, seat: int) -> float:
        """All that the seat has put in before the cards are dealt."""
        return self.stacks[seat] - self.all_in_bets[seat] + self.posted_blinds[seat]

    def effective_stack(self, node: Node) -> float:
        """The most that the seat to act can lose: its stack, or the biggest one still in the hand."""
        return min(self.stacks[node[-1]], max(self.stacks[rival] for rival in self.rivals(node)))

    def rivals(self, node: Node) -> tuple[int, ...]:
        """The seats that are all-in, or that could still come in."""
        later = range(node[-1] + 1, self.seats) if len(node) < len(VERBS) else ()
        return (*node[:-1], *later)

    def is_all_in_by_posting(self, seat: int) -> bool:
        return self.all_in_bets[seat] <= self.posted_blinds[seat] + 1e-9 * self.blinds.big

    def with_forced(self, node: Node) -> Node:
        """The node with any earlier seat that is all-in by posting, since that seat cannot have folded."""
        return tuple(seat for seat in range(node[-1] + 1) if seat in node or self.is_all_in_by_posting(seat))

    def has_choice(self, node: Node) -> bool:
        """False if the seat stays in at no cost: it is all-in already, or its blind covers everyone left."""
        seat = node[-1]
        covers = all(self.all_in_bets[rival] <= self.posted_blinds[seat] for rival in self.rivals(node))
        return not (covers or self.is_all_in_by_posting(seat))
