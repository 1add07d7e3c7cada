"""A solved hand, and what it says about each decision."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.poker.hand_state import Action, HandState
from core.poker.preflop_solver.choices import ALL_IN, CALL, FOLD, RAISE
from core.poker.preflop_solver.game import Choice, Game, Kind, Lock
from core.poker.preflop_solver.hand_classes import CLASSES
from core.poker.preflop_solver.margins import (
    ALL_IN_MARGIN,
    CROWDED_MONEY_MARGIN,
    GRADING_MARGIN,
    QUICK,
    RARE_LINE_MARGIN,
    UNSETTLED_MARGIN,
)
from core.poker.preflop_solver.passes import Floats
from core.poker.preflop_solver.search import Search
from core.poker.preflop_solver.three_way import correlations_against
from core.poker.preflop_solver.tree import ANY_TWO, NO_NODE, path_of, slot_of

# A weight this near to 0 is only what remains of early iterations.
_RESIDUE = 0.005


class Reply(NamedTuple):
    """One way for a seat to be the first to continue."""

    seat: int
    choice: Choice
    chance: float
    share: float
    """Of that seat's range, once it is its turn."""
    hands: Floats
    """[class]: how often each class comes there and does it."""
    equity: float
    """All-in against those hands: the given hand's, or else the range's."""


class Replies(NamedTuple):
    all_fold: float
    """The chance that nobody who is still to act puts in chips or checks."""
    replies: tuple[Reply, ...]


@dataclass(frozen=True, eq=False)
class Solution:
    """Solutions are kept and shared: never change one."""

    game: Game
    line: HandState
    search: Search
    shipped: bool = False

    @property
    def exploitability(self) -> float:
        """The most that any seat could gain in a hand by changing its free ranges, in big blinds."""
        return self.search.exploitability

    @property
    def is_settled(self) -> bool:
        return self.exploitability <= QUICK

    @property
    def big_blind_worth(self) -> Floats:
        """[seat]: what one more big blind adds to the seat's worth in money, or 1 in a game for chips."""
        return self.search.big_blind_worth

    @property
    def unused_locks(self) -> tuple[Lock, ...]:
        return self.search.unused_locks

    @property
    def rare(self) -> tuple[Action, ...]:
        """The actions of the line that the equilibrium almost never takes."""
        return self.rare_before(self.line)

    def rare_before(self, state: HandState) -> tuple[Action, ...]:
        tree, rare = self.search.tree, []
        for index, action in enumerate(state.actions):
            before = state._replace(actions=state.actions[:index])
            node = tree.decisions.get((path_of(before), action.player))
            if node is not None and self.search.is_rare(node, slot_of(tree.states[node], action)):
                rare.append(action)
        return tuple(rare)

    def has(self, state: HandState) -> bool:
        """Whether this state is a decision of the tree."""
        return bool(state.waiting) and (path_of(state), state.actor) in self.search.tree.decisions

    def at(self, state: HandState) -> "Decision":
        """Raises KeyError if the state is not a decision of the tree."""
        return Decision(self, self.search.tree.decisions[path_of(state), state.actor])

    def ranges(self, state: HandState) -> dict[int, Floats]:
        """{live seat: [class] how often each class plays as the seat has}. The betting may be over."""
        path, arrivals = path_of(state), self.search.tree.arrivals
        nodes = dict.fromkeys(range(state.table.seats), ANY_TWO)
        for length, (seat, _) in enumerate(path, 1):
            nodes[seat] = arrivals[path[:length]]
        return {seat: _weights(self.search.reach(nodes[seat])) for seat in state.live}


def _weights(reach: Floats) -> Floats:
    weights = np.minimum(reach[:CLASSES], 1, dtype=np.float64)
    return np.where(weights < _RESIDUE * weights.max(), 0, weights)


@dataclass(frozen=True, eq=False)
class Decision:
    """Arrays are [choice, class] unless they say otherwise."""

    solution: Solution
    node: int

    @property
    def state(self) -> HandState:
        return self._search.tree.states[self.node]

    @property
    def seat(self) -> int:
        return self.state.actor

    @cached_property
    def choices(self) -> tuple[Choice, ...]:
        """From the most passive to all-in."""
        kinds = {CALL: Kind.CALL if self.state.to_call else Kind.CHECK, RAISE: Kind.RAISE}
        choices = []
        for slot, child in zip(self._slots, self._children, strict=True):
            to = self._search.tree.states[child].bets[self.seat]
            kind = kinds.get(slot, Kind.ALL_IN if to == self.state.all_in else Kind.RAISE)
            choices.append(Choice(Kind.FOLD, None) if slot == FOLD else Choice(kind, to))
        return tuple(choices)

    @cached_property
    def reach(self) -> Floats:
        """[class]: how often each class comes here."""
        return _weights(self._search.reach(self._range_of(self.seat)))

    @cached_property
    def strategy(self) -> Floats:
        """A class that never comes here takes its best action."""
        search = self._search
        weights = search.strategy[self._number, self._slots, :CLASSES].astype(np.float64)
        if search.layout.locks[self._number] < 0:
            best = np.arange(len(weights))[:, None] == self.ev.argmax(axis=0)
            weights = np.where(self.reach > 0, weights, best)
        weights[weights < _RESIDUE] = 0
        strategy: Floats = weights / weights.sum(axis=0)
        return strategy

    @cached_property
    def ev(self) -> Floats:
        """In big blinds, less the value of folding now, with best play afterwards."""
        values = self._search.option_values(self.node)[:, :CLASSES].astype(np.float64)
        ev: Floats = values[self._slots] - values[FOLD]
        return ev

    @cached_property
    def shares(self) -> Floats:
        """[choice]: of the hands that come here."""
        weights = self.reach * self._search.layout.dealt[:CLASSES]
        shares: Floats = self.strategy @ weights / weights.sum()
        return shares

    @property
    def frequencies(self) -> dict[str, float]:
        """The shares by kind, with a check counted as a call."""
        frequencies = dict.fromkeys(("fold", "call", "raise", "all_in"), 0.0)
        for (kind, _), share in zip(self.choices, self.shares.tolist(), strict=True):
            frequencies["call" if kind is Kind.CHECK else kind.value] += share
        return frequencies

    @property
    def chance(self) -> float:
        """That play comes here from the start of the tree."""
        return float(self._search.work.chances[self.node])

    @cached_property
    def rare(self) -> tuple[Action, ...]:
        """The earlier actions that the equilibrium almost never takes."""
        return self.solution.rare_before(self.state)

    @property
    def margin(self) -> float:
        """In big blinds: no smaller loss is an error here."""
        if self.solution.is_settled:
            return self._settled_margin
        return max(self._settled_margin, round(UNSETTLED_MARGIN * self.solution.exploitability, 1))

    @property
    def _settled_margin(self) -> float:
        search = self._search
        if self.rare:
            return RARE_LINE_MARGIN
        if len(search.tree.bettings[self.node].entered - {self.seat}) > 1:
            return CROWDED_MONEY_MARGIN if self.state.table.plays_for_money else GRADING_MARGIN
        below = slice(self.node, search.layout.ends[self.node])
        endings = search.layout.numbers[below][search.layout.actors[below] < 0]
        return GRADING_MARGIN if search.endings.active[endings].any() else ALL_IN_MARGIN

    def after(self, choice: int) -> HandState:
        """The next decision, or the end of the betting. Seats that the tree has no room for have folded."""
        return self._search.tree.states[self._children[choice]]

    def index_of(self, action: Action) -> int:
        """The choice that an action here is. A fold where a check is free raises ValueError."""
        return self._slots.index(slot_of(self.state, action))

    def equity(self, hand: int) -> float | None:
        """The class's share of an all-in against everyone who is in so far."""
        state, work = self.state, self._search.work
        entered = self._search.tree.bettings[self.node].entered
        rivals = [s for s in state.live if s != self.seat and (s in entered or not state.stacks[s])]
        if not rivals:
            return None
        places = work.places[[self._range_of(seat) for seat in rivals]]
        first, *rest = (work.equity[places, hand] / work.removal[places, hand]).tolist()
        correlation = correlations_against(work.held[places[:1]], work.held[places[-1:]])[0, hand]
        for equity in rest:
            first = first * equity + correlation * np.sqrt(first * (1 - first) * equity * (1 - equity))
        return float(first)

    def replies(self, choice: int, hand: int | None = None) -> Replies:
        """What the seats behind do after a choice other than a fold."""
        search, node = self._search, self._children[choice]
        work = search.work
        own = work.held[work.places[node]] if hand is None else np.arange(work.held.shape[1]) == hand
        nobody, replies = 1.0, []
        while search.layout.actors[node] >= 0:
            turn = Decision(self.solution, node)
            before = work.removal[work.places[turn._range_of(turn.seat)]] @ own
            continues = 0.0
            for index, (reply, child) in enumerate(zip(turn.choices, turn._children, strict=True)):
                if reply.kind is not Kind.FOLD:
                    removal, equity = (each[work.places[child]] @ own for each in (work.removal, work.equity))
                    share = float(turn.shares[index])
                    chance = min(share * float(removal / before), 1 - continues)
                    hands = turn.reach * turn.strategy[index]
                    replies.append(
                        Reply(turn.seat, reply, nobody * chance, share, hands, float(equity / removal))
                    )
                    continues += chance
            if turn.choices[0].kind is not Kind.FOLD:
                return Replies(0.0, tuple(replies))
            nobody *= 1 - continues
            node = turn._children[0]
        return Replies(nobody, tuple(replies))

    @property
    def _search(self) -> Search:
        return self.solution.search

    @property
    def _number(self) -> int:
        return int(self._search.layout.numbers[self.node])

    @cached_property
    def _slots(self) -> list[int]:
        children = self._search.tree.children[self.node]
        slots = [slot for slot in (CALL, RAISE, ALL_IN) if children[slot] != NO_NODE]
        return [FOLD, *slots] if self.state.to_call else slots

    @property
    def _children(self) -> list[int]:
        return [self._search.tree.children[self.node][slot] for slot in self._slots]

    def _range_of(self, seat: int) -> int:
        return self._search.tree.ranges[self.node][seat]
