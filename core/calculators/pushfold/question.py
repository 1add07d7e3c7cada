"""A solved hand as a question for the daily."""

from core.calculators.pushfold import Options
from core.calculators.pushfold.compute import solved_view
from core.drills.all_in.spot import AllInSpot
from core.drills.grading import CLEAR_LOSS
from core.drills.scenario import Level, Scenario
from core.errors import UserError
from core.parsing.starting_hand import read_starting_hand

_PLAIN_LOSS = 0.35
"""A question whose wrong answer loses more big blinds than this is for beginners."""


def question(options: Options) -> Scenario:
    view = solved_view(options)
    if view.game.bounties:
        raise UserError("A shove-or-fold daily cannot show bounties. Leave out `bounties` to queue it.")
    if not view.game.has_choice(view.node):
        raise UserError("That seat has no decision to make there. Pick a `seat` that can still fold.")
    spot = AllInSpot(view.solution, view.node, read_starting_hand(options.hand or ""))
    loss = max(option.loss or 0 for option in spot.options)
    if loss > _PLAIN_LOSS:
        return spot.scenario(Level.BEGINNER)
    return spot.scenario(Level.INTERMEDIATE if loss > CLEAR_LOSS else Level.ADVANCED)
