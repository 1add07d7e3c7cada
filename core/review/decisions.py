"""A hand from its hero's side: each decision with its price and outs, and a grade where one is honest."""

from dataclasses import dataclass, replace

from core.histories.hand import Hand
from core.poker.draws import Draws, read_draws
from core.poker.hand_state import Action
from core.poker.mratio import m_ratio
from core.poker.street import Street
from core.review.all_ins import AllIn, all_in_ev, find_all_ins
from core.review.field import Field
from core.review.table import Moment, positions_of
from core.review.verdicts import Verdict, Verdicts, hero_steps, judge_hand

NOT_REACHED = "the review stopped before it"


@dataclass(frozen=True)
class Decision:
    step: int
    """Its index in the hand's actions."""
    action: Action
    pot: float
    """With every bet so far, the one being faced included."""
    required_equity: float | None
    """What a call needs if no more money goes in. None with nothing to call."""
    draws: Draws | None
    verdict: Verdict | None = None
    not_graded: str | None = NOT_REACHED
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
    def graded(self) -> list[tuple[Decision, Verdict]]:
        """The costliest first, and then the latest."""
        graded = [(each, each.verdict) for each in self.decisions if each.verdict]
        return sorted(graded, key=lambda pair: (-pair[1].lost, -pair[0].step))

    def with_verdicts(self, verdicts: Verdicts) -> "HandReview":
        def judged(decision: Decision) -> Decision:
            verdict = verdicts.get(decision.step, NOT_REACHED)
            if isinstance(verdict, str):
                return replace(decision, not_graded=verdict)
            return replace(decision, verdict=verdict, not_graded=None)

        return replace(self, decisions=tuple(map(judged, self.decisions)))


def review_hand(hand: Hand, field: Field) -> HandReview:
    """One hand in full. A file's hands are described and judged apart, so as to judge the biggest first."""
    return describe_hand(hand).with_verdicts(judge_hand(hand, field, explain_all=True))


def describe_hand(hand: Hand) -> HandReview:
    """Everything that needs no solver."""
    if hand.hero is None:
        return HandReview(hand, all_ins=find_all_ins(hand))
    hero = hand.players[hand.hero]
    return HandReview(
        hand,
        decisions=tuple(_decision(Moment(hand, step)) for step in hero_steps(hand)),
        all_ins=find_all_ins(hand),
        position=positions_of(hand)[hand.hero],
        m=m_ratio(hero.stack, hand.blinds, len(hand.players)),
        net=hero.net,
        all_in_ev=all_in_ev(hand, hand.hero),
    )


def _decision(moment: Moment) -> Decision:
    hand, action = moment.hand, moment.action
    after_flop = action.street is not Street.PREFLOP and hand.hero_cards
    final_pot = moment.state.pot_after_call(moment.actor, action.to_call)
    return Decision(
        step=moment.step,
        action=action,
        pot=moment.pot,
        required_equity=action.to_call / final_pot if action.to_call else None,
        draws=read_draws(hand.hero_cards, hand.board(action.street)) if after_flop else None,
    )
