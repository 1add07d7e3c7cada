"""What every way of ending the hand is worth to every seat."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from core.poker.pushfold.game import Game
from core.poker.pushfold.tree import Floats, Indexes, tree_for
from core.poker.worth import worth, worth_changes


def _finishing_orders(players: int) -> Indexes:
    places = product(range(players), repeat=players)
    return np.array([order for order in places if set(order) == set(range(max(order) + 1))], dtype=np.intp)


TWO_WAY_ORDERS = _finishing_orders(2)
"""[order, role]: each player's place at showdown, 0 being the best: a tie, then each player's win."""
TIE, FIRST_WINS, SECOND_WINS = range(3)
THREE_WAY_ORDERS = _finishing_orders(3)
"""[order, role]: the 13 ways for three hands to rank, ties included."""


@dataclass(frozen=True)
class Payoffs:
    """Each seat's change in worth over the hand, in big blinds."""

    uncontested: Floats
    """[winner, seat]. The last winner is the big blind, given a walk."""
    two_way: Floats
    """[call node, order, seat]"""
    three_way: Floats
    """[overcall node, order, seat]"""
    big_blind_worth: Floats
    """[seat]: what one more big blind adds to the seat's prize equity, or 1 in a game for chips."""


def payoffs_of(game: Game) -> Payoffs:
    tree = tree_for(game.seats)
    kinds = (
        (np.arange(game.seats)[:, None], _finishing_orders(1)),
        (tree.calls.players, TWO_WAY_ORDERS),
        (tree.overcalls.players, THREE_WAY_ORDERS),
    )
    endings = [final_stacks(game, players, orders) for players, orders in kinds]
    stacks = np.vstack([ending.reshape(-1, game.seats) for ending in endings])
    places = np.vstack([_places(game.seats, players, orders) for players, orders in kinds])
    changes, rate = worth_changes(game, stacks, places)
    parts = np.split(changes, np.cumsum([ending.size // game.seats for ending in endings[:-1]]))
    uncontested, two_way, three_way = (part.reshape(e.shape) for part, e in zip(parts, endings, strict=True))
    return Payoffs(uncontested[:, 0], two_way, three_way, rate)


def equity_needed(game: Game, hero: int, rival: int) -> float:
    """The equity at which an all-in between the two is worth as much to hero as giving up the pot."""
    pair = np.array([[hero, rival]])
    folded = final_stacks(game, pair[:, 1:], _finishing_orders(1))[0]
    stacks = np.vstack((folded, final_stacks(game, pair, TWO_WAY_ORDERS[1:])[0]))
    places = _places(game.seats, pair, TWO_WAY_ORDERS[[SECOND_WINS, FIRST_WINS, SECOND_WINS]])
    fold, win, lose = worth(game, stacks, places)[:, hero]
    return float(np.clip((fold - lose) / (win - lose), 0, 1)) if win > lose else 0.0


def _places(seats: int, players: Indexes, orders: Indexes) -> Indexes:
    """[hand and order, seat]: each seat's place at showdown, with those who folded last."""
    places = np.full((len(players), seats, len(orders)), seats, dtype=np.intp)
    places[np.arange(len(players))[:, None], players] = orders.T
    return places.transpose(0, 2, 1).reshape(-1, seats)


def final_stacks(game: Game, players: Indexes, orders: Indexes) -> Floats:
    """[hand, order, seat]: the chips once `players[hand, role]` finish an all-in in `orders[order, role]`.

    The pots are those of `core.poker.pots`, for all hands at once. A big-blind ante joins the main pot.
    """
    hands = np.arange(len(players))[:, None]
    antes = np.array(game.antes)
    put_in = np.tile(antes + game.posted_blinds, (len(players), 1))  # [hand, seat]
    put_in[hands, players] = (antes + game.all_in_bets)[players]
    caps = np.sort(put_in[hands, players], axis=1)  # [hand, pot]
    matched = np.minimum(put_in[:, None], caps[:, :, None])  # [hand, pot, seat]
    pots = np.diff(matched.sum(axis=2) + game.dead_ante, prepend=0)

    contends = put_in[hands, players][:, None, None] >= caps[:, None, :, None]
    places = np.where(contends, orders[:, None], len(orders))  # [hand, order, pot, role]
    wins = places == places.min(axis=3, keepdims=True)
    won = np.einsum("hopr,hp->hro", wins / wins.sum(axis=3, keepdims=True), pots)

    kept = antes + game.all_in_bets - matched[:, -1]
    stacks: Floats = np.repeat(kept[:, :, None], len(orders), axis=2)
    stacks[hands, players] += won
    # Rounding error must not keep a busted player alive.
    stacks[stacks < 1e-12 * max(game.stacks)] = 0
    return stacks.transpose(0, 2, 1)
