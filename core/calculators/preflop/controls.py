"""The menus that move between seats and lines, and the buttons under a reply."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from core.calculators.preflop.flop import flop_buttons
from core.calculators.preflop.reading import states_before
from core.calculators.preflop.view import View
from core.errors import UserError
from core.explain.preflop.words import situation
from core.messages.report import MENU_SIZE, Followup
from core.parsing.preflop_action import fold_to, preflop_action_text
from core.poker.hand_state import HandState, Move
from core.poker.preflop_solver.choices import Betting, default_raise
from core.poker.preflop_solver.game import Kind
from core.text import one_line


def buttons(view: View) -> tuple[Followup, ...]:
    shown, more = view.request.shows_details, "Show the working" if view.facts else "Details"
    return (
        Followup("Show less" if shown else more, {"details": not shown}),
        Followup("Hand or lock…", {}, form=("hand", "action", "seat", "lock")),
        *flop_buttons(view),
    )


def menus(view: View) -> tuple[Followup, ...]:
    return (
        *_menu(view, "Another seat", _other_seats(view)),
        *_menu(view, "Another line", _other_lines(view)),
    )


def _menu(view: View, placeholder: str, states: Iterable[HandState | None]) -> list[Followup]:
    by_label: dict[str, HandState] = {}
    for state in filter(None, states):
        by_label.setdefault(one_line(situation(state, view.names), 100), state)
    by_label.pop(one_line(situation(view.state, view.names), 100), None)
    return [
        Followup(
            label,
            {"action": preflop_action_text(state) or None, "seat": view.table.names[state.actor]},
            placeholder=placeholder,
        )
        for label, state in list(by_label.items())[:MENU_SIZE]
    ]


def _other_seats(view: View) -> Iterator[HandState | None]:
    """The decisions that led here, everyone else who could face the same, and the answers to each choice."""
    state, before = view.state, states_before(view.state)
    entered = [index for index, action in enumerate(state.actions) if action.move is not Move.FOLD]
    yield from (before[index] for index in entered)
    faced = [*before, state][entered[-1] + 1 if entered else 0]
    yield from (_turn(faced, seat) for seat in faced.waiting)
    for kind, to in view.decision.choices:
        if kind is not Kind.FOLD:
            after = state.raise_to(to) if to and to > state.current_bet else state.check_or_call()
            yield from (_turn(after, seat) for seat in after.waiting)


def _other_lines(view: View) -> Iterator[HandState | None]:
    """The same seat first in, against each earlier seat's raise or all-in, and against each 3-bet."""
    start, hero = HandState.start(view.table), view.decision.seat
    opening = _turn(start, hero)
    yield opening
    firsts = [first for seat in range(hero) if (first := _turn(start, seat))]
    yield from (_turn(_raised(first), hero) for first in firsts)
    yield from (_turn(first.check_or_call(), hero) for first in firsts[-1:])
    yield from (_turn(_raised(first, all_in=True), hero) for first in firsts)
    if opening and (opened := _raised(opening)).stacks[hero]:
        later = [turn for seat in opened.waiting if (turn := _turn(opened, seat))]
        for all_in in (False, True):
            yield from (_turn(_raised(turn, all_in), hero) for turn in later)


def _raised(state: HandState, all_in: bool = False) -> HandState:
    if not state.can_raise:
        return state.check_or_call()
    return state.raise_to(state.all_in if all_in else default_raise(state) or state.all_in)


def _turn(state: HandState, seat: int) -> HandState | None:
    """The seat's decision once those before it have folded, if it would have one."""
    with suppress(UserError):
        turn = fold_to(state, seat)
        if turn.to_call or (turn.can_raise and Betting.of(turn).entered):
            return turn
    return None
