"""A decision before the flop, read from the preflop solver."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from core.explain.preflop.facts import HandFacts
from core.explain.preflop.reasons import deciding_reason
from core.explain.preflop.whole_range import strategy_figure
from core.explain.preflop.words import action_label
from core.explain.preflop.working import working
from core.poker.cards import Card, class_of
from core.poker.hand_state import Action, HandState, Move
from core.poker.preflop_solver.choices import largest_bet
from core.poker.preflop_solver.game import Kind
from core.poker.preflop_solver.margins import ALL_IN_MARGIN, GRADING_MARGIN, RARE_LINE_MARGIN
from core.poker.ranges import range_of_classes
from core.pricing.arguments import preflop_arguments
from core.pricing.priced import Confidence, Priced, PricedOption

if TYPE_CHECKING:
    from core.poker.preflop_solver.solution import Decision, Solution

_AS_GOOD_AS_ALL_IN = 0.9
"""Of what can be called: players keep a chip back from a shove, or bet just what a shorter stack has."""
_MOST_RIVALS = 2
_RARE_LINE = 1e-4
"""Actions that are each common enough can still make a line that the solver has hardly visited."""


def _assumed_range(state: HandState, rare: Sequence[Action]) -> str:
    """The caveat after an action that the equilibrium almost never takes."""
    action = rare[0]
    is_limp = action.move is Move.CALL and action.total <= state.table.blinds.big
    play = "limp" if is_limp else "all-in" if action.all_in else action.move.value
    return f"the solver almost never makes that {play} from {state.table.names[action.player]}"


def _doubt(decision: "Decision") -> str:
    """Why the ranges at this decision are little better than a guess, if they are."""
    state = decision.state
    if decision.rare:
        return _assumed_range(state, decision.rare)
    if len({action.player for action in state.actions} - state.folded - {state.actor}) > _MOST_RIVALS:
        return "the solver is rough with four or more players in the pot"
    if decision.chance < _RARE_LINE:
        return "the solver almost never takes this line before the flop"
    solution = decision.solution
    if max(solution.exploitability, solution.search.line_loss) > GRADING_MARGIN:
        return "the solver's ranges before the flop did not settle"
    return ""


def doubt_at_the_flop(solution: "Solution", decisions: Sequence[HandState], end: HandState) -> str:
    """The doubt that the ranges carry past the flop, given the states at which the line was decided."""
    if rare := solution.rare_before(end):
        return _assumed_range(end, rare)
    last = next(filter(solution.has, reversed(decisions)), None)
    return "" if last is None else _doubt(solution.at(last))


def price_preflop(
    decision: "Decision", state: HandState, cards: tuple[Card, ...], played: Action | None, explain: bool
) -> Priced:
    hand, options = class_of(*cards), []
    for index, choice in enumerate(decision.choices):
        to = None if choice.kind is Kind.CHECK else choice.to
        ev, frequency = float(decision.ev[index, hand]), float(decision.strategy[index, hand])
        is_shove = choice.kind is Kind.RAISE and (to or 0) >= _AS_GOOD_AS_ALL_IN * largest_bet(state)
        kind = Kind.ALL_IN if is_shove else choice.kind
        options.append(
            PricedOption(kind.value, to, action_label(state, choice._replace(kind=kind)), ev, frequency)
        )
    if doubt := _doubt(decision):
        confidence, caveat = Confidence.LOW, doubt
    elif decision.margin > ALL_IN_MARGIN:
        confidence, caveat = Confidence.MEDIUM, "a flop, or a pot of three, has to be modelled"
    else:
        confidence, caveat = Confidence.HIGH, ""
    entered = {state.actor, *(action.player for action in state.actions)}
    ranges = decision.solution.ranges(state)
    priced = Priced(
        state,
        cards,
        "preflop",
        tuple(options),
        played=None if played is None else decision.index_of(played),
        margin_bb=max(decision.margin, RARE_LINE_MARGIN if doubt else 0),
        confidence=confidence,
        caveat=caveat,
        frequencies=decision.frequencies,
        ranges={player: range_of_classes(ranges[player]) for player in state.live if player in entered},
        arguments={},
    )
    return _explained(priced, decision) if explain else priced


def _explained(priced: Priced, decision: "Decision") -> Priced:
    facts = HandFacts(decision, class_of(*priced.cards))
    return replace(
        priced,
        options=tuple(
            option._replace(explanation=deciding_reason(facts, index))
            for index, option in enumerate(priced.options)
        ),
        arguments=preflop_arguments(priced.state, priced.cards, decision.solution.game.rake),
        working=working(facts),
        figure=strategy_figure(decision, facts.hand),
    )
