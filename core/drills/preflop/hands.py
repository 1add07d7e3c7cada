"""Which hands make a fair question at a solved spot, and which of them suit a level."""

from functools import cache

import numpy as np

from core.drills.building_blocks import share_above
from core.drills.grading import CLEAR_LOSS, GOOD_LOSS
from core.drills.preflop.spot import Facing, SolvedSpot
from core.drills.preflop.stored_decision import unpack_values, unpack_weights
from core.drills.scenario import Level
from core.poker.cards import CLASS_SIZES
from core.poker.preflop import Floats

DOUBT = 0.08
"""In big blinds. No option's loss is this near to the line between right and wrong."""
_DOUBT_IN_VALUE, _DOUBT_IN_RISK = 0.1, 0.01
_LEAST_REACH = 0.5
_STRAY_FREQUENCY = 0.02
# What the least wrong option should lose, as a share of the pot.
_AIMS = {Level.BEGINNER: 0.3, Level.INTERMEDIATE: 0.18, Level.ADVANCED: 0.08}
# A hand this share of the range away from the edge between playing and folding is dealt 1/e as often.
_EDGE_WIDTHS = {Level.BEGINNER: 0.3, Level.INTERMEDIATE: 0.18, Level.ADVANCED: 0.13}
_HOW_TO_PLAY = 0.25
_LARGEST_TIED_BET = 12
_SEVERAL_RIGHT = 0.3
_SURPRISING = 4


@cache
def hand_odds(spot: SolvedSpot, level: Level) -> Floats:
    """[offered choice, class]: how readily each hand is dealt, in the row of its main action.

    The rule of thumb is to play the top of one fixed ranking of hands. Beginners get hands for which it
    holds. Advanced players get more of those for which it fails, or that the spot's baseline plays otherwise.
    """
    packed, offered = spot.packed, spot.packed.offered
    reach, strategy = unpack_weights(packed.reach).ravel(), unpack_weights(packed.strategy)
    all_evs = unpack_values(packed.ev)
    losses, main = (all_evs.max(axis=0) - all_evs)[offered], strategy[offered].argmax(axis=0)

    least_error = max(packed.margin, (CLEAR_LOSS if level is Level.BEGINNER else GOOD_LOSS) * spot.pot)
    # [offered choice, class]: the more is at risk, the further a more accurate solve can move an EV.
    risks = np.minimum([packed.choices[index].to or 0 for index in offered], spot.depth)
    doubts = DOUBT + _DOUBT_IN_RISK * np.maximum(risks[:, None], risks[main])
    right, wrong = losses <= packed.margin / 2, losses > least_error + doubts
    # Between two ways to play a big hand, the solver's error grows with the hand's value.
    wrong[1:] &= losses[1:] > least_error + DOUBT + _DOUBT_IN_VALUE * all_evs.max(axis=0)
    played = (strategy[offered] * right).sum(axis=0)
    is_fair = (right | wrong).all(axis=0) & (played >= 1 - _STRAY_FREQUENCY) & (reach >= _LEAST_REACH)
    is_fair[list(spot.unsettled)] = False

    wrong_losses = np.where(wrong, losses, np.inf)
    least_wrong, aim = wrong_losses.min(axis=0), max(least_error + DOUBT, _AIMS[level] * spot.pot)
    odds = is_fair * np.minimum(least_wrong / aim, aim / least_wrong) ** 2
    combos = reach * CLASS_SIZES
    past_the_edge = share_above(combos) - (1 - strategy[0] @ combos / combos.sum())
    is_about_folding = (main == 0) | (wrong_losses.argmin(axis=0) == 0)
    odds *= np.where(is_about_folding, np.exp(-((past_the_edge / _EDGE_WIDTHS[level]) ** 2)), _HOW_TO_PLAY)
    surprising = (past_the_edge > 0) != (main == 0)
    several_right = right.sum(axis=0) > 1
    odds[several_right] *= _SEVERAL_RIGHT
    # If folding and playing are both right, nothing much is being asked.
    odds[several_right & right[0]] = 0
    if spot.facing is not Facing.NOBODY:
        # Against a raise, a tie with a large bet may not last in a more accurate solve.
        odds[several_right & (right & (risks[:, None] > _LARGEST_TIED_BET)).any(axis=0)] = 0
    if level is Level.BEGINNER:
        odds[surprising | several_right] = 0
    elif level is Level.ADVANCED:
        odds[surprising] *= _SURPRISING
    if spot.baseline and level is not Level.BEGINNER:
        odds[unpack_weights(spot.baseline).argmax(axis=0) != strategy.argmax(axis=0)] *= _SURPRISING
    by_action: Floats = odds * (np.arange(len(offered))[:, None] == main)
    return by_action
