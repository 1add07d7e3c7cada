"""The equity that a call needs, and whether your hand or draw has it."""

from core.calculators.options import BaseOptions, calculate_from, option


class Options(BaseOptions):
    pot: str = option("The pot before the bet")
    bet: str = option("The bet that you face, like 80, 75% or half pot")
    outs: int | None = option("How many cards make your hand", default=None)
    street: str | None = option("When the bet is made", default=None, choices=("flop", "turn"))
    stack: str | None = option("The effective stack before you call", default=None)
    hand: str | None = option("Your two cards, like 8d7d, instead of outs", default=None)
    board: str | None = option("The board, like 9d6d2c, with hand", default=None)
    against: str | None = option(
        "The bettor's hand or range, like QQ+, AK, for a verdict on your hand", default=None
    )


calculate = calculate_from(Options)
