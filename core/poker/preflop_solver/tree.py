"""Every way that the betting can go, grown from `HandState` around the line that was played.

Nodes are numbered depth first, so a subtree is a run of numbers. A player with no choice has no node.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.errors import UserError
from core.poker.hand_state import Action, HandState, Move, exact
from core.poker.preflop_solver.choices import (
    ALL_IN,
    CALL,
    FOLD,
    RAISE,
    SLOTS,
    Betting,
    default_totals,
    is_committing,
)
from core.poker.preflop_solver.game import Game, Kind
from core.poker.street import Street
from core.poker.table import Post, Table

USUAL_ROOM = 3
"""How many players may enter the pot, unless the played line brings in more."""
NO_NODE = -1
ANY_TWO = 0
"""In `Tree.ranges`: a player who has made no choice. It is the root's number, which no action leads to."""

Path = tuple[tuple[int, float], ...]
"""The player and the total of each action but the folds, which follow from them."""


def path_of(state: HandState) -> Path:
    return tuple((a.player, a.total) for a in state.actions if a.move is not Move.FOLD)


@dataclass
class Tree:
    """Lists by node."""

    states: list[HandState] = field(default_factory=list)
    bettings: list[Betting] = field(default_factory=list)
    children: list[list[int]] = field(default_factory=list)
    """[node, slot]. Every decision has a fold, even beside a free check, since EVs are counted from it."""
    ends: list[int] = field(default_factory=list)
    """The first node after this one's subtree."""
    ranges: list[tuple[int, ...]] = field(default_factory=list)
    """[node, seat]: the node that the seat's last choice led to, or `ANY_TWO`."""
    played: dict[int, int] = field(default_factory=dict)
    """{node: slot} along the line."""
    added: list[int] = field(default_factory=list)
    """The nodes of the line at which the usual tree has nothing like the played action."""
    asked: int = NO_NODE
    """Where the line ends."""
    decisions: dict[tuple[Path, int], int] = field(default_factory=dict)
    """{(path, seat to act): node}"""
    arrivals: dict[Path, int] = field(default_factory=dict)
    """{path: the node that its last action leads to}"""

    @cached_property
    def folded(self) -> NDArray[np.bool_]:
        """[node, seat], once the tree is complete."""
        sets: dict[frozenset[int], int] = {}
        rows = [sets.setdefault(state.folded, len(sets)) for state in self.states]
        seats = range(self.states[0].table.seats)
        return np.array([[seat in folded for seat in seats] for folded in sets])[rows]


class _Room(NamedTuple):
    """Limits that keep the tree small: a player who would pass one folds."""

    entrants: int
    matching: int
    """How many may put in the current bet."""


def build_tree(game: Game, line: HandState, *, whole: bool, room_after_fold: int) -> Tree:
    """The tree from the line's first voluntary action, or from the deal if `whole`.

    If the first player folds instead, the rest of the hand is grown with `room_after_fold` entrants.
    """
    if line.street is not Street.PREFLOP:
        raise ValueError("the line must stop before the flop")
    state, script = start_of(game.table, line), line.actions
    while script and script[0].move is Move.FOLD and not whole:
        state, script = _follow(state, script[0]), script[1:]
    builder = _Builder(game, room_after_fold)
    room = _Room(USUAL_ROOM, USUAL_ROOM)
    builder.grow(state, Betting.of(state), (), (ANY_TWO,) * game.table.seats, room, script)
    return builder.tree


def start_of(table: Table, line: HandState) -> HandState:
    """The line's hand as the cards were dealt, with whatever was posted in it."""
    blinds = list(line.bets)
    for action in line.actions:
        blinds[action.player] = exact(blinds[action.player] - action.paid)
    antes = [exact(a - b - c) for a, b, c in zip(line.put_in, line.bets, line.dead, strict=True)]
    return HandState.start(table, tuple(map(Post, antes, blinds, line.dead)), line.added)


def _follow(state: HandState, action: Action) -> HandState:
    if state.waiting[:1] != (action.player,):
        raise UserError(f"{state.table.names[action.player]} acts out of turn in this line.")
    return state.record(action.player, action.move, action.paid)


def slot_of(state: HandState, action: Action) -> int:
    """The slot of an action that was taken at this state. A raise of most of the stack counts as all-in."""
    if action.move is Move.RAISE:
        return ALL_IN if is_committing(action.total, state) else RAISE
    return FOLD if action.move is Move.FOLD else CALL


class _Builder:
    def __init__(self, game: Game, room_after_fold: int) -> None:
        self.game, self.room_after_fold = game, room_after_fold
        self.tree = Tree()
        self.listed = True
        """Whether the nodes being grown can be looked up. Those of a rough subtree cannot."""

    def grow(
        self,
        state: HandState,
        betting: Betting,
        path: Path,
        ranges: tuple[int, ...],
        room: _Room,
        script: tuple[Action, ...] | None,
    ) -> None:
        """Add this state's subtree. `script` is the rest of the played line, or None off it."""
        while state.waiting:
            seat = state.waiting[0]
            matching = state.bets.count(state.current_bet)
            if script is not None and not (script and script[0].move is Move.FOLD):
                # Whoever is in the line has a real choice, and so has one more player behind.
                room = _Room(max(room.entrants, len(betting.entered) + 2), max(room.matching, matching + 2))
            admitted = seat in betting.entered or len(betting.entered) < room.entrants
            if admitted and matching < room.matching and (state.to_call or state.can_raise):
                break
            if script:
                state, script = _follow(state, script[0]), script[1:]
            else:
                state = state.fold() if state.to_call else state.check_or_call()
            if state.actions[-1].move is not Move.FOLD:
                betting, path = betting.after(seat, Move.CHECK), (*path, (seat, state.bets[seat]))
                if self.listed:
                    self.tree.arrivals[path] = ranges[seat]
        if script and not state.waiting:
            _follow(state, script[0])

        tree, node = self.tree, len(self.tree.states)
        tree.states.append(state)
        tree.bettings.append(betting)
        tree.children.append([NO_NODE] * len(SLOTS))
        tree.ranges.append(ranges)
        tree.ends.append(node + 1)
        if script == ():
            tree.asked = node
        if state.waiting:
            self._branch(node, path, room, script)
            tree.ends[node] = len(tree.states)

    def _branch(self, node: int, path: Path, room: _Room, script: tuple[Action, ...] | None) -> None:
        tree = self.tree
        state, betting, ranges = tree.states[node], tree.bettings[node], tree.ranges[node]
        seat = state.waiting[0]
        totals = default_totals(state, betting, self.game.all_in_or_fold)
        for lock in self.game.locks:
            if lock.kind is Kind.CALL and lock.covers(seat, betting.raises, betting.raiser):
                totals.setdefault(CALL, state.current_bet)
        played = None
        if script:
            _follow(state, script[0])
            played = tree.played[node] = slot_of(state, script[0])
            if played == CALL and CALL not in totals and not is_committing(script[0].total, state):
                tree.added.append(node)
            _add_played(totals, state, played, script[0].total)
        if self.listed:
            tree.decisions[path, seat] = node

        def rest(slot: int) -> tuple[Action, ...] | None:
            return script[1:] if script and slot == played else None

        for slot, total in sorted(totals.items()):
            child = tree.children[node][slot] = len(tree.states)
            paid = exact(total - state.bets[seat])
            move = Move.RAISE if slot != CALL else Move.CALL if paid else Move.CHECK
            onward = (*path, (seat, total))
            if self.listed:
                tree.arrivals[onward] = child
            self.grow(
                state.record(seat, move, paid),
                betting.after(seat, move),
                onward,
                (*ranges[:seat], child, *ranges[seat + 1 :]),
                room if slot == CALL else _Room(room.entrants, USUAL_ROOM),
                rest(slot),
            )
        if node == 0 and played != FOLD and self.room_after_fold < USUAL_ROOM:
            room, self.listed = _Room(self.room_after_fold, USUAL_ROOM), False
        tree.children[node][FOLD] = len(tree.states)
        self.grow(state.record(seat, Move.FOLD), betting, path, ranges, room, rest(FOLD))


def _add_played(totals: dict[int, float], state: HandState, slot: int, total: float) -> None:
    """The played action takes its slot. One that is as good as all-in is the only such action."""
    if slot == FOLD:
        return
    totals[slot] = total
    if total > state.bets[state.actor] and is_committing(state.current_bet, state):
        totals.pop(ALL_IN if slot == CALL else CALL, None)
