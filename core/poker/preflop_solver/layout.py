"""A tree and its locks as the arrays that `passes` works on."""

import numpy as np

from core.poker.preflop_solver.choices import ALL_IN, CALL, FOLD, RAISE, SLOTS
from core.poker.preflop_solver.game import Game, Kind, Lock
from core.poker.preflop_solver.hand_classes import DEALT, RANK_COUNTS, WIDTH, padded, surprise
from core.poker.preflop_solver.passes import Layout, Singles
from core.poker.preflop_solver.tree import ANY_TWO, NO_NODE, Tree

_SLOT_OF = {Kind.FOLD: FOLD, Kind.CHECK: CALL, Kind.CALL: CALL, Kind.RAISE: RAISE, Kind.ALL_IN: ALL_IN}


def layout_of(game: Game, tree: Tree) -> tuple[Layout, tuple[Lock, ...]]:
    """Also the locks that hold at no decision."""
    actors = np.array([state.waiting[0] if state.waiting else -1 for state in tree.states])
    deciding = actors >= 0
    nodes = np.flatnonzero(deciding)
    numbers = np.where(deciding, deciding.cumsum(), (~deciding).cumsum()) - 1
    ranges, children = np.array(tree.ranges), np.array(tree.children)[nodes]

    valued = ~tree.folded & ((ranges != ANY_TWO) | ~deciding[:, None])
    valued[nodes, actors[nodes]] = True
    rows = np.where(valued, valued.cumsum().reshape(valued.shape) - 1, -1)

    free = children != NO_NODE
    # A free check leads to a state in which the player has paid nothing more.
    free[:, FOLD] = [
        call == NO_NODE or tree.states[call].stacks[seat] < tree.states[node].stacks[seat]
        for node, seat, call in zip(
            nodes.tolist(), actors[nodes].tolist(), children[:, CALL].tolist(), strict=True
        )
    ]
    locks, locked = np.full(len(nodes), -1), [np.zeros((len(SLOTS), WIDTH), np.float32)]
    used: set[Lock] = set()
    for decision, node in enumerate(nodes.tolist() if game.locks else ()):
        raises, raiser, *_ = tree.bettings[node]
        by_slot = {
            _locked_slot(lock, free[decision].tolist()): lock
            for lock in game.locks
            if lock.covers(actors[node], raises, raiser)
        }
        if holding := {slot: lock for slot, lock in by_slot.items() if free[decision, slot]}:
            locks[decision] = len(locked)
            locked.append(_locked_weights(holding))
            used.update(holding.values())
            passive = FOLD if free[decision, FOLD] else CALL
            free[decision, list(holding)] = False
            if not free[decision].any() or (raises == 0 and max(holding) >= RAISE):
                free[decision] = np.equal(SLOTS, passive)

    played = np.full(len(nodes), -1)
    played[numbers[list(tree.played)]] = list(tree.played.values())
    ends = np.array(tree.ends)
    layout = Layout(
        actors,
        numbers,
        ends,
        ranges,
        rows,
        children,
        free,
        locks,
        np.array(locked),
        played,
        DEALT,
        RANK_COUNTS,
        surprise(),
    )
    return layout, tuple(lock for lock in game.locks if lock not in used)


def _locked_slot(lock: Lock, offered: list[bool]) -> int:
    """A raise is all-in where there is no smaller one. Where only one of all-in and a call is offered against
    a raise, it stands for both, unless the lock only rules its action out."""
    slot = _SLOT_OF[lock.kind]
    if offered[slot] or slot == FOLD or not any(lock.weights):
        return slot
    if lock.kind is Kind.ALL_IN or (lock.kind is Kind.CALL and lock.raises):
        return ALL_IN + CALL - slot
    return ALL_IN if slot == RAISE else slot


def _locked_weights(by_slot: dict[int, Lock]) -> Singles:
    """[slot, class]. A hand that is locked to several actions is split between them."""
    weights = np.zeros((len(SLOTS), WIDTH), np.float32)
    for slot, lock in by_slot.items():
        weights[slot] = padded(lock.weights)
    weights /= np.maximum(weights.sum(axis=0), 1)
    return weights
