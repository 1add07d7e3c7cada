"""A hand from its hero's side: each decision with its price and outs, and a grade where one is honest."""

from dataclasses import dataclass

from core.histories.hand import Hand
from core.poker.draws import Draws, read_draws
from core.poker.hand_state import Action
from core.poker.mratio import m_ratio
from core.poker.street import Street
from core.review.all_ins import AllIn, all_in_ev, find_all_ins
from core.review.field import Field
from core.review.short_stack import Verdict, find_spot, grade_spot
from core.review.table import Moment, positions_of


@dataclass(frozen=True)
class Decision:
    step: int
    """Its index in the hand's actions."""
    action: Action
    pot: float
    """With every bet so far, the one being faced included."""
    required_equity: float | None
    """What a call needs if no more money goes in. None with nothing to call."""
    depth: float
    """The effective stack at the start of the hand, in big blinds."""
    draws: Draws | None
    verdict: Verdict | None
    not_graded: str | None
    """The reason, as a clause, if there is no verdict."""


@dataclass(frozen=True)
class HandReview:
    hand: Hand
    decisions: tuple[Decision, ...] = ()
    all_ins: tuple[AllIn, ...] = ()
    position: str | None = None
    """This and the rest are None if the hand has no hero."""
    m: float | None = None
    net: float | None = None
    all_in_ev: float | None = None
    """What `net` would be on average, if hero was in an all-in with cards to come."""

    @property
    def graded(self) -> tuple[Decision, Verdict] | None:
        """A shove, a call of one or a fold ends the hero's choices, so a hand has one at most."""
        return next(((each, each.verdict) for each in self.decisions if each.verdict), None)


def review_hand(hand: Hand, field: Field) -> HandReview:
    if hand.hero is None:
        return HandReview(hand, all_ins=find_all_ins(hand))
    hero = hand.players[hand.hero]
    return HandReview(
        hand,
        decisions=tuple(_decision(moment, field) for moment in hero_moments(hand)),
        all_ins=find_all_ins(hand),
        position=positions_of(hand)[hand.hero],
        m=m_ratio(hero.stack, hand.blinds, len(hand.players)),
        net=hero.net,
        all_in_ev=all_in_ev(hand, hand.hero),
    )


def hero_moments(hand: Hand) -> list[Moment]:
    return [Moment(hand, step) for step, action in enumerate(hand.actions) if action.player == hand.hero]


def _decision(moment: Moment, field: Field) -> Decision:
    hand, action = moment.hand, moment.action
    spot = find_spot(moment, field)
    after_flop = action.street is not Street.PREFLOP and hand.hero_cards
    final_pot = moment.state.pot_after_call(moment.actor, action.to_call)
    return Decision(
        step=moment.step,
        action=action,
        pot=moment.pot,
        required_equity=action.to_call / final_pot if action.to_call else None,
        depth=moment.effective_stack() / hand.heading.big_blind,
        draws=read_draws(hand.hero_cards, hand.board(action.street)) if after_flop else None,
        verdict=None if isinstance(spot, str) else grade_spot(spot, hand.hero_cards),
        not_graded=spot if isinstance(spot, str) else None,
    )
