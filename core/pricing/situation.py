"""What kind of spot a decision is, and the play that led to it, in words."""

from enum import StrEnum

from core.poker.hand_state import Action, HandState, Move
from core.poker.street import Street
from core.text import number

_AGGRESSIVE = (Move.BET, Move.RAISE)


class Situation(StrEnum):
    OPEN = "first in"
    FACING_LIMP = "facing a limp"
    FACING_OPEN = "facing an open"
    FACING_THREE_BET = "facing a 3-bet or more"
    FACING_SHOVE = "facing an all-in"
    CONTINUATION_BET = "on the flop as the raiser"
    FLOP_BET = "on the flop as the caller"
    TURN_BET = "on the turn, with no bet to face"
    RIVER_BET = "on the river, with no bet to face"
    FACING_BET = "facing a flop or turn bet"
    FACING_RIVER_BET = "facing a river bet"


def last_aggressor(state: HandState) -> Action | None:
    return next((action for action in reversed(state.actions) if action.move in _AGGRESSIVE), None)


def situation_of(state: HandState) -> Situation:
    last = last_aggressor(state)
    if state.street is Street.PREFLOP:
        if last is None:
            limped = any(action.move is not Move.FOLD for action in state.actions)
            return Situation.FACING_LIMP if limped else Situation.OPEN
        if last.all_in or state.current_bet >= state.all_in:
            return Situation.FACING_SHOVE
        raises = sum(action.move is Move.RAISE for action in state.actions)
        return Situation.FACING_OPEN if raises == 1 else Situation.FACING_THREE_BET
    if state.to_call:
        return Situation.FACING_RIVER_BET if state.street is Street.RIVER else Situation.FACING_BET
    if state.street is Street.FLOP:
        return Situation.CONTINUATION_BET if last and last.player == state.actor else Situation.FLOP_BET
    return Situation.TURN_BET if state.street is Street.TURN else Situation.RIVER_BET


def street_in_words(state: HandState, street: Street, hero: int) -> str:
    """`CO raises to 2.2bb, you call`. The folds of those who never came in are left out."""
    clauses, entered, is_raised = [], {hero}, False
    for action in state.actions:
        if action.move is not Move.FOLD:
            entered.add(action.player)
        if action.street is street and action.player in entered:
            verb, rest = _verb(state, action, is_raised)
            is_hero = action.player == hero
            clauses.append(
                f"you {verb}{rest}" if is_hero else f"{state.table.names[action.player]} {verb}s{rest}"
            )
        is_raised |= action.move is Move.RAISE
    return ", ".join(clauses)


def _verb(state: HandState, action: Action, is_raised: bool) -> tuple[str, str]:
    if action.move not in _AGGRESSIVE:
        is_limp = action.move is Move.CALL and action.street is Street.PREFLOP and not is_raised
        return "limp" if is_limp else action.move.value, " all-in" if action.all_in else ""
    size = f" {number(action.total / state.table.blinds.big, 1)}bb"
    if action.all_in:
        return "shove", size
    return action.move.value, size if action.move is Move.BET else f" to{size}"
