"""The compiled loops: one player's pass over one street's tree, on one board at a time.

A pass goes down with the other player's reach, prices the endings, and comes up with this player's
counterfactual values: for each hand, the sum over the opposing hands of their reach times the payoff.
Decisions are worked sixteen hands at a time, and endings sixteen endings at a time.

The kernels share one file because numba's cache watches only the contents of the called function's file.
"""

from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from core.poker.compiling import Compiler
from core.poker.postflop.lanes import Lanes, if_above, load, spread, store, transpose
from core.poker.postflop.runouts import LANES

Floats = NDArray[np.float32]

LEARN, FOLLOW, BEST, ADOPT = range(4)
"""What the player does in a pass: update regrets against the other's current strategy; follow the average
strategy; best-respond to the other's average; or best-respond and keep that as the average."""

DOWN, UP = 1, 2

# Unsigned, so that indexing with them needs no test for a negative index.
_FIRST, _ONE = cast(int, np.uintp(0)), cast(int, np.uintp(1))
_TINY = 1e-20
"""The least weight of an action, so that a hand with no positive regret plays every action alike."""
LEAST_REACH = 1e-10
"""Every hand reaches every decision at least this often, so that every line has values."""
_LEAST_SAY = 0.01
"""Added to a hand's reach when averaging, so that a hand keeps learning where it has stopped going."""


class Side(NamedTuple):
    """One player's arrays for one street. The hand axis is padded to a whole number of lanes."""

    entries: NDArray[np.uint32]
    """[entry]: the sequence of the street before."""
    nodes: NDArray[np.uint32]
    """[node, 3]: the sequence before it, its first action's sequence, and the one after its last."""
    endings: NDArray[np.uint32]
    """[ending]: the sequence."""
    showdowns: int
    """How many of the endings are showdowns. They come first."""
    payoffs: Floats
    """[term, ending]: a win, a tie and a loss; or, with `matrices`, what each is multiplied by."""
    matrices: Floats
    """[board, term, other's hand, hand]. Empty unless this is a quick flop's turn."""
    chances: Floats
    """[board]"""
    counts: NDArray[np.uint16]
    """[board]: how many hands."""
    slots: NDArray[np.uint16]
    """[board, hand of the street before]: see `Hands`, as for the next two."""
    cards: NDArray[np.uint8]
    ranks: NDArray[np.int16]
    twins: NDArray[np.uint16]
    """[board, hand]: the same two cards' place in the other's range."""
    leaders: NDArray[np.uint16]
    """[board, hand]: see `Hands.leaders`. Empty if no suits are alike."""
    regrets: Floats
    """[board, action, hand]. An action's number is its sequence less the number of entries."""
    average: Floats
    """[board, action, hand]: in proportion to the average strategy."""
    locked: Floats
    """[node, hand]: 1 where the strategy is fixed. Empty if it is nowhere."""
    flow: Floats
    """[sequence, hand]: values during this player's pass, and reach during the other's."""
    by_hand: Floats
    """[hand, lane]: the same for sixteen endings."""
    by_card: Floats
    """[card, lane]: room for running totals."""


class Pass(NamedTuple):
    mode: int
    keep: float
    """What positive regrets are multiplied by. Negative ones are halved."""
    say: float
    """This iteration's weight in the average."""


_compiler = Compiler(vectorise=False)


@_compiler.inner_loop
def _enter(own: Side, other: Side, board: int, reach_before: Floats) -> None:
    """Clear the values, and bring the other's reach from the street before into this board's order."""
    for sequence in range(len(own.flow)):
        for hand in range(0, own.flow.shape[1], LANES):
            store(own.flow, sequence, hand, spread(0))
    for entry in range(len(other.entries)):
        for hand in range(0, other.flow.shape[1], LANES):
            store(other.flow, entry, hand, spread(0))
        reach, before, slots = other.flow[entry], reach_before[other.entries[entry]], other.slots[board]
        for hand in range(len(slots)):
            reach[slots[hand]] += before[hand]


@_compiler.inner_loop
def _leave(own: Side, board: int, values_before: Floats) -> None:
    chance, slots = own.chances[board], own.slots[board]
    for entry in range(len(own.entries)):
        values, before = own.flow[entry], values_before[own.entries[entry]]
        for hand in range(len(slots)):
            before[hand] += chance * values[slots[hand]]


@_compiler.inner_loop
def _push_reach(side: Side, board: int, walk: Pass) -> None:
    """reach[action] = reach[before] × strategy, where the strategy is in proportion to positive weights."""
    learning = walk.mode == LEARN
    average, reach, offset = side.average[board], side.flow, len(side.entries)
    weights = side.regrets[board] if learning else average
    tiny, least = spread(_TINY), spread(LEAST_REACH)
    for node in range(len(side.nodes)):
        before, first, last = side.nodes[node, 0], side.nodes[node, 1], side.nodes[node, 2]
        for hand in range(0, side.counts[board], LANES):
            total = spread(0)
            for action in range(first, last):
                weight = load(weights, action - offset, hand)
                total += if_above(weight, tiny, weight, tiny)
            arrived, scale = load(reach, before, hand), spread(1) / total
            say = (arrived + spread(_LEAST_SAY)) * spread(walk.say)
            for action in range(first, last):
                weight = load(weights, action - offset, hand)
                share = if_above(weight, tiny, weight, tiny) * scale
                store(reach, action, hand, arrived * share + least)
                if learning:
                    store(average, action - offset, hand, load(average, action - offset, hand) + say * share)


@_compiler.inner_loop
def _pull_values(side: Side, board: int, walk: Pass) -> None:
    """values[before] += the value of each decision, from the last to the first."""
    values, offset = side.flow, len(side.entries)
    weights = side.regrets[board] if walk.mode == LEARN else side.average[board]
    zero, tiny = spread(0), spread(_TINY)
    for node in range(len(side.nodes) - 1, -1, -1):
        before, first, last = side.nodes[node, 0], side.nodes[node, 1], side.nodes[node, 2]
        for hand in range(0, side.counts[board], LANES):
            locked = load(side.locked, node, hand) if len(side.locked) else zero
            total, weighted, best = zero, zero, spread(-np.inf)
            for action in range(first, last):
                weight, value = load(weights, action - offset, hand), load(values, action, hand)
                weight = if_above(weight, tiny, weight, tiny)
                total += weight
                weighted += weight * value
                best = if_above(value, best, value, best)
            worth = weighted / total
            if walk.mode == LEARN:
                for action in range(first, last):
                    old = load(weights, action - offset, hand)
                    new = old * if_above(old, zero, spread(walk.keep), spread(0.5))
                    new += load(values, action, hand) - worth
                    store(weights, action - offset, hand, if_above(locked, zero, old, new))
            elif walk.mode != FOLLOW:
                worth = if_above(locked, zero, worth, best)
                if walk.mode == ADOPT:
                    for action in range(first, last):
                        old = load(weights, action - offset, hand)
                        new = if_above(best, load(values, action, hand), zero, spread(1))
                        store(weights, action - offset, hand, if_above(locked, zero, old, new))
            store(values, before, hand, load(values, before, hand) + worth)


@_compiler.inner_loop
def _share_values(side: Side, board: int) -> None:
    """Give hands that differ only by a swap of suits their mean value, since one card was dealt for all."""
    leaders, sizes = side.leaders[board], side.by_hand[:, 0]
    for hand in range(side.counts[board]):
        sizes[hand] = 0
        sizes[leaders[hand]] += 1
    for sequence in range(len(side.flow)):
        values = side.flow[sequence]
        for hand in range(side.counts[board]):
            leader = leaders[hand]
            share = values[hand] / sizes[leader]
            values[hand] = 0
            values[leader] += share
        for hand in range(side.counts[board]):
            values[hand] = values[leaders[hand]]


@_compiler.inner_loop
def _count_in(by_card: Floats, cards: NDArray[np.uint8], reach: Floats, hand: int) -> Lanes:
    """Add an opposing hand's reach to the running totals of its two cards, and return it."""
    amount = load(reach, hand, 0)
    store(by_card, cards[hand, 0], 0, load(by_card, cards[hand, 0], 0) + amount)
    store(by_card, cards[hand, 1], 0, load(by_card, cards[hand, 1], 0) + amount)
    return amount


@_compiler.inner_loop
def _unblocked(total: Lanes, by_card: Floats, cards: NDArray[np.uint8], hand: int) -> Lanes:
    return total - load(by_card, cards[hand, 0], 0) - load(by_card, cards[hand, 1], 0)


@_compiler.inner_loop
def _sweep(own: Side, other: Side, board: int, group: int) -> None:
    """Price sixteen endings in one sweep over both ranges, from the weakest hand to the strongest.

    value = (win - tie) × weaker + (tie - loss) × (weaker or equal) + loss × all

    Each term is the opposing reach so far, less the part of it that holds either of this hand's cards.
    That takes the hand's twin away twice, so it is added back once. A fold pays win = tie = loss.
    """
    win, tie, loss = load(own.payoffs, 0, group), load(own.payoffs, 1, group), load(own.payoffs, 2, group)
    values, reach, by_card = own.by_hand, other.by_hand, own.by_card
    cards, ranks, twins, count = own.cards[board], own.ranks[board], own.twins[board], own.counts[board]
    rival_cards, rival_ranks = other.cards[board], other.ranks[board]
    total = spread(0)
    for card in range(len(by_card)):
        store(by_card, card, 0, total)
    start = end = rival = _FIRST
    while group < own.showdowns and start < count:
        rank = ranks[start]
        while rival_ranks[rival] < rank:
            total += _count_in(by_card, rival_cards, reach, rival)
            rival += _ONE
        while ranks[end] == rank:
            store(values, end, 0, (win - tie) * _unblocked(total, by_card, cards, end))
            end += _ONE
        while rival_ranks[rival] == rank:
            total += _count_in(by_card, rival_cards, reach, rival)
            rival += _ONE
        while start < end:
            store(
                values,
                start,
                0,
                load(values, start, 0) + (tie - loss) * _unblocked(total, by_card, cards, start),
            )
            start += _ONE
    while rival < other.counts[board]:
        total += _count_in(by_card, rival_cards, reach, rival)
        rival += _ONE
    for hand in range(count):
        rest = loss * _unblocked(total, by_card, cards, hand) + tie * load(reach, twins[hand], 0)
        store(values, hand, 0, load(values, hand, 0) + rest)


@_compiler.inner_loop
def _multiply(own: Side, other: Side, board: int, group: int) -> None:
    """Price sixteen endings as: the sum over terms of payoff × (matrix @ reach)."""
    values, reach = own.by_hand, other.by_hand
    for term in range(len(own.payoffs)):
        if not _any(own.payoffs[term, group : group + LANES]):
            continue
        payoff, matrix = load(own.payoffs, term, group), own.matrices[board, term]
        for hand in range(0, own.counts[board], 8):
            # Eight separate sums keep the processor's multipliers busy.
            a = b = c = d = e = f = g = h = spread(0)
            for rival in range(other.counts[board]):
                amount, row = load(reach, rival, 0), matrix[rival, hand:]
                a += spread(row[0]) * amount
                b += spread(row[1]) * amount
                c += spread(row[2]) * amount
                d += spread(row[3]) * amount
                e += spread(row[4]) * amount
                f += spread(row[5]) * amount
                g += spread(row[6]) * amount
                h += spread(row[7]) * amount
            sums = (a, b, c, d, e, f, g, h)
            for index in range(8):
                store(values, hand + index, 0, load(values, hand + index, 0) + payoff * sums[index])


@_compiler.inner_loop
def _any(amounts: Floats) -> bool:
    found = False
    for amount in amounts:
        found |= amount != 0
    return found


@_compiler.inner_loop
def _price_endings(own: Side, other: Side, board: int) -> None:
    """values[sequence] += what each ending is worth. Endings are turned into lanes, and back."""
    for group in range(0, len(own.endings), LANES):
        for hand in range(0, other.counts[board], LANES):
            for lane in range(LANES):
                store(other.by_hand, hand + lane, 0, load(other.flow, other.endings[group + lane], hand))
            transpose(other.by_hand, hand)
        for hand in range(own.flow.shape[1]):
            store(own.by_hand, hand, 0, spread(0))
        if len(own.matrices):
            _multiply(own, other, board, group)
        else:
            _sweep(own, other, board, group)
        for hand in range(0, own.counts[board], LANES):
            transpose(own.by_hand, hand)
            for lane in range(LANES):
                sequence = own.endings[group + lane]
                store(
                    own.flow,
                    sequence,
                    hand,
                    load(own.flow, sequence, hand) + load(own.by_hand, hand + lane, 0),
                )


@_compiler.entry_point
def visit(
    own: Side, other: Side, first: int, last: int, reach: Floats, values: Floats, walk: Pass, legs: int
) -> None:
    """Walk the street on these boards. `reach` and `values` are the `flow` of the street before.

    The last street goes `DOWN | UP` at once. On the others, the next street is visited in between.
    """
    for board in range(first, last):
        if legs & DOWN:
            _enter(own, other, board, reach)
            _push_reach(other, board, walk)
            _price_endings(own, other, board)
        if legs & UP:
            if len(own.leaders):
                _share_values(own, board)
            _pull_values(own, board, walk)
            _leave(own, board, values)
