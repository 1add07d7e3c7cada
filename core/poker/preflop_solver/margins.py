"""The solver's accuracy, and the losses that its error could explain. See docs/maths/preflop.md."""

ACCURATE = 0.005
QUICK = 0.02
"""The most that a seat may be able to gain in a hand. This and the margins are in big blinds."""

GRADING_MARGIN = 0.25
"""With a flop still possible, or against two or more."""
ALL_IN_MARGIN = 0.1
"""Against one player or none, where every ending is a fold or a showdown."""
CROWDED_MONEY_MARGIN = 0.5
"""Against two or more, with prizes or bounties."""
RARE_LINE_MARGIN = 1.0
"""Against an assumed range."""
UNSETTLED_MARGIN = 20
"""Times the exploitability, after a solve that stopped short of `QUICK`."""
