"""What going all-in gains over folding, for every hand at every node, given everyone's strategy.

A strategy is [node, class]: how often each class goes all-in. Along a chain, with f the chance of each
seat going all-in given our cards and v what we then expect,

    value = Σ over seats of (Π over earlier seats of (1 − f)) · f · v  +  (Π (1 − f)) · value if all fold

Card removal is counted between the players in the pot. Folded cards, our own included, are ignored.
Values are in big blinds, as in `Payoffs`.
"""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from core.poker.cards import CLASS_SIZES
from core.poker.preflop import class_matchups
from core.poker.pushfold.payoffs import FIRST_WINS, SECOND_WINS, TIE, Payoffs
from core.poker.pushfold.three_way import order_weights
from core.poker.pushfold.tree import Floats, Indexes, Round, Tree

DEALT = CLASS_SIZES / CLASS_SIZES.sum()
"""[class]: the chance of being dealt it."""
# Keeps every node reachable, so that it has a value even where the strategy never leads.
_ALMOST_SURE = 1 - 1e-9
_AS_SECOND = [TIE, SECOND_WINS, FIRST_WINS]


@dataclass(frozen=True)
class Ranges:
    """A strategy as the other players see it."""

    share: Floats
    """[node]: the share of all hands that goes all-in."""
    held: Floats
    """[node, class]: the chance of each class, for a player who did."""
    results: Floats
    """[node, order, class]: two-way results for a first player who holds the class, times `removal`."""
    removal: Floats
    """[node, class]: how much likelier the range is when we hold the class."""


@dataclass(frozen=True)
class Overcalls:
    """All that the shoves and calls need to know about a third player coming in."""

    gain: Floats
    """[overcall node, class]"""
    fold: Floats
    """[overcall node]: the value of folding."""
    turn: Floats
    """[overcall node]: the chance of coming to it, after the call."""
    heads_up: Floats
    """[call node, role, class]: the chance of no overcall, for the shover or caller with that class."""
    three_way_value: Floats
    """[call node, role, class]: the chance of an overcall times what they then expect."""
    table_heads_up: Floats
    """[call node]: `heads_up` over all hands."""
    table_three_way_value: Floats
    """[call node, seat]: `three_way_value` over all hands, for every seat."""


@dataclass(frozen=True)
class Values:
    gain: Floats
    """[shove or call node, class]"""
    fold: Floats
    """[shove or call node]: the value of folding."""
    turn: Floats
    """[shove or call node]: the chance that a hand comes to it."""
    called: Floats
    """[call node]: the chance that a hand has that call."""
    first_caller: Floats
    """[call node, shover's class]: the chance that this seat is the first to call."""


@cache
def _two_way_table() -> tuple[Floats, Floats]:
    """[second's class, order and first's class], and the range that an empty one is taken to be."""
    matchups = class_matchups()
    results = np.empty((3, *matchups.win.shape))
    results[TIE], results[FIRST_WINS], results[SECOND_WINS] = matchups.tie, matchups.win, matchups.win.T
    results *= matchups.pairs / matchups.pairs.sum() / np.outer(DEALT, DEALT)
    # A player who should never be all-in, and is, most likely has a big hand.
    surprise = 1e-9 * DEALT * (matchups.equity @ DEALT) ** 20
    return np.ascontiguousarray(results.reshape(-1, len(DEALT)).T), surprise


def held_ranges(strategy: Floats) -> Floats:
    """[node, class]: the chance of each class, for a player who went all-in there."""
    weights = strategy * DEALT + _two_way_table()[1]
    held: Floats = weights / weights.sum(axis=1, keepdims=True)
    return held


def ranges_of(strategy: Floats) -> Ranges:
    held = held_ranges(strategy)
    results = (held @ _two_way_table()[0]).reshape(len(held), 3, -1)
    return Ranges(strategy @ DEALT, held, results, results.sum(axis=1))


def overcall_values(tree: Tree, payoffs: Payoffs, strategy: Floats, rough: bool) -> Overcalls:
    calls, overcalls = tree.calls, tree.overcalls
    ranges = ranges_of(strategy[: calls.span.stop])
    call = calls.span.start + overcalls.parent  # [overcall node]: the node of the call, and of the shove
    shove = overcalls.players[:, 0]
    if len(call):
        weights = order_weights(tree, np.vstack((ranges.held, held_ranges(strategy[overcalls.span]))), rough)
    else:
        weights = np.zeros((0, 3, payoffs.three_way.shape[1], len(DEALT)), np.float32)
    own = np.take_along_axis(payoffs.three_way, overcalls.players[:, None], axis=2).transpose(0, 2, 1)
    sums = np.stack((np.ones_like(own), own), axis=2, dtype=np.float32) @ weights
    removal, value = sums[:, :, 0], sums[:, :, 1] / sums[:, :, 0]  # [node, role, class]

    share = strategy[overcalls.span] @ DEALT
    rival_removal = np.stack((ranges.removal[call], ranges.removal[shove]), axis=1)
    by_hand = (share[:, None, None] * removal[:, :2] / rival_removal).reshape(len(call), 2 * len(DEALT))
    first, _, heads_up = _chain_chances(overcalls, by_hand)
    three_way_value = overcalls.chains @ (first * value[:, :2].reshape(first.shape))

    orders = (weights[:, 0] @ ranges.held[shove, :, None].astype(np.float32))[:, :, 0]  # [node, order]
    together, two_way = _table_two_way(tree, payoffs, ranges)
    chance = share * orders.sum(axis=1) / together[overcalls.parent]
    three_way = np.einsum("no,nos->ns", orders / orders.sum(axis=1, keepdims=True), payoffs.three_way)
    table_first, _, table_heads_up = _chain_chances(overcalls, chance)
    chains = _chain_values(overcalls, chance, three_way, two_way)
    return Overcalls(
        gain=value[:, 2] - chains.fold[:, None],
        fold=chains.fold,
        turn=chains.turn,
        heads_up=heads_up.reshape(len(heads_up), 2, -1),
        three_way_value=three_way_value.reshape(len(heads_up), 2, -1),
        table_heads_up=table_heads_up,
        table_three_way_value=overcalls.chains @ (table_first[:, None] * three_way),
    )


def shove_and_call_values(tree: Tree, payoffs: Payoffs, strategy: Floats, overcalls: Overcalls) -> Values:
    """`strategy` needs only the rows of the shoves and calls."""
    shoves, calls = tree.shoves, tree.calls
    ranges = ranges_of(strategy[: calls.span.stop])
    shover, caller = calls.players.T
    call = np.arange(len(shover))

    def all_in_value(role: int, rival: slice | Indexes, payoff: Floats) -> Floats:
        two_way = (payoff[:, None] @ ranges.results[rival])[:, 0] / ranges.removal[rival]
        value: Floats = overcalls.heads_up[:, role] * two_way + overcalls.three_way_value[:, role]
        return value

    called_value = all_in_value(0, calls.span, payoffs.two_way[call, :, shover])
    calling_value = all_in_value(1, shover, payoffs.two_way[call, :, caller][:, _AS_SECOND])
    call_share = ranges.share[calls.span]
    first_caller, _, all_fold = _chain_chances(calls, call_share[:, None] * ranges.removal[calls.span])
    steal = payoffs.uncontested.diagonal()[:-1, None]
    shoving_value = calls.chains @ (first_caller * called_value) + all_fold * steal

    together, two_way = _table_two_way(tree, payoffs, ranges)
    after_call = overcalls.table_heads_up[:, None] * two_way + overcalls.table_three_way_value
    call_chance, shove_chance = call_share * together, ranges.share[shoves.span]
    facing = _chain_values(calls, call_chance, after_call, payoffs.uncontested[:-1])
    first_in = _chain_values(shoves, shove_chance, facing.value, payoffs.uncontested[-1:])
    fold = np.concatenate((first_in.fold, facing.fold))
    call_turn = (first_in.turn * shove_chance)[shover] * facing.turn
    return Values(
        gain=np.vstack((shoving_value, calling_value)) - fold[:, None],
        fold=fold,
        turn=np.concatenate((first_in.turn, call_turn)),
        called=call_turn * call_chance,
        first_caller=first_caller,
    )


def _table_two_way(tree: Tree, payoffs: Payoffs, ranges: Ranges) -> tuple[Floats, Floats]:
    """For each call node: the card removal between the two ranges, and [seat] the value of their showdown."""
    shover = ranges.held[tree.calls.parent, :, None]
    orders = (ranges.results[tree.calls.span] @ shover)[:, :, 0]
    together = orders.sum(axis=1)
    return together, (orders[:, None] @ payoffs.two_way)[:, 0] / together[:, None]


def _chain_chances(round_: Round, chance: Floats) -> tuple[Floats, Floats, Floats]:
    """From each node's chance of an all-in: that of being the first, of its turn, and of all folding."""
    chance = np.minimum(chance, _ALMOST_SURE)
    folds = np.log1p(-chance)
    turn = np.exp(round_.earlier @ folds)
    return turn * chance, turn, np.exp(round_.chains @ folds)


class _Chains(NamedTuple):
    value: Floats
    """[parent, seat]: before anyone in the chain has acted."""
    fold: Floats
    """[node]: the value to the seat there, if it folds."""
    turn: Floats
    """[node]: the chance that the earlier seats fold."""


def _chain_values(round_: Round, chance: Floats, all_in: Floats, all_fold: Floats) -> _Chains:
    """`all_in` is the value [node, seat] once that node has gone all-in, and `all_fold` is [parent, seat]."""
    first, turn, nobody = _chain_chances(round_, chance)
    entered, ended = first[:, None] * all_in, nobody[:, None] * all_fold
    later = (round_.earlier.T @ entered + ended[round_.parent])[np.arange(len(first)), round_.players[:, -1]]
    fold = later / (turn * (1 - np.minimum(chance, _ALMOST_SURE)))
    return _Chains(round_.chains @ entered + ended, fold, turn)
