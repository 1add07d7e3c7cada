"""The typed options as a game, a line of play, and the decision to show. Nothing here waits for a solve."""

from dataclasses import dataclass
from itertools import accumulate

from core.calculators.preflop import Options
from core.calculators.table_options import table_arguments
from core.errors import UserError
from core.parsing.amounts import Understood
from core.parsing.preflop_action import fold_to, parse_preflop_action
from core.parsing.preflop_locks import parse_preflop_locks
from core.parsing.rake import parse_rake
from core.parsing.seats import parse_seat
from core.parsing.starting_hand import read_starting_hand
from core.parsing.table import TypedTable, read_table
from core.parsing.unsuited import read_board
from core.poker.cards import Card
from core.poker.hand_state import Action, HandState, Move
from core.poker.preflop_solver.game import Game, Rake


@dataclass(frozen=True)
class Request:
    typed: TypedTable
    game: Game
    line: HandState
    """What to solve around: as far as `state`, or further if that decision has been taken."""
    state: HandState
    """The decision to show."""
    played: Action | None
    """What was done there, if `action` goes on past it."""
    cards: tuple[Card, ...]
    board: tuple[Card, ...]
    shows_details: bool
    notes: tuple[str, ...]


def read_request(options: Options) -> Request:
    typed = read_table(**table_arguments(options))
    table, players = typed.table, typed.players
    rake = parse_rake(options.rake, table.blinds.big) if options.rake else Understood(Rake())
    Game(table, rake.value)  # A table that is past the limits is refused before its action is read.
    read = parse_preflop_action(options.action or "", HandState.start(table), players)
    seat = parse_seat(options.seat, players) if options.seat else players.hero
    line, state, played = _decision(read.value, seat)
    locks = parse_preflop_locks(options.lock, line, state, players) if options.lock else Understood(())
    cards = read_starting_hand(options.hand) if options.hand else ()
    board = read_board(options.board)
    if len(board.value) > 3:
        raise UserError("`board` is the flop alone, like `Ks 8d 3c` or `K83r`.")
    notes = tuple(note for each in (typed, rake, read, locks, board) for note in each.notes)
    game = Game(table, rake.value, locks.value)
    return Request(typed, game, line, state, played, cards, board.value, bool(options.details), notes)


def states_before(line: HandState) -> list[HandState]:
    """[action]: the hand as each action of the line was taken."""
    start = HandState.start(line.table)
    states = accumulate(line.actions, lambda s, a: s.record(a.player, a.move, a.paid), initial=start)
    return list(states)[:-1]


def _decision(line: HandState, seat: int | None) -> tuple[HandState, HandState, Action | None]:
    """The seat's next decision or, if it has none, its last. With no seat, anyone's."""
    if line.waiting and (seat is None or seat in line.waiting):
        state = line if seat is None else _turn_of(line, seat)
        return state, state, None
    own = [index for index, action in enumerate(line.actions) if seat in (None, action.player)]
    if not own:
        who = "Nobody has a" if seat is None else f"{line.table.names[seat]} has no"
        cause = "everyone else has folded" if len(line.live) == 1 else "the blinds and antes leave no choice"
        raise UserError(f"{who} decision: {cause}. Change `seat`, `action` or `stacks`.")
    if seat is None:
        own = [index for index in own if line.actions[index].move is not Move.FOLD] or own
    state, played = states_before(line)[own[-1]], line.actions[own[-1]]
    if played.move is Move.FOLD:
        return state, state, played
    return line, state, played


def _turn_of(line: HandState, seat: int) -> HandState:
    table = line.table
    is_walk = seat == table.seats - 1 and all(action.move is Move.FOLD for action in line.actions)
    if is_walk and all(line.stacks[each] for each in line.live):
        opener = table.names[max(table.button, line.actor)]
        raise UserError(
            f"If everyone folds, BB has no decision. Say in `action` what it faces, like `{opener} raises`."
        )
    return fold_to(line, seat)
