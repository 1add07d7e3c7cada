"""The figures behind one hand's play at one decision of a solved street.

Every share of the opponent's range is taken with the hand's own cards removed. A hand is "better" if it is
ahead on the board as it stands, whatever may come.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from core.poker.cards import COMBOS, Card, combo_of
from core.poker.evaluator import rank_holdings
from core.poker.hand_kinds import DRAWS, HandKind, Mask, draw_kinds, hand_kinds
from core.poker.postflop.matchups import Matchups
from core.poker.postflop.solution import Decision, Solution
from core.poker.postflop.spot import NEGLIGIBLE_WEIGHT, Line
from core.poker.ranges import Range, without_cards

Floats = NDArray[np.float64]

_NOTHING = 1e-9
_ARRIVES = 0.002
"""A hand that plays into a line less often than this has no settled strategy there."""
_MIXED = 0.1
_INDIFFERENT = 0.008
"""Of the pot: the least gap between two actions that counts as a difference."""


@dataclass(frozen=True)
class Group:
    """Some of the opponent's hands, such as those that call, as they look from our hand."""

    weights: Range
    """As shares of the opponent's whole range at the decision."""
    facts: "HandFacts"

    @property
    def share(self) -> float:
        return float(self.weights.sum())

    @property
    def equity(self) -> float:
        """Ours, against these hands. 0 if there are none."""
        return float(self.weights @ self.facts.equity_by_combo) / max(self.share, _NOTHING)

    @property
    def better(self) -> "Group":
        return Group(self.weights * (self.facts.lead < 0), self.facts)

    @property
    def worse(self) -> "Group":
        return Group(self.weights * (self.facts.lead > 0), self.facts)

    def part(self, frequency: Floats | Mask) -> "Group":
        return Group(self.weights * frequency, self.facts)

    def of(self, whole: "Group") -> float:
        return self.share / max(whole.share, _NOTHING)

    def main_kinds(self) -> list[HandKind]:
        return _main_kinds(self.facts.kinds, self.weights)


def _main_kinds(kinds: NDArray[np.intp], weights: Range) -> list[HandKind]:
    """The commonest kind, and the next if it is common too."""
    shares = np.bincount(kinds, weights, len(HandKind))
    first, second = np.argsort(-shares, kind="stable")[:2]
    return [HandKind(kind) for kind in (first, second) if shares[kind] > 0.3 * shares[first]]


@dataclass(frozen=True)
class Bluffs:
    kinds: list[HandKind]
    equity_when_called: float


@dataclass(frozen=True)
class Response:
    """What the opponent does after one of our bets, raises or checks."""

    folds: Group
    calls: Group
    """Or checks."""
    raises: Group
    """Or bets."""
    fold_frequency: Floats
    """[combo]"""

    @property
    def continues(self) -> Group:
        return Group(self.calls.weights + self.raises.weights, self.calls.facts)

    @property
    def is_value(self) -> bool:
        """Whether we are ahead of the hands that continue, both now and by the river."""
        rest = self.continues
        return rest.share > 1e-4 and rest.equity >= 0.5 and rest.worse.share >= rest.better.share


@dataclass(frozen=True)
class Blocking:
    """How much of two parts of the opponent's range our cards rule out."""

    unwanted: float
    wanted: float
    shift: float
    """What that adds to the wanted hands' share of the range."""
    card: Card
    """The one that does the most to cause the shift."""
    kind: HandKind
    """What that card blocks most, among the hands whose removal causes the shift."""


class HandFacts:
    """`hand` belongs to the player who acts at `line`, and the solution must hold it.

    An action is an index of the decision's `steps`. Pass `matchups` to share one among many hands.
    """

    def __init__(
        self, solution: Solution, line: Line, hand: Sequence[Card], matchups: Matchups | None = None
    ) -> None:
        self.solution, self.line, self.hand = solution, line, tuple(hand)
        self.decision = solution.at(line)
        self.combo = combo_of(*hand)
        self.board = solution.spot.board
        self.kinds = hand_kinds(self.board)
        self.evs: Floats = self.decision.ev[:, self.combo].astype(np.float64)
        self._shared_matchups = matchups
        self._their_reach: Range = self.decision.reach[1 - self.decision.player].astype(np.float64)

    @cached_property
    def _matchups(self) -> Matchups:
        return self._shared_matchups or Matchups(self.solution.spot)

    @cached_property
    def opponent(self) -> Group:
        weights = without_cards(self._their_reach, self.hand)
        return Group(weights / max(weights.sum(), 1e-300), self)

    @cached_property
    def equity_by_combo(self) -> Floats:
        """[combo]: ours against each of the opponent's."""
        return np.nan_to_num(self._matchups.of_hand(self.decision.player, self.hand)).astype(np.float64)

    @cached_property
    def lead(self) -> NDArray[np.int16]:
        """[combo]: 1 where we are ahead now, 0 for a tie, and -1 where we are behind."""
        ranks = rank_holdings(COMBOS, [self.board])[:, 0]
        lead: NDArray[np.int16] = np.sign(ranks[self.combo] - ranks)
        return lead

    @property
    def is_the_nuts(self) -> bool:
        return not without_cards((self.lead < 0).astype(np.float64), (*self.board, *self.hand)).any()

    @property
    def is_made(self) -> bool:
        return bool(self.kinds[self.combo] <= HandKind.WEAK_PAIR)

    @property
    def has_draw(self) -> bool:
        return draw_kinds(self.board)[self.combo] in DRAWS

    @cached_property
    def range_equities(self) -> Floats:
        """[combo]: each of our hands against the opponent's range."""
        return np.nan_to_num(self._matchups.equities(self.decision.player, self._their_reach))

    def range_equities_when_called(self, action: int) -> Floats:
        """[combo]: each of our hands against those that do not fold to this bet or raise."""
        staying = self._their_reach * (1 - self.response_to_raise(action).fold_frequency)
        return np.nan_to_num(self._matchups.equities(self.decision.player, staying))

    @property
    def range_equity(self) -> float:
        return float(self.decision.weights @ self.range_equities)

    @property
    def standing(self) -> float:
        """The share of our range that has more equity, with half of what has the same: 0 is the very top."""
        gaps = np.round(self.range_equities - self.range_equities[self.combo], 4)
        return float(self.decision.weights @ (np.sign(gaps) + 1) / 2)

    @property
    def arrives(self) -> bool:
        """Whether the solver's own play on this street brings the hand here."""
        player = self.decision.player
        start = self.solution.reach(())[player, self.combo]
        return bool(self.decision.reach[player, self.combo] > _ARRIVES * start)

    @property
    def is_in_range(self) -> bool:
        """Whether the opponent expects the hand here: it arrives, and was not added only to be priced."""
        weights = self.solution.spot.ranges[self.decision.player]
        return self.arrives and bool(weights[self.combo] > 2 * NEGLIGIBLE_WEIGHT * weights.max())

    @cached_property
    def frequencies(self) -> Floats:
        """[action]. A hand that never arrives simply takes its best action."""
        if self.arrives:
            return self.decision.strategy[:, self.combo].astype(np.float64)
        return np.bincount([self.best], minlength=len(self.evs)).astype(np.float64)

    @property
    def best(self) -> int:
        """The action with the highest EV."""
        return int(self.evs.argmax())

    @cached_property
    def tolerance(self) -> float:
        """In chips: two actions that are this close are worth the same."""
        solved_to = max(_INDIFFERENT, self.solution.exploitability) * self.decision.state.pot
        return float(solved_to)

    @property
    def main(self) -> int:
        """The action to recommend: the commonest, unless the solve left it clearly behind the best."""
        commonest = int(self.frequencies.argmax())
        return commonest if self.mixes(commonest) else self.best

    def mixes(self, action: int) -> bool:
        """Whether the solver really plays it. At a finite accuracy, such actions' EVs differ a little."""
        return bool(self.frequencies[action] >= _MIXED) and self.loss(action) <= 5 * self.tolerance

    def is_sound(self, action: int) -> bool:
        return action == self.main or self.mixes(action) or self.loss(action) <= self.tolerance

    def loss(self, action: int) -> float:
        return float(self.evs.max() - self.evs[action])

    @property
    def raises(self) -> list[int]:
        """The actions that bet or raise, smallest first."""
        return [action for action, step in enumerate(self.decision.steps) if step.to]

    @property
    def best_raise(self) -> int | None:
        return max(self.raises, key=lambda action: self.evs[action], default=None)

    @property
    def passive(self) -> int:
        """The check or the call."""
        return 1 if self.decision.state.to_call else 0

    @property
    def call_ends_betting(self) -> bool:
        state = self.decision.state
        return len(self.board) == 5 or not state.can_raise

    @property
    def price(self) -> float:
        """The equity that a call needs by pot odds."""
        state = self.decision.state
        return state.to_call / (state.pot + state.to_call)

    @cached_property
    def needed(self) -> float:
        """`price`, but with prizes or bounties at stake, the equity at which a last call really breaks even.

        A last call's EV is a straight line in equity, but for ties, so the line is fitted to our range.
        """
        if self.solution.spot.table is None or not self.call_ends_betting:
            return self.price
        held = self.decision.held
        equities, evs = self.range_equities[held], self.decision.ev[self.passive, held]
        if np.ptp(equities) < 0.05:
            return self.price
        slope, at_zero = np.polyfit(equities, evs, 1)
        return float(-at_zero / slope)

    @property
    def realised(self) -> float:
        """What checking or calling wins back of the pot, over what the hand's equity alone would."""
        state = self.decision.state
        fair = self.opponent.equity * (state.pot + state.to_call)
        return float(self.evs[self.passive] + state.to_call) / max(fair, _NOTHING)

    def folds_needed(self, action: int) -> float:
        """How often a bluff that loses whenever it is called must work, to match not bluffing. In chips."""
        state = self.decision.state
        risk = self.decision.steps[action].to - state.bets[state.actor]
        return float(risk + self.evs[: self.passive + 1].max()) / (risk + state.pot)

    def usual_bluffs(self, action: int) -> Bluffs | None:
        """The unpaired hands of our range that take this bet or raise, if there are enough to speak of."""
        response, decision = self.response(action), self.decision
        weights = decision.weights * decision.strategy[action] * (self.kinds > HandKind.WEAK_PAIR)
        if response is None or weights.sum() < 0.01:
            return None
        equities = self.range_equities_when_called(action)
        return Bluffs(_main_kinds(self.kinds, weights), float(equities @ weights / weights.sum()))

    def after(self, *actions: int) -> Decision | None:
        """The decision that these actions lead to, ours first, if the street has one."""
        decision = self.decision
        for action in actions:
            line = (*decision.line, decision.steps[action])
            if line not in self.solution.lines:
                return None
            decision = self.solution.at(line)
        return decision

    def response(self, action: int) -> Response | None:
        if (theirs := self.after(action)) is None:
            return None

        def frequency(*names: str) -> Floats:
            total: Floats = theirs.strategy[np.isin(theirs.names, names)].sum(axis=0, dtype=np.float64)
            return total

        parts = frequency("fold"), frequency("check", "call"), frequency("bet", "raise", "all_in")
        folds, calls, raises = map(self.opponent.part, parts)
        return Response(folds, calls, raises, parts[0])

    def response_to_raise(self, action: int) -> Response:
        response = self.response(action)
        assert response is not None, "every bet and raise has an answer"
        return response

    def plan(self, action: int) -> str | None:
        """`fold`, `call` or `raise`: the hand's best answer to the likeliest bet or raise after this."""
        theirs = self.after(action)
        if theirs is None or not theirs.steps[-1].to:
            return None
        sized = np.array([bool(step.to) for step in theirs.steps])
        ours = self.after(action, int(np.where(sized, theirs.strategy @ self.opponent.weights, -1).argmax()))
        return None if ours is None else ours.steps[int(ours.ev[:, self.combo].argmax())].move.value

    def blocking(self, is_wanted: Floats) -> Blocking:
        """`is_wanted` is [combo], from 0 to 1: how far we hope that the opponent holds each."""
        parts = self._their_reach * (1 - is_wanted), self._their_reach * is_wanted

        def shift(cards: Sequence[Card]) -> float:
            shares = (without_cards(self._their_reach, gone) for gone in ((), cards))
            before, after = (float(each @ is_wanted / max(each.sum(), 1e-300)) for each in shares)
            return after - before

        unwanted, wanted = (
            1 - without_cards(part, self.hand).sum() / part.sum() if part.any() else 0 for part in parts
        )
        whole = shift(self.hand)
        card = max(self.hand, key=lambda each: shift([each]) * whole)
        part = parts[whole < 0]
        kind = np.bincount(self.kinds, part - without_cards(part, [card])).argmax()
        return Blocking(float(unwanted), float(wanted), whole, card, HandKind(int(kind)))
