"""The losses, in big blinds, that the solver's own error could explain. See docs/maths/preflop.md."""

GRADING_MARGIN = 0.25
"""With a flop still possible, or against two or more."""
ALL_IN_MARGIN = 0.1
"""Against one player or none, where every ending is a fold or a showdown."""
CROWDED_MONEY_MARGIN = 0.5
"""Against two or more, with prizes or bounties."""
RARE_LINE_MARGIN = 1.0
"""Against an assumed range."""
