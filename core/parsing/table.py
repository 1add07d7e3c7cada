"""A whole table from the options that the solvers share."""

from dataclasses import dataclass, replace

from core.errors import UserError
from core.parsing.amounts import Understood
from core.parsing.blinds import parse_blinds
from core.parsing.seats import check_seat_order, in_acting_order
from core.parsing.stack_list import StackList
from core.parsing.stacks import parse_stacks
from core.parsing.tournament import Stakes, with_stakes
from core.poker.table import FEWEST_SEATS, MOST_SEATS, Blinds, Table

# From here up, a number with no unit is chips.
_DEEPEST_BARE = 200


@dataclass(frozen=True)
class TypedTable(Stakes):
    players: StackList
    """In the table's order, for their names and for `parse_seat`."""


def read_table(
    stacks: str, blinds: str | None = None, others: str | None = None, **played_for: str | None
) -> TypedTable:
    """A table in chips. `played_for` are the keywords of `with_stakes`.

    >>> read_table("10bb 15bb", "100/200", payouts="sng", left="4", average="3k").table.others
    (3500.0, 3500.0)
    """
    as_typed, level = parse_stacks(stacks), parse_blinds(blinds or "0.5/1")
    players, seats = in_acting_order(as_typed), len(as_typed.stacks)
    if seats > MOST_SEATS:
        raise UserError(
            f"A table has {FEWEST_SEATS} to {MOST_SEATS} stacks, such as `12 8 15`, "
            f"and this is {seats:,}. Stacks at other tables go in `others`."
        )
    field = parse_stacks(others, fewest=1) if others else None
    chips = _in_chips([players, field] if field else [players], level.value)
    if min(chips.value) <= 0:
        raise UserError("Every stack must be above zero. Leave out the players who have busted.")
    check_seat_order(players)
    stakes = with_stakes(Table(chips.value[:seats], level.value, others=chips.value[seats:]), **played_for)
    # The bounties were typed in the same order as the stacks, so they turn with them.
    first, bounties = 0 if as_typed.big_blind is None else as_typed.big_blind + 1, stakes.table.bounties
    table = replace(stakes.table, bounties=bounties[first:] + bounties[:first])
    notes = tuple(note for read in (players, level, field, chips, stakes) if read for note in read.notes)
    return TypedTable(table, stakes.payouts, stakes.currency, notes, players)


def _in_chips(lists: list[StackList], blinds: Blinds) -> Understood[tuple[float, ...]]:
    """All the stacks. Beside one marked `bb`, numbers too small to be chips are big blinds as well."""
    chips = tuple(stack for each in lists for stack in each.in_chips(blinds.big))
    typed = [pair for each in lists for pair in zip(each.stacks, each.in_big_blinds, strict=True)]
    bare = [stack for stack, in_big_blinds in typed if not in_big_blinds]
    if not bare or max(bare) >= min(blinds.big, _DEEPEST_BARE) or blinds.big <= 1:
        return Understood(chips)
    if len(bare) == len(typed):
        raise UserError(
            f"Every stack is less than the big blind at {blinds.text}. "
            "If they are in big blinds, write them like `12bb 8bb`."
        )
    note = "Some stacks are marked bb and the rest are too small to be chips, so all are read as big blinds."
    return Understood(tuple(stack * blinds.big for stack, _ in typed), (note,))
