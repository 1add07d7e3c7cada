"""What a record of bets can and cannot say about how often someone bluffs."""

from core.calculators.options import BaseOptions, calculate_from, option


class Options(BaseOptions):
    bluffs: int = option("Bets known to be bluffs")
    value: int = option("Bets known to be for value", counts="value bets")
    unknown: int = option("Bets that you could not label", counts="unknown bets")
    complete: bool = option("Whether every comparable bet was counted", default=True)
    as_bluffs: int = option(
        "Unknowns to suppose were bluffs", default=0, counts="unknowns taken as bluffs", slash=False
    )
    as_value: int = option(
        "Unknowns to suppose were value", default=0, counts="unknowns taken as value", slash=False
    )


calculate = calculate_from(Options)
