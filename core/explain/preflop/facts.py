"""The figures behind one hand's play at one decision before the flop. Amounts are in big blinds."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from core.explain.preflop.stakes import Stakes, stakes_against
from core.poker.cards import CLASS_NAMES, CLASS_SIZES
from core.poker.hand_state import HandState
from core.poker.icm_race import Floats
from core.poker.preflop_solver.choices import Betting
from core.poker.preflop_solver.game import Kind

if TYPE_CHECKING:
    from core.poker.preflop_solver.solution import Decision, Reply

RAISES = (Kind.RAISE, Kind.ALL_IN)
INDIFFERENT = 0.03
"""The least gap between two actions that is told as a difference. Grades use the decision's `margin`."""
_MIXED = 0.1
_ARRIVES = 0.01


def share_of_hands(weights: Floats) -> float:
    """Of all starting hands, for 169 class weights."""
    return float(weights @ CLASS_SIZES / CLASS_SIZES.sum())


@dataclass(frozen=True)
class Response:
    """What the seats behind do after one of the hand's actions. Only the first to continue counts."""

    all_fold: float
    replies: tuple["Reply", ...]

    @property
    def continues(self) -> float:
        return sum(reply.chance for reply in self.replies)

    @property
    def equity(self) -> float | None:
        """The hand's, against those who continue. None if next to nobody does."""
        total = self.continues
        return sum(each.chance * each.equity for each in self.replies) / total if total > 1e-4 else None

    @property
    def raised(self) -> "Response":
        return Response(0, tuple(reply for reply in self.replies if reply.choice.kind in RAISES))

    @property
    def likeliest(self) -> "Reply | None":
        return max(self.replies, key=lambda reply: reply.chance, default=None)


class HandFacts:
    """`hand` is a class, and an `action` is an index of the decision's choices."""

    def __init__(self, decision: "Decision", hand: int) -> None:
        self.decision, self.hand, self.name = decision, hand, CLASS_NAMES[hand]
        self.state: HandState = decision.state
        self.betting = Betting.of(self.state)
        self.kinds = tuple(choice.kind for choice in decision.choices)
        self.evs: Floats = decision.ev[:, hand]
        self.frequencies: Floats = decision.strategy[:, hand]
        self.best = int(self.evs.argmax())
        self.raises = tuple(action for action, kind in enumerate(self.kinds) if kind in RAISES)
        self.passive = next((i for i, kind in enumerate(self.kinds) if kind in (Kind.CHECK, Kind.CALL)), None)
        """The check or the call, if the solver considers one."""
        self._responses: dict[int, Response] = {}

    @property
    def main(self) -> int:
        """What to recommend: the commonest action, unless a lock forces one that loses."""
        commonest = int(self.frequencies.argmax())
        return commonest if self.loss(commonest) <= 2 * INDIFFERENT else self.best

    @property
    def best_raise(self) -> int | None:
        return max(self.raises, key=self.evs.__getitem__, default=None)

    def loss(self, action: int) -> float:
        return float(self.evs[self.best] - self.evs[action])

    def mixes(self, action: int) -> bool:
        return bool(self.frequencies[action] >= _MIXED) and self.loss(action) <= self.decision.margin

    def is_sound(self, action: int) -> bool:
        return action == self.main or self.mixes(action) or self.loss(action) <= INDIFFERENT

    @property
    def is_in_range(self) -> bool:
        """Whether the solver's earlier play brings this hand here."""
        return bool(self.decision.reach[self.hand] >= _ARRIVES)

    def in_big_blinds(self, chips: float) -> float:
        return chips / self.state.table.blinds.big

    def cost(self, action: int) -> float:
        """What the action puts at risk: no more than a rival can match."""
        state, seat = self.state, self.decision.seat
        matched = max(state.bets[rival] + state.stacks[rival] for rival in state.live if rival != seat)
        return self.in_big_blinds(
            max(min(self.decision.choices[action].to or 0, matched) - state.bets[seat], 0)
        )

    @property
    def pot(self) -> float:
        """What the player can win of the chips that are in."""
        call = self.state.to_call
        return self.in_big_blinds(self.state.pot_after_call(self.decision.seat, call) - call)

    @property
    def price(self) -> float:
        """The equity that a call needs in chips, if the betting ended with it."""
        call = self.in_big_blinds(self.state.to_call)
        return call / (self.pot + call)

    @cached_property
    def rivals(self) -> tuple[int, ...]:
        """Those who are in the pot already."""
        state, entered = self.state, self.betting.entered
        return tuple(
            s for s in state.live if s != self.decision.seat and (s in entered or not state.stacks[s])
        )

    @cached_property
    def equity(self) -> float | None:
        """All-in against all the rivals."""
        return self.decision.equity(self.hand)

    def range_share(self, seat: int) -> float:
        """How many of all hands the seat plays this way."""
        return share_of_hands(self.decision.solution.ranges(self.state)[seat])

    @property
    def call_is_all_in(self) -> bool:
        """After a call there is no more betting with the rivals."""
        state = self.state
        has_no_more = state.to_call == state.stacks[self.decision.seat]
        return bool(self.rivals) and (has_no_more or not any(state.stacks[rival] for rival in self.rivals))

    @property
    def behind(self) -> tuple[int, ...]:
        """Who acts after a call."""
        return self.state.check_or_call().waiting

    def has_position_on(self, rival: int) -> bool:
        table = self.state.table
        order = table.after(table.button)
        return order.index(self.decision.seat) > order.index(rival)

    @property
    def realised(self) -> float | None:
        """What a call wins over its all-in share of the pot. None if prizes or later seats blur that."""
        if self.passive is None or not self.equity or self.behind or self.state.table.plays_for_money:
            return None
        call = self.cost(self.passive)
        return max(float(self.evs[self.passive]) + call, 0) / (self.equity * (self.pot + call))

    def response(self, action: int) -> Response:
        if action not in self._responses:
            self._responses[action] = Response(*self.decision.replies(action, self.hand))
        return self._responses[action]

    def folds_to_a_raise(self, action: int) -> bool | None:
        """Whether the hand then folds to the likeliest raise. None if there is none."""
        reply, state = self.response(action).raised.likeliest, self.decision.after(action)
        if reply is None or reply.choice.to is None:
            return None
        while state.actor != reply.seat:
            state = state.fold()
        state = state.raise_to(reply.choice.to)
        while state.waiting and state.actor != self.decision.seat:
            state = state.fold()
        solution = self.decision.solution
        return bool(np.argmax(solution.at(state).ev[:, self.hand]) == 0) if solution.has(state) else None

    def stakes(self, action: int | None = None) -> Stakes | None:
        """Against the last raiser, or else the likeliest seat to meet the action. None for chips."""
        if not self.state.table.plays_for_money:
            return None
        rival = self.betting.raiser
        if rival is None and action is not None and (reply := self.response(action).likeliest):
            rival = reply.seat
        rival = next(iter(self.rivals), None) if rival is None else rival
        return None if rival is None else stakes_against(self.state, rival)
