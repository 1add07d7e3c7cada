"""Reads the hand in the quick lane, and prices it in the heavy one."""

from dataclasses import replace
from functools import partial

from core.calculators.spot import Options
from core.calculators.spot.report import spot_report
from core.calculators.stages import Progress, Stages, run_stages
from core.drills.solved_decision import streets_in_words
from core.errors import UserError
from core.messages.report import Report
from core.parsing.typed_hand.reading import read_typed_hand
from core.poker.cards import Card
from core.poker.hand_state import HandState
from core.pricing.priced import Priced, Unpriced
from core.pricing.solved_hand import price, why_unpriced
from core.text import one_line


def compute(options: Options) -> Report:
    """For a terminal or a program, which have room for the details. The bot runs `stages` itself."""
    return run_stages(stages(replace(options, details=options.details is not False)))


def stages(options: Options) -> Stages:
    hand = read_typed_hand(options.hand, options.payouts)
    if unpriced := why_unpriced(hand.state):
        raise _refusal(hand.state, unpriced)
    priced: Priced = yield partial(price_or_refuse, hand.state, hand.cards)
    return spot_report(priced, hand.assumed, bool(options.details))


def price_or_refuse(state: HandState, cards: tuple[Card, ...], *, progress: Progress | None = None) -> Priced:
    priced = price(state, cards)
    if isinstance(priced, Unpriced):
        raise _refusal(state, priced)
    return priced


def _refusal(state: HandState, unpriced: Unpriced) -> UserError:
    return UserError(
        f"I can't price that decision: {unpriced.reason}. Ask about an earlier one, or try `/equity` with "
        f"ranges of your own.\nI read it as: {one_line(' '.join(streets_in_words(state)), 700)}"
    )
