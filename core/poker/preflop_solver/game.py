"""What is to be solved: a table, its rake, and any ranges that are fixed."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from core.errors import UserError
from core.poker.table import FEWEST_SEATS, MOST_SEATS, Limit, Table

DEEPEST_STACK = 1000
"""In big blinds, for the second-largest stack. Flop values were measured up to 200."""
# One stack may be deeper, since the others cap its risk, until the blinds vanish in its rounding error.
_DEEPEST_LEADER = 10**9


class Kind(StrEnum):
    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    RAISE = "raise"
    ALL_IN = "all_in"


class Choice(NamedTuple):
    kind: Kind
    to: float | None
    """The player's whole bet afterwards, in the table's chips. None for a fold."""


class Rake(NamedTuple):
    """What the house takes from a pot that sees a flop."""

    share: float = 0.0
    cap: float = float("inf")
    """In the table's chips."""


@dataclass(frozen=True)
class Lock:
    """Hands that must take one action.

    The other hands choose freely among the other actions, unless the lock is on opening the pot: "CO opens
    30%" means that the rest fold.
    """

    seat: int
    kind: Kind
    """A raise is all-in where there is no smaller one."""
    raises: int
    """How many raises the seat faces: 0 in an unopened pot."""
    weights: tuple[float, ...]
    """[class]"""
    against: int | None = None
    """If given, the lock holds only when this seat made the last raise."""

    def covers(self, seat: int, raises: int, raiser: int | None) -> bool:
        return (seat, raises) == (self.seat, self.raises) and self.against in (None, raiser)


@dataclass(frozen=True)
class Game:
    table: Table
    rake: Rake = Rake()  # noqa: RUF009  A tuple cannot change.
    locks: tuple[Lock, ...] = ()
    """Of two locks on one action, the later holds."""
    all_in_or_fold: bool = False

    def __post_init__(self) -> None:
        table = self.table
        if not FEWEST_SEATS <= table.seats <= MOST_SEATS:
            raise UserError(
                f"A table has {FEWEST_SEATS} to {MOST_SEATS} stacks, such as `25 40 18`, "
                f"and this is {table.seats:,}. Stacks at other tables go in `others`."
            )
        if table.limit is not Limit.NO_LIMIT:
            raise UserError(f"The solver plays no-limit, and this table is {table.limit}.")
        if min(table.stacks + table.others) <= 0:
            raise UserError("Every stack must be above zero. Leave out the players who have busted.")
        if sorted(table.stacks)[-2] > DEEPEST_STACK * table.blinds.big:
            raise UserError(
                f"Two stacks are over {DEEPEST_STACK:,} big blinds deep at {table.blinds.text}. "
                "If the stacks are in chips, give the blinds too, such as `200/400`."
            )
        if max(table.stacks) > _DEEPEST_LEADER * table.blinds.big:
            raise UserError(f"No stack can be over {_DEEPEST_LEADER:,} big blinds. Check the blinds.")
        if table.payouts and min(table.prizes) == max(table.prizes) and not any(table.bounties):
            raise UserError(
                "Everyone left wins the same prize, so no play is better than another. "
                "Add the stacks at other tables in `others`, or leave out `payouts` to play for chips."
            )
        if self.rake.share and (table.payouts or table.bounties):
            raise UserError("Tournament pots are not raked. Leave out `rake`, or the payouts and bounties.")
