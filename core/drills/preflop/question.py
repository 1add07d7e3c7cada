"""A hand at a solved spot as a graded question."""

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, cast

from core.drills.grading import Action, grade_actions
from core.drills.preflop import setting
from core.drills.preflop.mistakes import Mistake, mistake_of
from core.drills.preflop.spot import SolvedSpot
from core.drills.preflop.stored_decision import StoredDecision, unpack_weights
from core.drills.scenario import Level, Option, Question
from core.explain.preflop.facts import HandFacts, share_of_hands
from core.explain.preflop.raising import who_folds
from core.explain.preflop.reasons import deciding_reason
from core.explain.preflop.whole_range import range_play, strategy_figure
from core.explain.preflop.words import action_label, bb
from core.explain.preflop.working import working
from core.poker.cards import Card, class_of
from core.poker.preflop_solver.game import Kind
from core.text import percent

if TYPE_CHECKING:
    from core.poker.preflop_solver.solution import Decision

# What an answer on a phone has room for, in characters: a reason, and a line for each option.
_ROOM, _ROOM_AN_OPTION = 335, 43
_NEARLY_ALWAYS = 0.9
# Between the equity that a hand has against an all-in and the equity that it needs.
_LEAST_EDGES = {Level.BEGINNER: 0.03, Level.INTERMEDIATE: 0.015, Level.ADVANCED: 0.01}
_LOOKS_AHEAD = 0.45


class _StoredFacts(HandFacts):
    """A stored decision has all that the explanations read, but for the two look-ups in its solution."""

    def __init__(self, stored: StoredDecision, hand: int) -> None:
        super().__init__(cast("Decision", stored), hand)
        self._stored = stored

    def range_share(self, seat: int) -> float:
        return share_of_hands(self._stored.ranges[seat])

    def folds_to_a_raise(self, action: int) -> bool | None:
        reply = self.response(action).raised.likeliest
        folds = None if reply is None else self._stored.folds_to(action, reply.seat, reply.choice)
        return None if folds is None else bool(folds[self.hand])


def ask(
    spot: SolvedSpot,
    cards: Sequence[Card],
    level: Level,
    tags: Mapping[Mistake, str],
    guideline: str,
) -> Question | None:
    """`tags` rename the mistakes for a topic. A `guideline` is shown beside the solver's answer.

    None if the figures in the answer would not bear it out.
    """
    hand = class_of(*cards)
    facts = _StoredFacts(spot.decision.as_offered(), hand)
    if not _figures_agree(facts, level):
        return None
    whole = cast("Decision", spot.decision)
    options = _options(spot, facts, tags)
    aside = _out_of_reach(spot, facts) or _baseline_play(spot, facts) or _runner_up(facts)
    if guideline:
        aside = f"Guideline: {guideline}"
    own_range = "the hands that you opened" if facts.betting.raises > 1 else "all hands"
    lines = (
        *working(facts),
        f"**Your range:** of {own_range}, the solver {range_play(whole)}.",
        _baseline_range(spot, facts),
        f"**Guideline:** {guideline}" * bool(guideline),
    )
    return Question(
        text=setting.question_text(spot, cards, level),
        spot=setting.facts_of(spot, cards),
        options=options,
        assumptions=setting.assumptions(spot, level),
        working=tuple(filter(None, lines)),
        figure=setting.table_figure(spot, cards),
        answer_figure=strategy_figure(whole, hand),
        ranges=setting.stated_ranges(spot),
        reason=_with_aside(deciding_reason(facts), aside, _ROOM - _ROOM_AN_OPTION * len(options)),
        ev_unit="bb",
    )


def _figures_agree(facts: HandFacts, level: Level) -> bool:
    """Equity is quoted against one opponent, so it can mislead where others may come in too."""
    stakes = facts.stakes()
    if facts.call_is_all_in and facts.passive is not None:
        edge = (facts.equity or 0) - (stakes.needed if stakes else facts.price)
        return abs(edge) >= _LEAST_EDGES[level] and (edge > 0) == (facts.main > 0)
    if facts.kinds[facts.main] is Kind.FOLD and facts.state.table.bounties:
        return all((facts.response(each).equity or 0) < _LOOKS_AHEAD for each in facts.raises)
    return True


def _options(spot: SolvedSpot, facts: HandFacts, tags: Mapping[Mistake, str]) -> tuple[Option, ...]:
    choices, margin = facts.decision.choices, facts.decision.margin

    def priced(index: int) -> Action:
        mistake, why = mistake_of(facts.kinds[index], facts.kinds[facts.main]), deciding_reason(facts, index)
        if not facts.is_sound(index) and facts.loss(index) <= margin:
            why += f" The gap is under the solver's margin of {bb(margin)}, so this is no error."
        label = action_label(facts.state, choices[index])
        return Action(label, round(float(facts.evs[index]), 3), why, tags.get(mistake, mistake.value))

    graded = grade_actions([priced(index) for index in range(len(choices))], spot.pot, margin / spot.pot)
    return tuple(
        option.model_copy(update={"action": kind.value, "to": to, "frequency": round(frequency, 2)})
        for option, (kind, to), frequency in zip(graded, choices, facts.frequencies.tolist(), strict=True)
    )


def _with_aside(reason: str, aside: str, room: int) -> str:
    """The reason's later sentences give way to the aside, back to the one that has the hand's equity."""
    sentences = re.split(r"(?<=\.) ", reason)
    deciding = next((index for index, each in enumerate(sentences) if "equity" in each), 0)
    reasons = [" ".join(sentences[:kept]) for kept in range(len(sentences), deciding, -1)]
    with_aside = [f"{each}\n{aside}" for each in reasons if aside]
    return next((each for each in with_aside + reasons if len(each) <= room), reasons[-1])


def _out_of_reach(spot: SolvedSpot, facts: HandFacts) -> str:
    table, raiser = facts.state.table, facts.betting.raiser
    if raiser is None or spot.covers or not table.bounties:
        return ""
    return f"{table.names[raiser]} covers you, so you cannot win that bounty."


def _runner_up(facts: HandFacts) -> str:
    """Against the larger bet, if that is the nearest error for a hand that plays."""
    errors = [each for each in range(len(facts.kinds)) if facts.loss(each) > facts.decision.margin]
    nearest = min(errors, key=facts.loss)
    if not 0 < facts.main < nearest or (response := facts.response(nearest)).equity is None:
        return ""
    bet = "All-in" if facts.kinds[nearest] is Kind.ALL_IN else "A raise"
    return (
        f"{bet} earns less: {who_folds(facts)} {percent(response.all_fold, 0)} of the time, and "
        f"{facts.name} has {percent(response.equity, 0)} against the rest."
    )


def _baseline_name(spot: SolvedSpot) -> str:
    if "lock" in spot.arguments:
        return "Against the equilibrium"
    return "Without the bounties" if "bounties" in spot.arguments else "For chips alone"


def _baseline_play(spot: SolvedSpot, facts: HandFacts) -> str:
    """What the hand would do in the baseline, if that is plainly something else."""
    if not spot.baseline:
        return ""
    frequencies = unpack_weights(spot.baseline)[:, facts.hand]
    usual = int(frequencies.argmax())
    if frequencies[usual] < _NEARLY_ALWAYS or spot.decision.strategy[usual, facts.hand] > 1 - _NEARLY_ALWAYS:
        return ""
    verbs = {
        Kind.RAISE: "raise small",
        Kind.ALL_IN: "go all-in",
        Kind.CALL: "call" if facts.betting.raises else "limp",
    }
    kind = spot.packed.choices[usual].kind
    return f"{_baseline_name(spot)}, {facts.name} would {verbs.get(kind, kind.value)}."


def _baseline_range(spot: SolvedSpot, facts: HandFacts) -> str:
    if not spot.baseline:
        return ""
    folds = percent(float(spot.decision.shares_under(unpack_weights(spot.baseline))[0]))
    return f"{_baseline_name(spot)}, it would fold {folds} of them."
