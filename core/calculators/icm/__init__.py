"""What each stack is worth in prizes, with bubble factors and a fair deal."""

from core.calculators.options import BaseOptions, calculate_from, option
from core.poker.payouts import PRESETS


class Options(BaseOptions):
    payouts: str = option("The prizes, like 50/30/20, or a preset", suggestions=PRESETS, multiline=True)
    stacks: str | None = option("Like 5000 3000 2000, or Ann 245k, Bob 90k", default=None, multiline=True)
    file: bytes | None = option("A CSV or text file of stacks, for a big field", default=None)
    hero: str | None = option("Your name, or your position in the list from 1", default=None)


calculate = calculate_from(Options)
