"""Ask about a hand typed in a line, and see what each option is worth."""

from core.calculators.options import BaseOptions, calculate_from, option
from core.calculators.table_options import payouts_option


class Options(BaseOptions):
    hand: str = option("The hand up to your decision, like BTN 20bb AQo, CO opens 2.2", multiline=True)
    payouts: str | None = payouts_option()
    details: bool | None = option("Show the working and each option's reason", default=None, slash=False)


calculate = calculate_from(Options)
