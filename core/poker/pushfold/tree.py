"""Every decision at a table of some size, numbered so that a strategy is one array.

The nodes are the shoves, then the calls, then the overcalls. A *chain* is the nodes that face the same
all-in players: they come in seat order, and the first to go all-in ends the chain.
"""

from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from core.poker.pushfold.game import Node

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]


@dataclass(frozen=True)
class Round:
    """The nodes that face the same number of all-in players."""

    span: slice
    """Their place among all nodes."""
    players: Indexes
    """[node, role]: the seats of the shover, the caller and the overcaller, as far as there are any."""
    parent: Indexes
    """[node]: the node of the round before whose all-in is being faced."""
    chains: Floats
    """[parent, node]: 1 for the nodes that face that all-in."""
    earlier: Floats
    """[node, node]: 1 where the second acts before the first, in the same chain."""


@dataclass(frozen=True)
class Tree:
    nodes: tuple[Node, ...]
    index: dict[Node, int]
    actor: Indexes
    """[node]: the seat to act."""
    shoves: Round
    calls: Round
    overcalls: Round


@cache
def tree_for(seats: int) -> Tree:
    # The big blind never acts first in: if all fold, the hand is over.
    levels: list[list[Node]] = [[()], [(seat,) for seat in range(seats - 1)]]
    levels += [list(combinations(range(seats), size)) for size in (2, 3)]
    rounds, start = [], 0
    for size in (1, 2, 3):
        parents, level = levels[size - 1], levels[size]
        parent = np.array([parents.index(node[:-1]) for node in level], dtype=np.intp)
        rounds.append(
            Round(
                span=slice(start, start + len(level)),
                players=np.array(level, dtype=np.intp).reshape(-1, size),
                parent=parent,
                chains=np.equal.outer(np.arange(len(parents)), parent).astype(np.float64),
                earlier=np.tril(np.equal.outer(parent, parent), -1).astype(np.float64),
            )
        )
        start += len(level)
    nodes = tuple(node for level in levels[1:] for node in level)
    actor = np.array([node[-1] for node in nodes], dtype=np.intp)
    return Tree(nodes, {node: index for index, node in enumerate(nodes)}, actor, *rounds)
