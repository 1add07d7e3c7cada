"""Which solved spots a deal may draw on.

An answer shows how a whole range plays a decision, so a drill could give a live daily away even with other
cards. Dailies therefore have tables and flops of their own, which nothing else deals.
"""

from dataclasses import dataclass
from enum import StrEnum

from core.poker.table import Table

DAILY_DEPTHS = frozenset({11, 14, 18, 22, 28, 35, 45, 75, 90})
"""Before the flop, a table is for dailies if its largest stack is one of these, in big blinds."""
DAILY_FLOPS = 3
"""One solved flop in this many is for dailies, with the turns and rivers that follow from it."""


class Format(StrEnum):
    CASH = "cash"
    TOURNAMENT = "tournament"


def format_of(table: Table) -> Format:
    has_antes = table.blinds.total_antes(table.seats) > 0
    return Format.TOURNAMENT if has_antes or table.payouts or any(table.bounties) else Format.CASH


def is_daily_table(table: Table) -> bool:
    return round(max(table.stacks) / table.blinds.big) in DAILY_DEPTHS


def is_daily_flop(seed: int) -> bool:
    return seed % DAILY_FLOPS == 0


@dataclass(frozen=True)
class Supply:
    format: Format | None = None
    """None for either."""
    for_daily: bool = False

    def allows(self, table: Table) -> bool:
        """Whether a decision before the flop may be dealt at this table."""
        return self.format in (None, format_of(table)) and is_daily_table(table) == self.for_daily

    def allows_flop(self, seed: int, format: Format) -> bool:
        return self.format in (None, format) and is_daily_flop(seed) == self.for_daily


PRACTICE = Supply()
