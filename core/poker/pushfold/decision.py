"""One hand at one node of a solved game: all-in against fold, and the reasons."""

from dataclasses import dataclass

import numpy as np

from core.poker.pushfold.game import Node
from core.poker.pushfold.payoffs import THREE_WAY_ORDERS, TWO_WAY_ORDERS
from core.poker.pushfold.solver import Solution
from core.poker.pushfold.three_way import order_weights
from core.poker.pushfold.tree import Floats
from core.poker.pushfold.values import held_ranges, ranges_of


@dataclass(frozen=True)
class Showdown:
    """Hero all-in against the other seats of a call or an overcall node, with nobody else in."""

    node: Node
    chance: float
    """For a shove, that this seat is the first to call; otherwise 1."""
    equity: float
    """Hero's share of the main pot."""
    chip_price: float
    """The equity at which this showdown is worth as many chips as a fold."""
    price: float
    """The same in prizes, if there are any."""

    @property
    def risk_premium(self) -> float:
        return self.price - self.chip_price


@dataclass(frozen=True)
class Decision:
    node: Node
    hand: int
    """The class."""
    frequency: float
    """How often the solution goes all-in with it."""
    gain: float
    """All-in less fold, in big blinds or their worth in prizes."""
    prize_gain: float | None
    """The same in the payouts' unit, if there are any."""
    chip_gain: float
    """The same in big blinds if only chips counted, against the same ranges."""
    all_fold: float
    """The chance that everyone still to act folds."""
    steal: float
    """For a shove, the part of `gain` that comes from the times when all fold; otherwise 0."""
    showdowns: tuple[Showdown, ...]
    """One for each seat that could call a shove, or just the one that hero would call into."""

    @property
    def equity(self) -> float:
        """Hero's share of the main pot, averaged over the showdowns."""
        return self._average([showdown.equity for showdown in self.showdowns])

    @property
    def risk_premium(self) -> float:
        return self._average([showdown.risk_premium for showdown in self.showdowns])

    def _average(self, figures: list[float]) -> float:
        # If nobody ever calls, every seat counts alike.
        return float(np.average(figures, weights=[showdown.chance + 1e-12 for showdown in self.showdowns]))


def decide(solution: Solution, node: Node, hand: int) -> Decision:
    """`node` is `(hero,)` first in, `(shover, hero)` or `(shover, caller, hero)`, and `hand` is a class."""
    game, tree, values = solution.game, solution.tree, solution.values
    index, hero = tree.index[node], node[-1]
    gain = float(solution.gains[index, hand])
    all_fold, steal = 1.0, 0.0
    if len(node) == 1:
        calls = [(hero, caller) for caller in range(hero + 1, game.seats)]
        chances = values.first_caller[tree.calls.parent == hero, hand].tolist()
        showdowns = [_showdown(solution, node, *each, hand) for each in zip(calls, chances, strict=True)]
        all_fold = 1 - sum(chances)
        steal = all_fold * float(solution.payoffs.uncontested[hero, hero] - values.fold[index])
    else:
        showdowns = [_showdown(solution, node, node, 1.0, hand)]
        if len(node) == 2:
            all_fold = float(solution.overcalls.heads_up[index - tree.calls.span.start, 1, hand])
    return Decision(
        node=node,
        hand=hand,
        frequency=float(solution.strategy[index, hand]),
        gain=gain,
        prize_gain=gain * float(solution.payoffs.big_blind_worth[hero]) if game.plays_for_money else None,
        chip_gain=float(solution.chip_gains[index, hand]),
        all_fold=all_fold,
        steal=steal,
        showdowns=tuple(showdowns),
    )


def _showdown(solution: Solution, decided: Node, players: Node, chance: float, hand: int) -> Showdown:
    """The price is (fold − lose) / (win − lose), with win and lose the mean values of those results."""
    game, tree, hero = solution.game, solution.tree, decided[-1]
    role = players.index(hero)
    if len(players) == 2:
        rival = solution.weights(players if role == 0 else players[:1])
        # Seen from hero's side, whichever of the two went all-in first.
        orders, weights = TWO_WAY_ORDERS[:, :: 1 - 2 * role], ranges_of(rival[None]).results[0, :, hand]
        rows = (orders[:, None] == TWO_WAY_ORDERS).all(axis=2).argmax(axis=1)
        place = (tree.index[players] - tree.calls.span.start, rows, hero)
        values, chips = solution.payoffs.two_way[place], solution.chip_payoffs.two_way[place]
    else:
        row, orders = tree.index[players] - tree.overcalls.span.start, THREE_WAY_ORDERS
        weights = order_weights(tree, held_ranges(solution.strategy))[row, role, :, hand].astype(np.float64)
        values = solution.payoffs.three_way[row, :, hero]
        chips = solution.chip_payoffs.three_way[row, :, hero]
    best = orders == 0
    shares = best[:, role] / best.sum(axis=1)

    def price(values: Floats, fold: float) -> float:
        win, lose = (np.average(values[shares == end], weights=weights[shares == end]) for end in (1, 0))
        return float(np.clip((fold - lose) / (win - lose), 0, 1)) if win > lose else 0.0

    chip_price = price(chips, -game.posted(hero) / game.blinds.big)
    fold = np.concatenate((solution.values.fold, solution.overcalls.fold))[tree.index[decided]]
    return Showdown(
        node=players,
        chance=chance,
        equity=float(np.average(shares, weights=weights)),
        chip_price=chip_price,
        price=price(values, fold) if game.plays_for_money else chip_price,
    )
