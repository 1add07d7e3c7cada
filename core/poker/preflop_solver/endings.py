"""What each end of the betting is worth to each seat, in big blinds.

A player's rivals are ranked from the largest stake to the smallest. The pots that the player wins, and so
the bounties too, depend only on how many of them the player beats before meeting a better hand.

An ending with a flop to play is priced as if it were checked down, and `passes` then moves each hand from its
equity to its share in `flop_values`. With prizes or bounties, playing on also puts the stacks at stake. That
is priced as a chance of (1 + SPR)^−1.1 that the best two hands get all-in.
"""

from functools import cache
from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.poker.hand_state import HandState
from core.poker.preflop_solver.flop_values import OPENED, RERAISED, UNRAISED, Cases, distinct_curves
from core.poker.preflop_solver.game import Game
from core.poker.preflop_solver.tree import Tree, path_of
from core.poker.worth import worth_changes

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Indexes = NDArray[np.intp]

_STACK_OFF_DECAY = 1.1
# The rake is taken from the final pot, which is about this many times the pot on the flop.
_POT_GROWTH = 2.0


class Endings(NamedTuple):
    """A *role* is a live player's place in the order of stakes."""

    players: Indexes
    """[ending, role]: the seat, or −1 past the last role."""
    live: Indexes
    """[ending]: the number of roles."""
    active: Indexes
    """[ending]: how many of the first roles can bet on the flop; 0 if there is no more betting."""
    values: Singles
    """[ending, role, rivals beaten]. Between two players, the entry after the win is the tie."""
    losses: Singles
    """[ending, role, way], among three players: what each way of losing to the first rival adds to `values`.
    The player beats the second rival, or is last as the first rival wins, or as the second does."""
    bystanders: Singles
    """[ending, winning role, seat]: for those who folded. Between two players, role 2 is the tie."""
    flop_pots: Singles
    """[ending, role]: what the pot that is played for after the flop is worth."""
    flop_curves: Indexes
    """[ending, role]: a row of `curves`."""
    curves: Singles
    """[curve, coefficient, class]: see `flop_values`."""


class _Group(NamedTuple):
    """The endings with one number of live players."""

    rows: Indexes
    players: Indexes
    active: Indexes
    flop_pot: Floats
    spr: Floats
    """[ending, role]"""
    outcomes: Floats
    """[(checked down, stacked off), ending, order, seat]: the final stacks."""
    places: Indexes
    """[ending, order, seat]"""


def endings_of(game: Game, tree: Tree) -> tuple[Endings, Floats]:
    """Also [seat]: the worth of a big blind in money."""
    table = game.table
    nodes = [node for node, state in enumerate(tree.states) if not state.waiting]
    states = [tree.states[node] for node in nodes]
    behind = np.array([state.stacks for state in states], dtype=np.float64)
    folded = tree.folded[nodes]
    live = table.seats - folded.sum(axis=1)
    groups = [
        _group(game, states[0], np.flatnonzero(live == count), behind, folded) for count in np.unique(live)
    ]

    stacks = np.vstack([group.outcomes.reshape(-1, table.seats) for group in groups])
    places = np.vstack([np.tile(group.places.reshape(-1, table.seats), (2, 1)) for group in groups])
    changes, big_blind_worth = worth_changes(table, stacks, places)
    worths = np.split(changes, np.cumsum([group.outcomes.size // table.seats for group in groups[:-1]]))

    roles = max(int(live.max()), 3)
    players, active = np.full((len(states), roles), -1), np.zeros(len(states), np.intp)
    values = np.zeros((len(states), roles, roles), np.float32)
    losses = np.zeros((len(states), 3, 3), np.float32)
    bystanders = np.zeros((len(states), roles, table.seats), np.float32)
    flop_pots, spr = np.zeros(players.shape, np.float32), np.zeros(players.shape)
    for group, worth in zip(groups, worths, strict=True):
        rows, count = group.rows, group.players.shape[1]
        own, by_way, others, slope = _priced(group, worth.reshape(group.outcomes.shape))
        players[rows, :count], active[rows], spr[rows, :count] = group.players, group.active, group.spr
        values[rows, :count, : own.shape[2]] = own
        losses[rows, : by_way.shape[1]] = by_way
        bystanders[rows, : others.shape[1]] = others
        flop_pots[rows, :count] = slope * group.flop_pot[:, None]
    initiative = np.zeros_like(players)
    for row in np.flatnonzero(active).tolist():
        raises, raiser, *_ = tree.bettings[nodes[row]]
        if raises:
            opened = raises == 1 and path_of(states[row])[0][0] == raiser
            initiative[row, players[row] == raiser] = OPENED if opened else RERAISED
        else:
            initiative[row] = UNRAISED
    crowded = (active[:, None] > 2).astype(np.intp)
    flop_curves, curves = distinct_curves(Cases(spr, _positions(game, players, active), initiative, crowded))
    return Endings(
        players, live, active, values, losses, bystanders, flop_pots, flop_curves, curves
    ), big_blind_worth


def _group(game: Game, sample: HandState, rows: Indexes, behind: Floats, folded: NDArray[np.bool_]) -> _Group:
    behind, folded = behind[rows], folded[rows]
    endings, count = np.arange(len(rows))[:, None], int((~folded[0]).sum())
    full = np.subtract(game.table.stacks, sample.dead)  # [seat]: the most that each can stake
    dead = sum(sample.dead) + sample.added
    staked = full - behind
    players = np.argsort(np.where(folded, np.inf, -full), axis=1, kind="stable")[:, :count]
    left = behind[endings, players]  # [ending, role]
    active = (left > 0).sum(axis=1)
    active[active < 2] = 0

    caps = staked[endings, players]
    pot = np.minimum(staked, caps[:, min(1, count - 1), None]).sum(axis=1) + dead
    all_in_cap = np.where(left > 0, 0, caps).max(axis=1)
    locked_up = np.where(all_in_cap > 0, np.minimum(staked, all_in_cap[:, None]).sum(axis=1) + dead, 0)
    rake = np.minimum(game.rake.share * pot * np.where(active, _POT_GROWTH, 1), game.rake.cap) * (count > 1)
    kept = 1 - np.minimum(rake / pot, 1)
    spr = np.minimum(left, left[:, min(1, count - 1), None]) / pot[:, None] * (active > 0)[:, None]

    orders = _orders(count)
    checked_down = np.repeat(staked[:, None], len(orders), axis=1)  # [ending, order, seat]
    outcomes = [_final_stacks(full, checked_down, dead, players, orders, kept)] * 2
    if game.table.plays_for_money and count > 1:
        best_two = players[:, np.argsort(orders, axis=1, kind="stable")[:, :2]]  # [ending, order, 2]
        at = (endings[:, :, None], np.arange(len(orders))[:, None], best_two)
        stacked_off = checked_down.copy()
        stacked_off[at] = np.maximum(checked_down[at], full[best_two].min(axis=2, keepdims=True))
        outcomes[1] = _final_stacks(full, stacked_off, dead, players, orders, kept)
    places = np.full(checked_down.shape, count)
    places[endings, :, players] = orders.T
    return _Group(rows, players, active, (pot - locked_up) * kept, spr, np.array(outcomes), places)


@cache
def _orders(count: int) -> Indexes:
    """[order, role]: places at showdown, 0 being the best.

    Every winner and runner-up, with the rest in the order of their stakes. Two players can also tie.
    """
    if count == 1:
        return np.zeros((1, 1), np.intp)
    best = permutations(range(count), 2)
    orders = [np.argsort([*two, *(role for role in range(count) if role not in two)]) for two in best]
    return np.array([*orders, (0, 0)] if count == 2 else orders)


def _final_stacks(
    full: Floats, staked: Floats, dead: float, players: Indexes, orders: Indexes, kept: Floats
) -> Floats:
    """[ending, order, seat], by the rules of `core.poker.pots`. `kept` is the share that the rake leaves."""
    seats = np.broadcast_to(players[:, None], (*staked.shape[:2], players.shape[1]))
    stakes = np.take_along_axis(staked, seats, axis=2)  # [ending, order, role]
    won = np.zeros(stakes.shape)
    below = np.zeros(staked.shape[:2])
    caps = np.sort(stakes, axis=2)
    for level in range(caps.shape[2]):
        cap = caps[:, :, level, None]
        total = np.minimum(staked, cap).sum(axis=2) + dead
        places = np.where(stakes >= cap, orders, len(orders))
        wins = places == places.min(axis=2, keepdims=True)
        # The top of a bet that nobody matched goes back unraked.
        unmatched = level == caps.shape[2] - 1
        won += wins * ((total - below) * (1 if unmatched else kept[:, None]) / wins.sum(axis=2))[:, :, None]
        below = total
    stacks: Floats = full - np.minimum(staked, caps[:, :, -1:])
    np.put_along_axis(stacks, seats, np.take_along_axis(stacks, seats, axis=2) + won, axis=2)
    # Rounding error must not keep a busted player alive, or make two equal outcomes differ.
    return stacks.round(6)


def _priced(group: _Group, worth: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """`values`, `losses`, `bystanders`, and [ending, role] the worth of a chip won after the flop."""
    count = group.players.shape[1]
    orders = _orders(count)
    seats = group.players[None, :, None]
    own, chips = (np.take_along_axis(each, seats, axis=3) for each in (worth, group.outcomes))
    means = own.mean(axis=2, keepdims=True)
    spread = chips - chips.mean(axis=2, keepdims=True)  # [lottery, ending, order, role]
    slopes = (own * spread).sum(axis=2, keepdims=True) / np.maximum(
        (spread**2).sum(axis=2, keepdims=True), 1e-18
    )
    risk = np.where(group.active, (1 + group.spr[:, 0]) ** -_STACK_OFF_DECAY, 0)[:, None, None]
    shift = risk * (slopes[1] - slopes[0])
    # A gain from getting all-in is a bounty, which goes with a hand's share of the pot. A loss falls on all.
    gain = risk * (means[1] - means[0])
    prize = np.maximum(gain, 0) * count / np.maximum(group.flop_pot, 1e-9)[:, None, None]
    won = np.where(orders == 0, group.flop_pot[:, None, None] / (orders == 0).sum(axis=1, keepdims=True), 0)
    by_order = own[0] + np.minimum(gain, 0) + shift * spread[0] + prize * won

    beaten = np.array([[_rivals_beaten(order, role) for role in range(count)] for order in orders])
    classes = beaten[:, :, None] == np.arange(beaten.max() + 1)  # [order, role, rivals beaten]
    values = np.einsum("eor,orb->erb", by_order, classes / classes.sum(axis=0))
    winner = np.where(orders.any(axis=1) | (count == 1), orders.argmin(axis=1), 2)
    wins = winner[:, None] == np.arange(winner.max() + 1)
    bystanders = (wins / wins.sum(axis=0)).T @ (worth[0] + risk * (worth[1] - worth[0]))
    losses = np.zeros((len(values), 3, 3))
    if count == 3:
        losses = by_order[:, _losing_orders(), np.arange(3)[:, None]] - values[:, :, :1]
    return values, losses, bystanders, (slopes[0] + shift + prize)[:, 0]


@cache
def _losing_orders() -> Indexes:
    """[role, way]: the rows of `_orders(3)` for `Endings.losses`."""
    rankings, rows = list(permutations(range(3))), []
    for role in range(3):
        first, second = (rival for rival in range(3) if rival != role)
        ways = ((first, role, second), (first, second, role), (second, first, role))
        rows.append([rankings.index(way) for way in ways])
    return np.array(rows)


def _rivals_beaten(order: Indexes, role: int) -> int:
    """Counted from the largest stake, up to the first better hand. A tie between two players counts as 2."""
    if len(order) == 2 and not order.any():
        return 2
    return int(np.cumprod(np.delete(order, role) > order[role]).sum())


def _positions(game: Game, players: Indexes, active: Indexes) -> Floats:
    """[ending, role]: 0 for the first to act after the flop, up to 1 for the last."""
    turn = np.argsort(game.table.after(game.table.button))[players]
    playing = np.arange(players.shape[1]) < active[:, None]
    before = ((turn[:, None] < turn[:, :, None]) & playing[:, None]).sum(axis=2)
    positions: Floats = before / np.maximum(active - 1, 1)[:, None] * playing
    return positions
