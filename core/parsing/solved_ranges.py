"""A named range, from a solve of a standard table."""

from functools import lru_cache
from typing import NamedTuple

from core.errors import UserError
from core.parsing.preflop_action import fold_to
from core.parsing.range_names import HOW, RangeName
from core.parsing.seats import parse_seat
from core.parsing.stack_list import StackList
from core.poker.hand_state import Action, HandState, Move
from core.poker.preflop_solver.choices import default_raise
from core.poker.preflop_solver.game import Game, Kind
from core.poker.preflop_solver.solving import solve_line
from core.poker.preflop_solver.standard_games import BIG_BLIND_ANTE, CASH_RAKE, NO_ANTE
from core.poker.ranges import Range, coarse_range, range_of_classes, range_share
from core.poker.table import FEWEST_SEATS, MOST_SEATS, Table
from core.text import number, percent

SHALLOWEST, DEEPEST = 3, 200
_FEWEST_HANDS = 0.001
_RAISES = (Kind.RAISE, Kind.ALL_IN)
_PLAYS = {
    "open": (_RAISES, "raises or shoves"),
    "raise": ((Kind.RAISE,), "raises, short of all-in,"),
    "shove": ((Kind.ALL_IN,), "shoves"),
    "limp": ((Kind.CALL,), "limps"),
    "check": ((Kind.CHECK,), "checks"),
    "call": ((Kind.CALL,), "calls"),
    "defend": ((Kind.CALL, *_RAISES), "continues"),
    "3-bet": (_RAISES, "3-bets or shoves"),
    "4-bet": (_RAISES, "4-bets or shoves"),
}


class SolvedRange(NamedTuple):
    title: str
    weights: Range
    """Shared: never change it."""
    note: str
    """The table and the line that were assumed."""


@lru_cache(maxsize=64)
def solved_range(name: RangeName) -> SolvedRange:
    game = _game(name)
    table = game.table
    players = StackList(table.stacks, ("",) * table.seats, (False,) * table.seats)
    seat, rival = parse_seat(name.seat, players), parse_seat(name.rival, players) if name.rival else None
    state = _decision(name, HandState.start(table), seat, rival)
    decision = solve_line(game, state).at(state)
    kinds, verb = _PLAYS[name.play]
    taken = [action for action, choice in enumerate(decision.choices) if choice.kind in kinds]
    weights = range_of_classes(decision.reach * decision.strategy[taken].sum(axis=0))
    against = "" if rival is None else f" vs {table.names[rival]} {name.faced or ''}".rstrip()
    title = f"{table.names[seat]} {name.play}{against} {number(name.depth)}bb" + " cash" * name.is_cash
    if range_share(weights) < _FEWEST_HANDS:
        raise UserError(
            f"`{title}` has no hands: the solver does not play that way there. `/preflop` shows what it does."
        )
    weights = coarse_range(weights)
    weights.setflags(write=False)
    moves = [f"{table.names[each.player]} {_move_in_words(each)}" for each in state.actions if each.paid]
    stakes = "no ante and a 5% rake capped at 0.6bb" if name.is_cash else "a big-blind ante and chip EV"
    note = (
        f"`{title}` is the {percent(range_share(weights))} of hands that the preflop solver {verb} with "
        f"{'after ' + ' and '.join(moves) if moves else 'when first in'}. It assumes {table.seats} players "
        "with "
        f"{number(name.depth)}bb each, {stakes}."
    )
    rare = " The solver almost never takes that line, so the range is a guess." * bool(decision.rare)
    return SolvedRange(title, weights, note + rare)


def _move_in_words(action: Action) -> str:
    if action.move is not Move.RAISE:
        return "limps"
    return "shoves" if action.all_in else f"raises to {number(action.total)}bb"


def _game(name: RangeName) -> Game:
    seats = (6 if name.is_cash else 8) if name.seats is None else name.seats
    if not (SHALLOWEST <= name.depth <= DEEPEST and FEWEST_SEATS <= seats <= MOST_SEATS):
        raise UserError(
            f"A solved range is for {SHALLOWEST}bb to {DEEPEST}bb, and {FEWEST_SEATS} to {MOST_SEATS} "
            f"seats. {HOW}"
        )
    if name.is_cash:
        return Game(Table((name.depth,) * seats, NO_ANTE), CASH_RAKE)
    return Game(Table((name.depth,) * seats, BIG_BLIND_ANTE))


def _decision(name: RangeName, start: HandState, seat: int, rival: int | None) -> HandState:
    """A rival who acts earlier has opened. One who acts later has 3-bet the seat's open."""
    if rival is None:
        fits = name.play in ("open", "raise", "shove", "limp") and seat != start.table.seats - 1
        line = []
    elif rival < seat:
        is_limped = name.faced == "limp"
        fits = name.faced in (None, "open", "raise", "shove", "limp") and name.play not in ("open", "4-bet")
        fits &= name.play not in (("3-bet", "defend") if is_limped else ("limp", "check"))
        line = [(rival, name.faced)]
    else:
        fits = rival != seat and name.faced in (None, "3-bet", "raise", "shove")
        fits &= name.play in ("call", "defend", "4-bet", "shove")
        line = [(seat, "raise"), (rival, name.faced)]
    state = start
    for player, play in line if fits else ():
        state = fold_to(state, player)
        if play == "limp" or not state.can_raise:
            state = state.check_or_call()
        else:
            state = state.raise_to(state.all_in if play == "shove" else default_raise(state) or state.all_in)
    if not fits or seat not in state.waiting:
        order = ", ".join(start.table.names)
        raise UserError(f"That name does not fit a play that can happen. The order is {order}. {HOW}")
    return fold_to(state, seat)
