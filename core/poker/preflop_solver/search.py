"""Finding the equilibrium of one tree, by counterfactual regret minimisation."""

import numpy as np

from core.poker.preflop_solver.choices import ALL_IN, CALL, FOLD, RAISE, SLOTS
from core.poker.preflop_solver.endings import endings_of
from core.poker.preflop_solver.game import Game
from core.poker.preflop_solver.hand_classes import DEALT, WIDTH, matchup_table
from core.poker.preflop_solver.layout import layout_of
from core.poker.preflop_solver.passes import BEST, FOLLOW, LEARN, Floats, Singles, Work, ascend, descend
from core.poker.preflop_solver.three_way import correlations_against, typical_correlations
from core.poker.preflop_solver.tree import ANY_TWO, NO_NODE, Tree

RARE = 0.01
"""A played action that fewer hands than this take has an assumed range."""
# The share of a range that is assumed to take a rare action.
_ASSUMED_SHARES = {CALL: 0.1, RAISE: 0.05, ALL_IN: 0.04}

# A node of this importance is visited in every iteration, and a lesser one in proportion.
_BUSY = 0.02
_LONGEST_PERIOD = 8
_ROUND = 16
_MOST_ROUNDS = 60
_MOST_EXACT_THREE_WAYS = 24
# A decision on the line may give up this many times what a seat may give up over a whole hand.
_LINE_SLACK = 2.0


class Search:
    """`strategy` is the average so far, [decision, slot, class]. After `measure`, `work` holds the ranges
    that it leads to and each hand's value with best play."""

    def __init__(self, game: Game, tree: Tree) -> None:
        self.tree = tree
        self.layout, self.unused_locks = layout, _ = layout_of(game, tree)
        self.endings, self.big_blind_worth = endings_of(game, [s for s in tree.states if not s.waiting])
        self.nodes = np.flatnonzero(layout.actors >= 0)
        """[decision]"""
        self.line = [node for node in (*tree.played, tree.asked) if layout.actors[node] >= 0]
        locked = layout.locked[np.maximum(layout.locks, 0)]
        free = (layout.free / layout.free.sum(axis=1, keepdims=True)).astype(np.float32)
        self.strategy: Singles = locked + free[:, :, None] * (1 - locked.sum(axis=1, keepdims=True))
        self.work = self._new_work()
        self.importance = np.ones(len(layout.actors))
        """[node]: the best chance that any one seat has of bringing play there, given the played line."""
        self.iterations = 0
        self.exploitability = self.line_loss = np.inf

    def _new_work(self) -> Work:
        layout, roles = self.layout, self.endings.players
        nodes, decisions = len(layout.actors), len(self.nodes)
        places = 1 + int((layout.children[:, 1:] != NO_NODE).sum())
        return Work(
            periods=np.ones(nodes, np.intp),
            assumed=np.zeros((decisions, WIDTH), np.float32),
            correlations=np.tile(typical_correlations(), (1 + 3 * _MOST_EXACT_THREE_WAYS, 1)),
            correlation_rows=np.zeros(roles.shape, np.intp),
            visits=np.zeros(decisions, np.intp),
            regrets=np.zeros_like(self.strategy),
            latest=self.strategy.copy(),
            average=np.zeros_like(self.strategy),
            visited=np.zeros(nodes, np.intp),
            places=np.zeros(nodes, np.intp),
            held=np.zeros((places, WIDTH), np.float32),
            against=np.zeros((places, 3, WIDTH), np.float32),
            shares=np.zeros(places),
            frequencies=np.zeros((decisions, len(SLOTS)), np.float32),
            chances=np.zeros(nodes),
            values=np.zeros((layout.rows.max() + 1, WIDTH), np.float32),
            folded_values=np.zeros(layout.rows.shape, np.float32),
            scratch=np.zeros((2 * roles.shape[1] + 4, WIDTH), np.float32),
        )

    def run(self, accuracy: float) -> None:
        """Until no seat can gain `accuracy` a hand, nor much more at any one decision of the line."""
        for _ in range(_MOST_ROUNDS):
            self.play_round()
            self.measure()
            if max(self.exploitability, self.line_loss / _LINE_SLACK) <= accuracy:
                break
            self.plan()

    def play_round(self) -> None:
        work = self.work
        for _ in range(_ROUND):
            ascend(
                self.layout,
                self.endings,
                work,
                work.latest,
                self._descend(work.latest, self.iterations),
                LEARN,
            )
            self.iterations += 1
            self._assume_ranges()
        self.strategy = work.average / work.average.sum(axis=1, keepdims=True)

    def _descend(self, strategy: Singles, iteration: int = 0) -> int:
        work = self.work
        count, places = descend(self.layout, work, strategy, iteration)
        products = work.against[:places].reshape(places, -1)
        np.matmul(work.held[:places], matchup_table().reshape(WIDTH, -1), out=products)
        return count

    def measure(self) -> None:
        layout, work = self.layout, self.work
        count = self._descend(self.strategy)
        self._weigh_nodes()
        self._price_three_ways()
        actors = layout.actors[self.nodes]
        ascend(layout, self.endings, work, self.strategy, count, FOLLOW)
        first = np.flatnonzero(layout.ranges[self.nodes, actors] == ANY_TWO)
        watched = np.concatenate((self.nodes[first], self.line)).astype(np.intp)
        rows = layout.rows[watched, layout.actors[watched]]
        followed = work.values[rows]
        ascend(layout, self.endings, work, self.strategy, count, BEST)
        held = work.held[work.places[layout.ranges[watched, layout.actors[watched]]]]
        gains = ((work.values[rows] - followed) * held).sum(axis=1)
        by_seat = np.bincount(actors[first], gains[: len(first)] * work.chances[self.nodes[first]], 1)
        self.exploitability = max(float(by_seat.max()), 0.0)
        self.line_loss = float(gains[len(first) :].max(initial=0))

    def _weigh_nodes(self) -> None:
        layout, work = self.layout, self.work
        frequencies = np.maximum(work.frequencies, 1e-6)
        on_line = np.flatnonzero(layout.played >= 0)
        frequencies[on_line, layout.played[on_line]] = 1
        own = np.ones(
            layout.rows.shape
        )  # [node, seat]: how often the seat makes its choices on the way there
        level = self.nodes[:1]
        while len(level):
            parent, slot = np.nonzero(layout.children[layout.numbers[level]] != NO_NODE)
            parents = level[parent]
            children = layout.children[layout.numbers[parents], slot]
            own[children] = own[parents]
            own[children, layout.actors[parents]] *= frequencies[layout.numbers[parents], slot]
            level = children[layout.actors[children] >= 0]
        self.importance = own.prod(axis=1) / own.min(axis=1)

    def plan(self) -> None:
        doublings = np.clip(np.log2(_BUSY / self.importance), 0, np.log2(_LONGEST_PERIOD))
        self.work.periods[:] = 1 << doublings.astype(np.intp)

    def _price_three_ways(self) -> None:
        """Give the likeliest three-way all-ins the correlations of their own ranges."""
        layout, work, endings = self.layout, self.work, self.endings
        all_ins = np.flatnonzero((endings.live == 3) & (endings.active == 0))
        nodes = np.flatnonzero(layout.actors < 0)[all_ins]
        chosen = np.argsort(-self.importance[nodes], kind="stable")[:_MOST_EXACT_THREE_WAYS]
        if not len(chosen):
            return
        seats = endings.players[all_ins[chosen], :3]
        held = work.held[work.places[layout.ranges[nodes[chosen, None], seats]]]  # [ending, role, class]
        rivals = (np.roll(held, shift, axis=1).reshape(-1, WIDTH) for shift in (1, 2))
        work.correlations[1 : 1 + seats.size] = correlations_against(*rivals)
        work.correlation_rows[:] = 0
        work.correlation_rows[all_ins[chosen], :3] = 1 + np.arange(seats.size).reshape(seats.shape)

    def option_values(self, node: int) -> Singles:
        """[slot, class]: for the seat to act. A slot with no action has the value of a fold."""
        layout, work = self.layout, self.work
        seat, children = layout.actors[node], layout.children[layout.numbers[node]]
        values: Singles = work.values[layout.rows[children, seat]]
        values[FOLD] = values[children == NO_NODE] = work.folded_values[children[FOLD], seat]
        return values

    def _assume_ranges(self) -> None:
        """Move the range of each rare played action towards the hands that lose least by taking it."""
        layout, work = self.layout, self.work
        step = 4 / (3 + self.iterations)
        for node, slot in self.tree.played.items():
            if slot == FOLD:
                continue
            decision = layout.numbers[node]
            held = work.held[work.places[layout.ranges[node, layout.actors[node]]]]
            average = work.average[decision]
            shortfall = np.clip(2 - 2 * (average[slot] / average.sum(axis=0)) @ held / RARE, 0, 1)
            work.assumed[decision] *= 1 - step
            if shortfall:
                values = self.option_values(node)
                others = [
                    each for each in SLOTS if each != slot and layout.children[decision, each] != NO_NODE
                ]
                order = np.argsort(values[others].max(axis=0) - values[slot])
                ahead = held[order].cumsum() - held[order]
                work.assumed[decision, order[ahead < _ASSUMED_SHARES[slot]]] += step * shortfall

    def reach(self, node: int) -> Floats:
        """[class]: how often each class makes the choices that lead to this node's range."""
        place = self.work.places[node]
        reach: Floats = self.work.held[place] * self.work.shares[place] / np.maximum(DEALT, 1e-9)
        return reach
