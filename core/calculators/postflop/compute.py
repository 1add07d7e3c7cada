"""Solves each street of the line in turn, from the ranges that the street before leaves."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby

from core.calculators.postflop import Options
from core.calculators.postflop.limits import fitted
from core.calculators.postflop.reading import Request, read_request
from core.calculators.postflop.report import postflop_report
from core.calculators.postflop.solving import solve_street
from core.calculators.postflop.view import View, is_locked_out
from core.calculators.stages import Progress, Stages, run_stages
from core.errors import UserError
from core.messages.report import Report
from core.parsing.postflop_action import PLAYERS
from core.poker.cards import Card, show_cards
from core.poker.hand_state import HandState, Move
from core.poker.postflop.habits import from_line, locks_for
from core.poker.postflop.margins import RARE_LINE
from core.poker.postflop.solution import Solution
from core.poker.postflop.spot import Line, Step
from core.poker.ranges import without_cards


def compute(options: Options, progress: Progress | None = None) -> Report:
    """For a terminal or a program, which have room for the details. The bot runs `stages` itself."""
    return run_stages(stages(replace(options, details=options.details is not False)), progress)


def stages(options: Options) -> Stages:
    request = read_request(options)
    spot, is_rare = request.spot, False
    notes: list[str] = []
    for line, card in _streets(request):
        if request.hand and request.hero is not None:
            spot = spot.with_hand(request.hero, request.hand)
        sized = fitted(spot, line, request)
        notes += sized.notes
        equilibrium: Solution = yield partial(solve_street, sized.value, request.accuracy_for(spot))
        solution = equilibrium
        if habits := [each.habit for each in request.habits if each.street is spot.street]:
            locked = replace(sized.value, locks=locks_for(equilibrium, habits))
            exploiter = 1 - habits[0].player
            best_reply = yield partial(solve_street, locked, request.accuracy_for(spot), exploiter)
            solution = from_line(best_reply, equilibrium, line, exploiter)
        _check_reached(solution, line, () if card is None else (card,))
        is_rare |= solution.at(line if line in solution.lines else line[:-1]).chance < RARE_LINE
        if card is not None:
            spot = replace(solution.next_spot(line, card), exact=options.exact)
    if request.hero is not None and not without_cards(spot.ranges[1 - request.hero], request.hand).any():
        raise UserError(
            "Every hand left in the opponent's range shares a card with `hand`. Widen that range."
        )
    return postflop_report(
        View(request, solution, equilibrium, line, is_rare, tuple(notes), bool(options.details))
    )


def _streets(request: Request) -> Iterator[tuple[Line, Card | None]]:
    """Each street's play, and the card that comes after it."""
    final = request.states[-1]
    for street, states in groupby(request.states, key=lambda state: state.street):
        line = tuple(map(_last_step, list(states)[1:]))
        yield line, None if street is final.street else final.board[street.board_size]


def _last_step(state: HandState) -> Step:
    action = state.actions[-1]
    return Step(action.move, action.total if action.move in (Move.BET, Move.RAISE) else 0)


def _check_reached(solution: Solution, line: Line, dealt: tuple[Card, ...]) -> None:
    if is_locked_out(solution, line):
        raise UserError(
            f"With that `lock`, no hand plays the {solution.spot.street} as `action` says. Change one "
            "of them."
        )
    for name, reach in zip(PLAYERS, solution.reach(line), strict=True):
        if not without_cards(reach, dealt).any():
            raise UserError(f"Every hand in {name}'s range holds the {show_cards(dealt)}. Deal another card.")
