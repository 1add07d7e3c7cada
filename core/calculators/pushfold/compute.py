"""Reads a table, solves it, and picks the decision to show."""

import re

import numpy as np

from core.calculators.pushfold import DEFAULT_BLINDS, Options
from core.calculators.pushfold.report import View, pushfold_report
from core.errors import UserError
from core.messages.report import Report
from core.parsing.amounts import Understood
from core.parsing.blinds import parse_blinds
from core.parsing.cards import looks_like_cards, parse_hand
from core.parsing.locks import parse_locks
from core.parsing.payouts import parse_payouts
from core.parsing.ranges import parse_range
from core.parsing.seats import check_seat_order, in_acting_order, parse_seat
from core.parsing.stack_list import StackList
from core.parsing.stacks import parse_stacks
from core.poker.cards import class_of
from core.poker.pushfold.game import Game, Node
from core.poker.pushfold.solver import solve
from core.poker.pushfold.tree import tree_for
from core.poker.ranges import class_weights
from core.poker.table import Blinds
from core.text import quote

# From here up, a number with no unit is chips.
_DEEPEST_BARE = 200


def compute(options: Options) -> Report:
    return pushfold_report(solved_view(options))


def solved_view(options: Options) -> View:
    players, level = (
        in_acting_order(parse_stacks(options.stacks)),
        parse_blinds(options.blinds or DEFAULT_BLINDS),
    )
    paid = parse_payouts(options.payouts) if options.payouts else None
    field = parse_stacks(options.others, fewest=1) if options.others else None
    chips = _in_chips([players, field] if field else [players], level.value)
    seats = len(players.stacks)
    game = Game(chips.value[:seats], level.value, paid.prizes if paid else (), chips.value[seats:])
    check_seat_order(players)
    locks = parse_locks(options.lock, game, players) if options.lock else Understood(())
    node = _node(game, players, options.seat, options.against)
    hand_class = _hand_class(options.hand) if options.hand else None
    notes = tuple(note for read in (players, level, paid, field, chips, locks) if read for note in read.notes)
    return View(solve(game, locks.value), node, hand_class, players.names, paid, notes)


def _in_chips(lists: list[StackList], blinds: Blinds) -> Understood[tuple[float, ...]]:
    """All the stacks. Beside one marked `bb`, numbers too small to be chips are big blinds as well."""
    chips = tuple(stack for each in lists for stack in each.in_chips(blinds.big))
    typed = [pair for each in lists for pair in zip(each.stacks, each.in_big_blinds, strict=True)]
    bare = [stack for stack, in_big_blinds in typed if not in_big_blinds]
    if not bare or max(bare) >= min(blinds.big, _DEEPEST_BARE) or blinds.big <= 1:
        return Understood(chips)
    if len(bare) == len(typed):
        raise UserError(
            f"Every stack is less than the big blind at {blinds.text}. "
            "If they are in big blinds, write them like `12bb 8bb`."
        )
    note = "Some stacks are marked bb and the rest are too small to be chips, so all are read as big blinds."
    return Understood(tuple(stack * blinds.big for stack, _ in typed), (note,))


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
