"""Reads a table, solves it, and picks the decision to show."""

import re

import numpy as np

from core.calculators.pushfold import Options
from core.calculators.pushfold.report import View, pushfold_report
from core.calculators.table_options import table_arguments
from core.errors import UserError
from core.messages.report import Report
from core.parsing.amounts import Understood
from core.parsing.cards import looks_like_cards, parse_hand
from core.parsing.locks import parse_locks
from core.parsing.ranges import parse_range
from core.parsing.seats import parse_seat
from core.parsing.stack_list import StackList
from core.parsing.table import read_table
from core.poker.cards import class_of
from core.poker.pushfold.game import Game, Node
from core.poker.pushfold.solver import solve
from core.poker.pushfold.tree import tree_for
from core.poker.ranges import class_weights
from core.text import quote


def compute(options: Options) -> Report:
    return pushfold_report(solved_view(options))


def solved_view(options: Options) -> View:
    typed = read_table(**table_arguments(options))
    game, players = Game.at(typed.table), typed.players
    locks = parse_locks(options.lock, game, players) if options.lock else Understood(())
    node = _node(game, players, options.seat, options.against)
    hand_class = _hand_class(options.hand) if options.hand else None
    notes = typed.notes + locks.notes
    return View(
        solve(game, locks.value), node, hand_class, players.names, typed.payouts, notes, typed.currency
    )


def _node(game: Game, players: StackList, seat: str | None, against: str | None) -> Node:
    """The decision to show. By default hero is the player so marked, or else the first with a choice."""
    parts = re.split(r"(?i)[,/&]|\band\b", against or "")
    faced = sorted({parse_seat(part, players) for part in parts if part.strip()})
    hero = parse_seat(seat, players) if seat else players.hero
    if hero is None:
        later = range(max(faced, default=-1) + 1, game.seats)
        choosing = (each for each in later if game.has_choice(game.with_forced((*faced, each))))
        hero = game.seats - 1 if faced else next(choosing, 0)
    if faced and faced[-1] >= hero:
        raise UserError(
            f"{game.names[hero]} does not act after {game.names[faced[-1]]}, so it cannot face that all-in. "
            f"The order is {', '.join(game.names)}: `against` comes before `seat`."
        )
    node = game.with_forced((*faced, hero))
    if node == (game.seats - 1,):
        return hero - 1, hero
    if node not in tree_for(game.seats).index:
        raise UserError(
            "The solver follows three all-in players at most, so `against` takes one seat or two."
        )
    return node


def _hand_class(text: str) -> int:
    if looks_like_cards(text):
        return class_of(*parse_hand(text))
    classes = np.flatnonzero(class_weights(parse_range(text)))
    if len(classes) != 1:
        raise UserError(f"{quote(text)} is more than one hand. Give one, like `AsKd`, `AKs`, `AKo` or `77`.")
    return int(classes[0])
