"""A played shove, call or fold beside the solver's answer."""

from dataclasses import dataclass

from core.drills.all_in.spot import AllInSpot
from core.drills.grading import CLEAR_LOSS
from core.drills.scenario import Grade, Level, Option, Scenario
from core.poker.cards import Card
from core.poker.pushfold.solver import solve
from core.review.short_stack import ShortStackSpot


@dataclass(frozen=True)
class Verdict:
    chosen: Option
    best: Option
    lost: float
    """In big blinds. An ICM loss is turned into chips at what a chip is worth to the hero."""
    by_icm: bool
    pricing_note: str
    reasons: tuple[str, ...]
    """Markdown, the most telling first."""
    scenario: Scenario | None
    """The spot as a question, with no names, no result and no id. None for a toss-up, which has no error."""


def grade_spot(played: ShortStackSpot, cards: tuple[Card, ...]) -> Verdict:
    spot = AllInSpot(solve(played.game), played.node, cards)
    fold, all_in = spot.options
    chosen, other = (all_in, fold) if played.went_all_in else (fold, all_in)
    is_clear = max(fold.loss or 0, all_in.loss or 0) > CLEAR_LOSS
    # For chips, the tournament's stage is unknown rather than early.
    unknown = () if played.game.payouts else (spot.reasons.stage(), spot.reasons.pressure())
    return Verdict(
        chosen=chosen,
        best=chosen if chosen.grade is Grade.BEST else other,
        lost=0.0 if chosen.grade is Grade.BEST else abs(spot.decision.gain),
        by_icm=bool(played.game.payouts),
        pricing_note=played.pricing_note,
        reasons=(all_in.explanation, *(line for line in spot.working() if line not in unknown)),
        scenario=None
        if spot.is_toss_up
        else spot.scenario(Level.INTERMEDIATE if is_clear else Level.ADVANCED),
    )
