"""The solvers' verdict on each of hero's decisions in a played hand, or the reason that there is none."""

from dataclasses import dataclass, replace

from core.drills.scenario import Option, Scenario
from core.drills.solved_decision import graded_options, scenario_of
from core.histories.hand import Hand
from core.poker.hand_state import HandState
from core.poker.street import Street
from core.pricing.priced import QUICK, Confidence, Priced, Unpriced
from core.pricing.situation import Situation, situation_of
from core.pricing.solved_hand import SolvedHand, why_unpriced
from core.review.field import Field, Stakes
from core.review.leaks import Habit, habit_of

AWAY = "the site acted for you, as you were away or out of time"
GUESSED_RANGE = "it may be an error, but the solver can only guess the ranges after that line"
_OVERTURNED = "it is an error only at some of the plausible {}"


@dataclass(frozen=True)
class Verdict:
    options: tuple[Option, ...]
    chosen: Option
    best: Option
    """The chosen option, unless that is an error."""
    lost: float
    """In big blinds. An ICM loss is turned into chips at what a chip is worth to the hero."""
    margin: float
    confidence: Confidence
    caveat: str
    by_icm: bool
    pricing_notes: tuple[str, ...]
    situation: Situation
    habit: Habit
    scenario: Scenario | None
    """An explained spot as a question, with no names, no result and no id. None for a toss-up."""

    @property
    def is_error(self) -> bool:
        return not self.chosen.grade.is_right


Verdicts = dict[int, Verdict | str]
"""By the index in the hand's actions. A reason for no grade is a clause."""


def hero_steps(hand: Hand) -> list[int]:
    return [step for step, action in enumerate(hand.actions) if action.player == hand.hero]


def ruled_out(hand: Hand, step: int) -> str | None:
    """Why a decision cannot be graded, as far as can be told with nothing solved."""
    if step in hand.forced:
        return AWAY
    if not hand.heading.no_limit or hand.heading.cap:
        return "the betting is limited or capped"
    if not hand.players[hand.actions[step].player].cards:
        return "the file does not show your cards"
    unpriced = why_unpriced(hand.state_before(step))
    return unpriced and unpriced.reason


def judge_hand(hand: Hand, field: Field, explain_all: bool = False) -> Verdicts:
    """Errors are explained, and with `explain_all` the rest too."""
    reasons = {step: ruled_out(hand, step) for step in hero_steps(hand)}
    open_steps = [step for step, reason in reasons.items() if reason is None]
    if not open_steps:
        return {step: reason for step, reason in reasons.items() if reason}
    judge = _Judge(hand, field, open_steps[-1], explain_all)
    return {step: reason or judge.verdict(step) for step, reason in reasons.items()}


class _Judge:
    def __init__(self, hand: Hand, field: Field, last_step: int, explain_all: bool) -> None:
        self._hand, self._explain_all = hand, explain_all
        self._pricing = field.pricing(hand)
        self._start = hand.state_before(0)
        last = hand.actions[last_step]
        self._hero = hand.order.index(last.player)
        self._line = hand.state_before(last_step).record(self._hero, last.move, last.paid)
        self._assumed = self._solved(self._pricing.stakes)
        self._plausible = list(map(self._solved, self._pricing.plausible))

    def _solved(self, stakes: Stakes) -> SolvedHand:
        line, start = (state._replace(table=stakes.table) for state in (self._line, self._start))
        cards = self._hand.players[self._hand.order[self._hero]].cards
        return SolvedHand(line, {self._hero: cards}, QUICK, stakes.rake, start)

    def verdict(self, step: int) -> Verdict | str:
        solved = self._assumed
        priced = solved.price(step, explain=False)
        if isinstance(priced, Unpriced):
            return priced.reason
        caveat = None
        if _is_error(priced):
            if priced.confidence is Confidence.LOW:
                return GUESSED_RANGE
            solved, priced = self._kindest(step, priced)
            if not _is_error(priced):
                caveat = _OVERTURNED.format("rakes" if self._pricing.stakes.rake.share else "bounties")
        if self._explain_all or _is_error(priced):
            explained = solved.price(step)
            priced = explained if isinstance(explained, Priced) else priced
        if caveat:
            priced = replace(priced, confidence=Confidence.LOW, caveat=caveat)
        elif self._plausible and priced.confidence is Confidence.HIGH:
            what = "rake" if self._pricing.stakes.rake.share else "worth of the bounties"
            priced = replace(priced, confidence=Confidence.MEDIUM, caveat=f"the {what} is an estimate")
        return self._verdict(priced)

    def _kindest(self, step: int, assumed: Priced) -> tuple[SolvedHand, Priced]:
        """Of the plausible stakes, those at which the play loses least."""
        kindest = self._assumed, assumed
        is_preflop = self._hand.actions[step].street is Street.PREFLOP
        # After the flop, rake has changed the ranges only a little, and the margin covers that.
        for solved in self._plausible if is_preflop or not self._pricing.stakes.rake.share else ():
            priced = solved.price(step, explain=False)
            if isinstance(priced, Unpriced):
                continue
            if not _is_error(priced):
                return solved, priced
            if priced.confidence is not Confidence.LOW and _lost(priced) < _lost(kindest[1]):
                kindest = solved, priced
        return kindest

    def _verdict(self, priced: Priced) -> Verdict:
        assert priced.played is not None
        options, lost = graded_options(priced), priced.loss(priced.played)
        chosen, best = options[priced.played], options[priced.main if lost else priced.played]
        # A question shows neither a straddle nor extra money.
        is_askable = priced.arguments and self._start == HandState.start(self._start.table)
        scenario = scenario_of(priced) if is_askable else None
        return Verdict(
            options,
            chosen,
            best,
            lost,
            margin=priced.margin_bb,
            confidence=priced.confidence,
            caveat=priced.caveat,
            by_icm=bool(priced.state.table.payouts),
            pricing_notes=self._pricing.notes,
            situation=situation_of(priced.state),
            habit=habit_of(priced),
            scenario=None if scenario is None or scenario.is_toss_up else scenario,
        )


def _lost(priced: Priced) -> float:
    return 0 if priced.played is None else priced.loss(priced.played)


def _is_error(priced: Priced) -> bool:
    return priced.played is not None and not graded_options(priced)[priced.played].grade.is_right
