"""Solve opens, calls, 3-bets and shoves, in chips, by ICM or for bounties."""

from core.calculators.options import BLINDS_HELP, BaseOptions, calculate_from, option
from core.calculators.table_options import (
    average_option,
    bounties_option,
    knockout_option,
    left_option,
    others_option,
    payouts_option,
)


class Options(BaseOptions):
    stacks: str = option("From first to act to the big blind, before posting, like 25x8 or 18 40 25")
    blinds: str | None = option(BLINDS_HELP, default="0.5/1")
    action: str | None = option("What has happened, like CO raises 2.2, BTN calls", default=None)
    seat: str | None = option("The seat to show, if not the next to act. Those between fold", default=None)
    hand: str | None = option("A hand to price and explain, like AsKd, K5o or 77", default=None)
    lock: str | None = option("Fix opponents' ranges, like CO opens 30%; BB 3-bets 5%", default=None)
    payouts: str | None = payouts_option()
    others: str | None = others_option()
    bounties: str | None = bounties_option()
    knockout: str | None = knockout_option()
    left: str | None = left_option()
    average: str | None = average_option()
    rake: str | None = option("For a cash game, like 5% cap 0.6bb", default=None)
    board: str | None = option("The flop to go on to in /postflop, like K83r", default=None, slash=False)
    details: bool | None = option("Show the working, the table and the accuracy", default=None, slash=False)


calculate = calculate_from(Options)
