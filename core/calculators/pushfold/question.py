"""A solved hand as a question for the daily."""

from core.calculators.pushfold import Options
from core.calculators.pushfold.compute import solved_view
from core.drills.all_in.spot import AllInSpot
from core.drills.grading import CLEAR_LOSS
from core.drills.scenario import Level, Scenario
from core.errors import UserError
from core.parsing.cards import looks_like_cards, parse_hand
from core.poker.cards import COMBO_CLASS, COMBOS, Card

_PLAIN_LOSS = 0.35
"""A question whose wrong answer loses more big blinds than this is for beginners."""


def question(options: Options) -> Scenario:
    view = solved_view(options)
    if view.game.bounties:
        raise UserError("A shove-or-fold daily cannot show bounties. Leave out `bounties` to queue it.")
    if not view.game.has_choice(view.node):
        raise UserError("That seat has no decision to make there. Pick a `seat` that can still fold.")
    spot = AllInSpot(view.solution, view.node, _cards(options.hand or "", view.hand))
    loss = max(option.loss or 0 for option in spot.options)
    if loss > _PLAIN_LOSS:
        return spot.scenario(Level.BEGINNER)
    return spot.scenario(Level.INTERMEDIATE if loss > CLEAR_LOSS else Level.ADVANCED)


def _cards(hand: str, hand_class: int | None) -> tuple[Card, ...]:
    """Before the flop, any suits do for a hand such as K9s."""
    if looks_like_cards(hand):
        return tuple(parse_hand(hand))
    return tuple(sorted(COMBOS[hand_class == COMBO_CLASS][-1].tolist(), reverse=True))
