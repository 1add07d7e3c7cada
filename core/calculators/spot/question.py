"""A typed hand as a question for a poll."""

from core.calculators.spot import Options
from core.calculators.spot.compute import price_or_refuse
from core.drills.scenario import Scenario
from core.drills.solved_decision import scenario_of
from core.parsing.typed_hand.reading import read_typed_hand


def question(options: Options) -> Scenario:
    """It holds none of the member's own words, and may be a toss-up."""
    hand = read_typed_hand(options.hand, options.payouts)
    return scenario_of(price_or_refuse(hand.state, hand.cards))
