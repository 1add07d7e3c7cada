"""Draw a range as a grid, and count its combos."""

from core.calculators.options import BaseOptions, calculate_from, option


class Options(BaseOptions):
    hands: str = option("A range, like 22+, A2s+, KTo+ or 15%")


calculate = calculate_from(Options)
