"""Your made hand, your draws and each out."""

from core.calculators.options import BaseOptions, calculate_from, option


class Options(BaseOptions):
    hand: str = option("Your two cards, like 8d7d")
    board: str = option("The flop or turn, like 9d6d2c")
    against: str | None = option("A hand or range, to see which outs are dirty", default=None)


calculate = calculate_from(Options)
