"""Who wins, with which five cards, and why."""

from core.calculators.options import BaseOptions, calculate_from, option


class Options(BaseOptions):
    hands: str = option("The hands, like AsKs vs QhQd")
    board: str | None = option("The five shared cards, if the game has them", default=None)
    game: str = option("The game", default="holdem", choices=("holdem", "omaha", "omaha8", "stud", "draw"))
    bets: str | None = option("What each player put in, like 500 1200, for side pots", default=None)


calculate = calculate_from(Options)
