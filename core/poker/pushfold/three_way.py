"""Three-way showdowns between ranges, from the table that `scripts/build_three_way_table.py` samples.

For three classes a, b, c and a finishing order, the table holds P(order | a, b, c) times the card-removal
weight P(a, b, c) / (P(a) · P(b) · P(c)). It is stored as a Tucker decomposition,

    table[order, a, b, c] ≈ Σ core[order, x, y, z] · basis[a, x] · basis[b, y] · basis[c, z]

so a range is reduced to a few dozen numbers before anything is summed. The 13 orders are four tensors
(no tie, a tie for first, for last, or of all three) with their axes swapped about.
"""

from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from core.poker.pushfold.payoffs import THREE_WAY_ORDERS
from core.poker.pushfold.tree import Floats, Indexes, Tree

Singles = NDArray[np.float32]

TABLE_FILE = "data/three_way.npz"
# The leading terms alone give equities to about half a point, for an eighth of the work.
_ROUGH_RANK = 32
# For each order, the one in which the shover and the caller have changed places.
_SWAPPED = (THREE_WAY_ORDERS[:, None, [1, 0, 2]] == THREE_WAY_ORDERS).all(axis=2).argmax(axis=1)


def by_role(ranked: Singles, order: Indexes) -> Singles:
    """[tie above, tie below, best, middle, worst hand] → [shover, caller, overcaller], for one order."""
    roles = np.argsort(order, kind="stable")
    tie_above, tie_below = (np.diff(order[roles]) == 0).astype(int)
    tensor: Singles = ranked[tie_above, tie_below].transpose(np.argsort(roles))
    return tensor


@cache
def order_table(rough: bool) -> tuple[Singles, Singles]:
    """The core as [x, order, y, z], and the basis."""
    with files("core.poker").joinpath(TABLE_FILE).open("rb") as stream, np.load(stream) as stored:
        core, basis = stored["core"].astype(np.float32), stored["basis"]
    if rough:
        core, basis = core[..., :_ROUGH_RANK, :_ROUGH_RANK, :_ROUGH_RANK], basis[:, :_ROUGH_RANK].copy()
    return np.ascontiguousarray(np.stack([by_role(core, order) for order in THREE_WAY_ORDERS], axis=1)), basis


def order_weights(tree: Tree, ranges: Floats, rough: bool = False) -> Singles:
    """[overcall node, role, order, class]: the table for a role's own hand, averaged over the other two's.

    `ranges` is [node, class]: the chance of each class for a player who went all-in there.
    """
    core, basis = order_table(rough)
    rank = len(core)
    reduced = ranges.astype(np.float32) @ basis
    shoves, calls, overcalls = (reduced[round_.span] for round_ in (tree.shoves, tree.calls, tree.overcalls))
    overcalled = np.unique(tree.overcalls.parent)
    shovers = tree.calls.parent[overcalled[-1]] + 1
    # One pass over the core serves every shoving and calling range, because the roles are interchangeable.
    against = np.vstack((shoves[:shovers], calls[overcalled])) @ core.reshape(rank, -1)
    against = against.reshape(len(against), -1, rank)  # [range, order and y, z]

    weights = np.empty((len(overcalls), 3, len(THREE_WAY_ORDERS), rank), np.float32)
    for against_caller, call in zip(against[shovers:], overcalled, strict=True):
        against_shover = against[tree.calls.parent[call]]
        chain = np.flatnonzero(tree.overcalls.parent == call)
        shape = (len(chain), -1, rank)
        weights[chain, 0] = (overcalls[chain] @ against_caller.T).reshape(shape)[:, _SWAPPED]
        weights[chain, 1] = (overcalls[chain] @ against_shover.T).reshape(shape)
        weights[chain, 2] = calls[call] @ against_shover.reshape(-1, rank, rank)
    by_class = (weights.reshape(-1, rank) @ basis.T).reshape(*weights.shape[:3], -1)
    # Compression can leave an impossible order slightly below zero.
    floored: Singles = np.maximum(by_class, np.float32(1e-9), out=by_class)
    return floored
