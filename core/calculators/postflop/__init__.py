"""Solve a heads-up flop, turn or river, and say why each hand plays as it does."""

from core.calculators.options import BaseOptions, calculate_from, option
from core.calculators.table_options import (
    average_option,
    bounties_option,
    knockout_option,
    left_option,
    others_option,
    payouts_option,
)


class Options(BaseOptions):
    board: str = option("Three to five cards, like Ks 8d 3c or K83r")
    oop: str = option("The range of the player who acts first, like 22-99, A2s+, KTo+")
    ip: str = option("The range of the player in position")
    pot: str = option("The pot at the start of the street, like 1000 or 5.5bb")
    stack: str = option("The effective stack behind")
    bets: str | None = option("Bet sizes as shares of the pot, like 33% 75%", default=None)
    raises: str | None = option("Raise sizes as multiples of the bet, like 2.5x", default=None)
    action: str | None = option("What has happened, like check, bet 33%, call, Qd", default=None)
    hand: str | None = option("A hand to price and explain, like AsKd or AQo", default=None)
    seat: str | None = option(
        "Who holds the hand, if not the player to act", default=None, choices=("OOP", "IP")
    )
    lock: str | None = option(
        "A habit to exploit, like villain never bluffs, or IP folds 60% to a bet", default=None
    )
    payouts: str | None = payouts_option()
    stacks: str | None = option("With payouts: the chips behind of OOP, IP and then the rest", default=None)
    others: str | None = others_option()
    bounties: str | None = bounties_option()
    knockout: str | None = knockout_option()
    left: str | None = left_option()
    average: str | None = average_option()
    blinds: str | None = option("Needed only to mix chips and big blinds, like 200/400", default=None)
    accuracy: str | None = option(
        "How near the equilibrium to get: 0.5% of the pot if left out", default=None
    )
    exact: bool = option(
        "Solve a flop to the river, and lift the time limit on any street", default=False, slash=False
    )
    details: bool | None = option("Show the working, the sizes and the accuracy", default=None, slash=False)


calculate = calculate_from(Options)
