"""What each stack is worth in prizes, with bubble factors and a fair deal."""

from core.calculators.options import BaseOptions, calculate_from, option
from core.calculators.table_options import average_option, bounties_option, knockout_option, left_option
from core.poker.payouts import SUGGESTED_PAYOUTS


class Options(BaseOptions):
    payouts: str = option(
        "The prizes, like 50/30/20, mtt-200 or 10 seats", suggestions=SUGGESTED_PAYOUTS, multiline=True
    )
    stacks: str | None = option("Like 5000 3000 2000, or Ann 245k, Bob 90k", default=None, multiline=True)
    file: bytes | None = option("A CSV or text file of stacks, for a big field", default=None)
    hero: str | None = option("Your name, or your position in the list from 1", default=None)
    bounties: str | None = bounties_option()
    knockout: str | None = knockout_option()
    left: str | None = left_option()
    average: str | None = average_option()
    deal: bool = option("Show the deal first, to the cent", default=False)
    blinds: str | None = option("Like 200/400, to show bounties in big blinds", default=None)


calculate = calculate_from(Options)
