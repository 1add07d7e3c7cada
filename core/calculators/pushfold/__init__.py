"""Solve who shoves and who calls, in chips or by ICM."""

from core.calculators.options import BLINDS_HELP, BaseOptions, calculate_from, option
from core.poker.payouts import PRESETS

DEFAULT_BLINDS = "0.5/1"


class Options(BaseOptions):
    stacks: str = option("From first to act to the big blind, before posting")
    blinds: str | None = option(BLINDS_HELP, default=DEFAULT_BLINDS)
    payouts: str | None = option(
        "The prizes, like 50/30/20, or a preset, to solve by ICM", default=None, suggestions=PRESETS
    )
    others: str | None = option("The stacks at other tables, 200 at most", default=None)
    hand: str | None = option("A hand to price, like AsKd, K9s or 77", default=None)
    seat: str | None = option("The seat to show, like BTN, a name or 3", default=None)
    against: str | None = option("Who is all-in already, to show calls, like CO or CO, SB", default=None)
    lock: str | None = option("Fix opponents' ranges, like BB calls 15%; CO shoves Ax", default=None)


calculate = calculate_from(Options)
