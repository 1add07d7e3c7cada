"""The Independent Chip Model (Malmuth–Harville): what each stack is worth in prizes.

A player's chance of taking the next place is their share of the chips still in. Payouts run from first
place down. Those beyond the number of players are already paid out, and an empty stack takes the lowest
prize that remains.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.poker.icm_race import Floats, race_equities

Amounts = Sequence[float] | Floats

# The recursion doubles in cost with each player; past this size the integral is cheaper.
_MOST_BY_RECURSION = 12
# Tables are taken in batches whose working arrays stay in the processor's cache.
_BATCH = 256


def icm_equities(stacks: Amounts, payouts: Amounts) -> Floats:
    """[player]: each stack's worth, in the payouts' unit. Empty stacks share the lowest prizes equally."""
    return batch_equities(np.asarray(stacks, dtype=np.float64)[None], payouts).ravel()


def batch_equities(stacks: Floats, payouts: Amounts, starting: Amounts | None = None) -> Floats:
    """[table, player]: the equities of many tables at once, such as every outcome of one hand.

    `stacks` is [table, player]. Players with no chips finish in the order of `starting`, their stacks
    before the hand ([player] or [table, player]); those who started level share their prizes.
    """
    stacks = np.asarray(stacks, dtype=np.float64)
    tables, players = stacks.shape
    prizes = remaining_prizes(payouts, players)
    equities = np.zeros(stacks.shape)
    if players <= _MOST_BY_RECURSION:
        for first in range(0, tables, _BATCH):
            equities[first : first + _BATCH] = _by_recursion(stacks[first : first + _BATCH], prizes)
    else:
        for table, chips in enumerate(stacks):
            alive = chips > 0
            equities[table, alive] = race_equities(chips[alive], prizes[: alive.sum()])
    if not stacks.all():
        _pay_busted(
            equities, stacks, prizes, np.broadcast_to(0 if starting is None else starting, stacks.shape)
        )
    return equities


def remaining_prizes(payouts: Amounts, players: int) -> Floats:
    """[place]: one prize for each player left, with 0 for the unpaid places."""
    prizes = np.zeros(players)
    prizes[: len(payouts)] = payouts[:players]
    return prizes


def risk_premium(bubble_factor: float) -> float:
    """The equity needed beyond 50% to take an even-money all-in."""
    return bubble_factor / (1 + bubble_factor) - 0.5


def chip_chop(stacks: Amounts, payouts: Amounts) -> Floats:
    """[player]: the deal in which each gets the next prize due, and the rest is split by chips."""
    chips = np.asarray(stacks, dtype=np.float64)
    prizes = remaining_prizes(payouts, len(chips))
    open_prizes, settled = np.split(prizes, [np.count_nonzero(chips)])
    assured = open_prizes[-1]
    shares = assured + (open_prizes - assured).sum() * chips / chips.sum()
    deal: Floats = np.where(chips > 0, shares, settled.sum() / max(len(settled), 1))
    return deal


class _Layer(NamedTuple):
    """All the sets of players of one size."""

    outside: Floats
    """[set, player]: 1 for the players not in the set."""
    members: NDArray[np.intp]
    """[member, set]"""
    without: NDArray[np.intp]
    """[member, set]: the set without that member, as an index into the layer before."""


@cache
def _layers(players: int) -> tuple[_Layer, ...]:
    layers = []
    index: dict[tuple[int, ...], int] = {}
    for size in range(players):
        sets = list(combinations(range(players), size))
        outside = np.array([[player not in group for player in range(players)] for group in sets], float)
        without = [[index[group[:i] + group[i + 1 :]] for group in sets] for i in range(size)]
        layers.append(_Layer(outside, np.array(sets, np.intp).T.copy(), np.array(without, np.intp)))
        index = {group: position for position, group in enumerate(sets)}
    return tuple(layers)


def _by_recursion(stacks: Floats, prizes: Floats) -> Floats:
    """[table, player]: the equities of those with chips.

    With rate(S) = P(the set S fills the top places) / (chips outside S), player i takes the next place
    with chance stack[i] · rate(S), and P(S) = Σ over i in S of stack[i] · rate(S without i).
    """
    chips = np.ascontiguousarray(stacks.T)  # [player, table]
    per_chip = np.zeros(chips.shape)
    rate = np.ones((1, len(stacks)))  # [set, table]
    for prize, layer in zip(np.trim_zeros(prizes, "b"), _layers(len(chips)), strict=False):
        if layer.members.size:
            rate = np.einsum("mst,mst->st", rate.take(layer.without, 0), chips.take(layer.members, 0))
        # Summing the outsiders, not subtracting from the total, keeps a tiny stack's digits.
        left = layer.outside @ chips
        left[left == 0] = np.inf
        rate /= left
        per_chip += prize * (layer.outside.T @ rate)
    per_chip *= chips
    return per_chip.T


def _pay_busted(equities: Floats, stacks: Floats, prizes: Floats, starting: Floats) -> None:
    table, player = np.nonzero(stacks == 0)
    standing = np.where(stacks > 0, np.inf, starting)[table]  # [busted player, rival]
    own = starting[table, player, None]
    ahead, level = (standing > own).sum(axis=1), (standing == own).sum(axis=1)
    paid_before = np.concatenate(([0], prizes.cumsum()))
    equities[table, player] = (paid_before[ahead + level] - paid_before[ahead]) / level
