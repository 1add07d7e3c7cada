"""One street of a heads-up pot, put to the postflop solver in big blinds."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import cast

from core.errors import UserError
from core.explain.postflop.facts import HandFacts
from core.explain.postflop.reasons import deciding_reason
from core.explain.postflop.whole_range import strategy_figure
from core.explain.postflop.working import action_label, working
from core.poker.cards import Card
from core.poker.hand_state import Action, HandState, Move, exact
from core.poker.postflop.cost import estimate
from core.poker.postflop.margins import RARE_LINE, margin
from core.poker.postflop.matchups import Matchups
from core.poker.postflop.solution import Solution
from core.poker.postflop.spot import CALL, Line, Sizes, Spot, Step, default_sizes
from core.poker.ranges import Range
from core.poker.street import Street
from core.poker.table import Blinds
from core.pricing.arguments import postflop_arguments
from core.pricing.priced import Confidence, Effort, Priced, PricedOption, TableAction, Unpriced

NO_RANGE = Unpriced("the solver almost never takes that line, so it gives no range")

_CHIP = 0.1
_ACCURACY = {Street.FLOP: 0.005, Street.TURN: 0.005, Street.RIVER: 0.002}
_ONE_SIZE = {Street.FLOP: 0.33, Street.TURN: 0.66, Street.RIVER: 0.75}
_SAME_SIZE = 0.02
"""Of a bet: a played size this near to one of a solved tree's is that size."""
_FREQUENCY_KEYS = {"check": "call", "bet": "raise"}


def players_of(state: HandState) -> tuple[int, int]:
    """Out of position, then in position."""
    oop, ip = (player for player in state.table.after(state.table.button) if player in state.live)
    return oop, ip


@dataclass(frozen=True, eq=False)
class SolvedStreet:
    start: HandState
    solution: Solution
    doubt: str
    """Why the ranges that reached the flop are a guess, if they are."""

    def line_of(self, actions: Sequence[Action]) -> Line | None:
        """This street's actions as steps of the tree, or None if it lacks one of their sizes."""
        line: Line = ()
        for action in actions:
            if line not in self.solution.nodes:
                return None
            wanted = _step(self.solution.spot.state_at(line), action, self.start.table.blinds.big)
            steps = (step for step in self.solution.nodes[line].steps if step.move is wanted.move)
            step = min(steps, key=lambda step: abs(step.to - wanted.to), default=None)
            if step is None or abs(step.to - wanted.to) > _SAME_SIZE * wanted.to:
                return None
            line = (*line, step)
        return line

    def ranges_after(self, line: Line, card: Card) -> tuple[Range, Range] | Unpriced:
        last = self.solution.at(line[:-1])
        if last.chance * last.frequencies[last.steps.index(line[-1])] < RARE_LINE:
            return NO_RANGE
        if not all(self.solution.spot.state_at(line).stacks):
            return Unpriced("next to nothing was left to bet")
        return self.solution.next_spot(line, card).ranges

    @cached_property
    def _matchups(self) -> Matchups:
        return Matchups(self.solution.spot)

    def price(
        self, state: HandState, line: Line, cards: tuple[Card, ...], played: Step | None, explain: bool
    ) -> Priced | Unpriced:
        if line not in self.solution.nodes:
            return Unpriced("next to nothing was left to bet")
        if (margin_bb := margin(self.solution, line)) == math.inf:
            return NO_RANGE
        facts = HandFacts(self.solution, line, cards, self._matchups)
        decision = facts.decision
        if not facts.opponent.share:
            return NO_RANGE
        options, frequencies = [], dict.fromkeys(("fold", "call", "raise", "all_in"), 0.0)
        for index, name in enumerate(cast(tuple[TableAction, ...], decision.names)):
            to = _total(state, name, decision.steps[index])
            ev, frequency = float(facts.evs[index]), float(facts.frequencies[index])
            why = deciding_reason(facts, index) if explain else ""
            options.append(PricedOption(name, to, action_label(decision, index, "bb"), ev, frequency, why))
            frequencies[_FREQUENCY_KEYS.get(name, name)] += float(decision.frequencies[index])
        priced = Priced(
            state,
            cards,
            "postflop",
            tuple(options),
            played=None if played is None else decision.steps.index(played),
            margin_bb=margin_bb,
            confidence=Confidence.LOW if self.doubt else Confidence.MEDIUM,
            caveat=self.doubt or "it takes both ranges to be the solver's",
            frequencies=frequencies,
            ranges=dict(zip(players_of(state), decision.reach / decision.reach.max(1)[:, None], strict=True)),
            arguments={},
        )
        if not explain:
            return priced
        return replace(
            priced,
            arguments=postflop_arguments(self.solution.spot, line, cards),
            working=working(facts, "bb"),
            figure=strategy_figure(decision, f"{state.table.names[state.actor]}'s range", cards, "bb"),
        )


def solve_street(
    start: HandState,
    actions: Sequence[Action],
    ranges: tuple[Range, Range],
    hands: Mapping[int, Sequence[Card]],
    effort: Effort,
) -> Solution:
    """The street that begins at `start`, with the played sizes and the known hands in it."""
    from core.poker.postflop.solver import solve

    spot = _spot(start, ranges)
    for side, player in enumerate(spot.seats):
        if player in hands:
            spot = spot.with_hand(side, hands[player])
    line: Line = ()
    for action in actions:
        if (state := spot.state_at(line)).waiting:
            line = (*line, _step(state, action, start.table.blinds.big))
    opponent_bet = any(action.move is Move.BET and action.player not in hands for action in actions)
    for sizes in _ever_smaller(spot, line, opponent_bet):
        sized = replace(spot, sizes=sizes, line=line)
        if _seconds(sized) <= effort.street_seconds:
            break
    return solve(sized, _ACCURACY[spot.street])


def _spot(start: HandState, ranges: tuple[Range, Range]) -> Spot:
    seats, table, big = players_of(start), start.table, start.table.blinds.big
    behind = tuple(max(round(stack / big, 2), 0.01) for stack in start.stacks)
    others = tuple(stack / big for stack in table.others)
    in_big_blinds = replace(table, stacks=behind, others=others, blinds=Blinds(0, 1))
    return Spot(
        start.board,
        ranges,
        round(start.pot / big, 2),
        min(behind[player] for player in seats),
        chip=_CHIP,
        table=in_big_blinds if table.plays_for_money else None,
        seats=seats,
    )


def _step(state: HandState, action: Action, big_blind: float) -> Step:
    """`state` is the solver's, in big blinds, where both players have the effective stack."""
    if action.move not in (Move.BET, Move.RAISE):
        return Step(action.move)
    if not state.can_raise:
        return CALL
    total = exact(action.total / big_blind)
    total = state.all_in if total >= state.all_in else max(round(total, 2), state.smallest_raise)
    return Step(action.move, min(total, state.all_in))


def _total(state: HandState, name: TableAction, step: Step) -> float | None:
    """The step's total in the table's chips."""
    if name in ("fold", "check"):
        return None
    if name == "call":
        return exact(state.bets[state.actor] + state.to_call)
    return state.all_in if name == "all_in" else exact(step.to * state.table.blinds.big)


def _ever_smaller(spot: Spot, line: Line, opponent_bet: bool) -> Iterator[tuple[Sizes, ...]]:
    """A played size takes the place of the nearest usual one.

    An opponent's bet is the only size: we know that they bet it, and not that they keep others in reserve.
    """
    first, *later = default_sizes(spot.board)
    one: tuple[float, ...] = (_ONE_SIZE[spot.street],)
    sized = [step.to for step in line if step.to]
    if sized and sized[0] < spot.stack:
        one = (sized[0] / spot.pot,)
        nearest = min(first.bets, key=lambda share: abs(math.log(share / one[0])))
        bets = tuple(one[0] if share == nearest else share for share in first.bets)
        first = replace(first, bets=one if opponent_bet else bets)
    elif sized and opponent_bet:
        first, one = replace(first, bets=()), ()
    if len(sized) > 1:
        first = replace(first, raises=(sized[1] / sized[0],))
    yield first, *later
    later = [replace(each, raises=(), all_in=0) for each in later]
    yield first, *later
    yield replace(first, bets=one, cap=2, all_in=1.5), *later


def _seconds(spot: Spot) -> float:
    try:
        return estimate(spot, _ACCURACY[spot.street]).seconds
    except UserError:
        return math.inf
