"""How many rounds your stack lasts, its zone, and what that calls for."""

from core.calculators.options import BLINDS_HELP, BaseOptions, calculate_from, option


class Options(BaseOptions):
    stack: str = option("Your chips or big blinds, like 8500 or 12bb")
    blinds: str = option(BLINDS_HELP)
    players: int = option("Players at your table", default=9)


calculate = calculate_from(Options)
