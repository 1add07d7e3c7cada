"""Each hand's or range's share of the pot at showdown."""

from core.calculators.options import BaseOptions, calculate_from, option


class Options(BaseOptions):
    hands: str = option("Two to ten hands or ranges, like AsKs vs QQ+,AK")
    board: str | None = option("Three to five cards, like Js7s2d", default=None)
    dead: str | None = option("Cards known to be out of play", default=None)
    game: str = option("The game", default="holdem", choices=("holdem", "omaha", "omaha8"))


calculate = calculate_from(Options)
