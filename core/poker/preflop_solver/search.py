"""Finding the equilibrium of one tree, by counterfactual regret minimisation."""

from itertools import count

import numpy as np

from core.poker.preflop_solver.choices import ALL_IN, CALL, FOLD, RAISE, SLOTS
from core.poker.preflop_solver.endings import endings_of
from core.poker.preflop_solver.game import Game
from core.poker.preflop_solver.hand_classes import DEALT, WIDTH, matchup_tables
from core.poker.preflop_solver.layout import layout_of
from core.poker.preflop_solver.passes import (
    BEST,
    FOLLOW,
    LEARN,
    Floats,
    Indexes,
    Singles,
    Work,
    ascend,
    descend,
    multiply_down,
)
from core.poker.preflop_solver.three_way import correlations_against, typical_correlations
from core.poker.preflop_solver.tree import ANY_TWO, NO_NODE, Tree

RARE = 0.01
"""A played action that fewer hands than this take has an assumed range."""
# The share of a range that is assumed to take a rare action.
_ASSUMED_SHARES = {CALL: 0.1, RAISE: 0.05, ALL_IN: 0.04}
# An assumed all-in is drawn from this share of the range: the hands for which it is worth most.
_ASSUMED_SHOVES_FROM = 0.12
# An assumed range adapts to the replies for this many iterations. It then stands still, so that they settle.
_ASSUMING = 24

# A node is visited in every iteration if its importance reaches the accuracy asked for, or this figure.
# A lesser one is visited in proportion.
_LEAST_BUSY = 0.001
_LONGEST_PERIOD = 8
# A played action counts as at least this common when regrets are scaled.
_LEAST_USUAL = 0.05
_ROUND = 16
# No solve is accurate, and no frequency can be trusted, in fewer rounds than this.
_FEWEST_ROUNDS = 3
_MOST_EXACT_THREE_WAYS = 24
# A decision on the line may give up this many times what a seat may give up over a whole hand.
_LINE_SLACK = 2.0
# A run goes back to its best strategy only if the last has this many times its error.
_MUCH_WORSE = 2.0


class Search:
    """`strategy` is the average so far, [decision, slot, class]. Once it has run, `work` holds the ranges
    that it leads to and each hand's value with best play."""

    def __init__(self, game: Game, tree: Tree) -> None:
        self.tree = tree
        self.layout, self.unused_locks = layout, _ = layout_of(game, tree)
        self.endings, self.big_blind_worth = endings_of(game, tree)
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
        self.assumed_since = {node: 0 for node in tree.added if not self._is_locked(node, tree.played[node])}
        """{node: the iteration from which its played action has had an assumed range}"""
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
            ties=np.zeros((nodes, WIDTH), np.float32),
            usual_chances=np.ones(decisions),
            visits=np.zeros(decisions, np.intp),
            regrets=np.zeros_like(self.strategy),
            latest=self.strategy.copy(),
            average=np.zeros_like(self.strategy),
            visited=np.zeros(nodes, np.intp),
            places=np.zeros(nodes, np.intp),
            held=np.zeros((places, WIDTH), np.float32),
            removal=np.zeros((places, WIDTH), np.float32),
            equity=np.zeros((places, WIDTH), np.float32),
            shares=np.zeros(places),
            frequencies=np.zeros((decisions, len(SLOTS)), np.float32),
            chances=np.zeros(nodes),
            values=np.zeros((layout.rows.max() + 1, WIDTH), np.float32),
            folded_values=np.zeros(layout.rows.shape, np.float32),
            scratch=np.zeros((3 * roles.shape[1] + 5, WIDTH), np.float32),
        )

    def run(self, accuracy: float, most_rounds: int) -> None:
        """Until no seat can gain `accuracy` a hand, nor much more at any one decision of the line.

        Three or more players can chase one another in circles, so a run that stops short keeps its best.
        """
        self._survey(reprice=False)
        least_error, best, assumed = np.inf, self.strategy, 0
        for done in count(1):
            self._play_round()
            self._survey(reprice=done.bit_count() == 1)
            if done >= _FEWEST_ROUNDS:
                self._notice_rare_actions()
                if all(self.iterations >= since + 2 * _ASSUMING for since in self.assumed_since.values()):
                    self._measure()
                    error = max(self.exploitability, self.line_loss / _LINE_SLACK)
                    if error <= accuracy:
                        return
                    # One more assumed range makes it another game, so the earlier errors no longer count.
                    if error < least_error or len(self.assumed_since) > assumed:
                        least_error, best, assumed = error, self.strategy, len(self.assumed_since)
                    if done >= most_rounds:
                        if error > _MUCH_WORSE * least_error:
                            self.adopt(best)
                        return
            doublings = np.clip(
                np.log2(max(accuracy, _LEAST_BUSY) / self.importance), 0, np.log2(_LONGEST_PERIOD)
            )
            self.work.periods[:] = 1 << doublings.astype(np.intp)

    def adopt(self, strategy: Singles) -> None:
        """Take a finished strategy in place of running."""
        self.strategy = strategy
        self._survey(reprice=True)
        self._measure()

    def _play_round(self) -> None:
        work = self.work
        for _ in range(_ROUND):
            visited = self._descend(work.latest, self.iterations)
            ascend(self.layout, self.endings, work, work.latest, visited, LEARN)
            self.iterations += 1
            for node, since in self.assumed_since.items():
                if self.iterations <= since + _ASSUMING:
                    self._assume_range(node, step=3 / (2 + self.iterations - since))
        self.strategy = work.average / work.average.sum(axis=1, keepdims=True)

    def _descend(self, strategy: Singles, iteration: int) -> int:
        work = self.work
        visited, places = descend(self.layout, work, strategy, iteration)
        np.matmul(work.held[:places], matchup_tables().equity, out=work.equity[:places])
        return visited

    def _survey(self, reprice: bool) -> None:
        """Work out the average strategy's ranges. `reprice` updates what is costly and changes slowly."""
        work = self.work
        self._descend(self.strategy, iteration=0)
        self._weigh_nodes()
        if reprice:
            work.ties[:] = (work.held @ matchup_tables().ties / work.removal)[work.places]
            self._price_three_ways()

    def _measure(self) -> None:
        layout, work, everything = self.layout, self.work, len(self.layout.actors)
        actors = layout.actors[self.nodes]
        ascend(layout, self.endings, work, self.strategy, everything, FOLLOW)
        first = np.flatnonzero(layout.ranges[self.nodes, actors] == ANY_TWO)
        watched = np.concatenate((self.nodes[first], self.line)).astype(np.intp)
        rows = layout.rows[watched, layout.actors[watched]]
        followed = work.values[rows]
        ascend(layout, self.endings, work, self.strategy, everything, BEST)
        gains = ((work.values[rows] - followed) * self._held_at(watched)).sum(axis=1)
        by_seat = np.bincount(actors[first], gains[: len(first)] * work.chances[self.nodes[first]], 1)
        self.exploitability = max(float(by_seat.max()), 0.0)
        self.line_loss = float(gains[len(first) :].max(initial=0))

    def _held_at(self, nodes: Indexes | int) -> Singles:
        """[..., class]: the range of the seat to act."""
        held: Singles = self.work.held[self.work.places[self.layout.ranges[nodes, self.layout.actors[nodes]]]]
        return held

    def _weigh_nodes(self) -> None:
        """Set `importance`, and `work.usual_chances`."""
        layout, work = self.layout, self.work
        children = np.maximum(layout.children, 0)
        usual = work.chances[children] / work.chances[self.nodes, None]
        on_line = layout.played[:, None] == SLOTS
        own = np.ones(
            (2, *layout.rows.shape)
        )  # [..., node, seat]: the seat's frequencies on the way, multiplied
        multiply_down(layout, np.where(on_line, 1, usual), own[0])
        # Folds are left out. The first strategy is uniform, and would make a run of them seem very rare.
        entering = on_line & (layout.played[:, None] != FOLD)
        multiply_down(layout, np.where(entering, np.maximum(usual, _LEAST_USUAL), 1), own[1])
        self.importance = own[0].prod(axis=1) / own[0].min(axis=1)
        work.usual_chances[:] = (
            own[1, self.nodes].prod(axis=1) / own[1, self.nodes, layout.actors[self.nodes]]
        )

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

    def _is_locked(self, node: int, slot: int) -> bool:
        lock = self.layout.locks[self.layout.numbers[node]]
        return bool(lock >= 0 and self.layout.locked[lock, slot].any())

    def is_rare(self, node: int, slot: int) -> bool:
        """Whether the equilibrium almost never takes this action, or its range is assumed."""
        if self._is_locked(node, slot):
            return False
        if node in self.assumed_since and slot == self.tree.played[node]:
            return True
        return slot != FOLD and bool(self.work.frequencies[self.layout.numbers[node], slot] < RARE)

    def _notice_rare_actions(self) -> None:
        for node, slot in self.tree.played.items():
            if self.is_rare(node, slot):
                self.assumed_since.setdefault(node, self.iterations)

    def _assume_range(self, node: int, step: float) -> None:
        """Move the range of a rare played action towards the hands that lose least by taking it."""
        slot, held, values = self.tree.played[node], self._held_at(node), self.option_values(node)
        # Against tight callers junk loses little by an all-in, but it is not what players shove.
        better = (values[slot] > values[slot][:, None]) @ held
        is_junk = (slot == ALL_IN) & (better > _ASSUMED_SHOVES_FROM)
        order = np.lexsort((np.delete(values, slot, axis=0).max(axis=0) - values[slot], is_junk))
        ahead = held[order].cumsum() - held[order]
        assumed = self.work.assumed[self.layout.numbers[node]]
        assumed *= 1 - step
        assumed[order[ahead < _ASSUMED_SHARES[slot]]] += step

    def reach(self, node: int) -> Floats:
        """[class]: how often each class makes the choices that lead to this node's range."""
        place = self.work.places[node]
        reach: Floats = self.work.held[place] * self.work.shares[place] / np.maximum(DEALT, 1e-9)
        return reach
