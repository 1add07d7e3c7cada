"""Solve who shoves and who calls, in chips, by ICM or for bounties."""

from core.calculators.options import BLINDS_HELP, BaseOptions, calculate_from, option
from core.calculators.table_options import (
    average_option,
    bounties_option,
    knockout_option,
    left_option,
    others_option,
    payouts_option,
)

DEFAULT_BLINDS = "0.5/1"


class Options(BaseOptions):
    stacks: str = option("From first to act to the big blind, before posting")
    blinds: str | None = option(BLINDS_HELP, default=DEFAULT_BLINDS)
    payouts: str | None = payouts_option()
    others: str | None = others_option()
    hand: str | None = option("A hand to price, like AsKd, K9s or 77", default=None)
    seat: str | None = option("The seat to show, like BTN, a name or 3", default=None)
    against: str | None = option("Who is all-in already, to show calls, like CO or CO, SB", default=None)
    lock: str | None = option("Fix opponents' ranges, like BB calls 15%; CO shoves Ax", default=None)
    bounties: str | None = bounties_option()
    knockout: str | None = knockout_option()
    left: str | None = left_option()
    average: str | None = average_option()


calculate = calculate_from(Options)
