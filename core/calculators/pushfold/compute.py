"""Reads a table, solves it, and picks the decision to show."""

import re
from dataclasses import replace

from core.calculators.pushfold import Options
from core.calculators.pushfold.real_choice import real_choice
from core.calculators.pushfold.report import View, pushfold_report
from core.calculators.table_options import table_arguments
from core.errors import UserError
from core.messages.report import Followup, Report
from core.parsing.amounts import Understood
from core.parsing.locks import parse_locks
from core.parsing.seats import parse_seat
from core.parsing.stack_list import StackList
from core.parsing.starting_hand import read_starting_hand
from core.parsing.table import read_table
from core.poker.cards import class_of
from core.poker.pushfold.game import Game, Node
from core.poker.pushfold.solver import solve
from core.poker.pushfold.tree import tree_for
from core.text import plain


def compute(options: Options) -> Report:
    view = solved_view(options)
    report, game, node = pushfold_report(view), view.game, view.node
    real = real_choice(game, node, any(lock.covers(node[:1]) for lock in view.solution.locks))
    if real is None:
        return report
    given = vars(options) | {"against": None, "action": real.action, "seat": game.names[node[-1]]}
    question = {name: text for name, text in given.items() if text}
    verdict, *rest = report.lines
    return replace(
        report,
        lines=(f"{real.caution} `/preflop` has every choice.", "", f"As all-in or fold: {verdict}", *rest),
        picture_first=False,
        buttons=(Followup("Solve it in /preflop", question, calculator="preflop"),),
        data={**report.data, "caution": plain(real.caution), "preflop": question},
    )


def solved_view(options: Options) -> View:
    typed = read_table(**table_arguments(options))
    game, players = Game.at(typed.table), typed.players
    locks = parse_locks(options.lock, game, players) if options.lock else Understood(())
    node = _node(game, players, options.seat, options.against)
    hand_class = class_of(*read_starting_hand(options.hand)) if options.hand else None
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
