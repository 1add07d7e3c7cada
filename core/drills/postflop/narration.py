"""A hand so far in a line for each street, as hero sees it."""

from collections.abc import Sequence

from core.poker.cards import show_cards
from core.poker.hand_state import Action, HandState, Move
from core.poker.street import Street
from core.text import number, percent

_USUAL_SIZES = (0.33, 0.66, *(quarters / 4 for quarters in range(1, 13)))
"""A bet is rounded to the chip, and half of a small pot should not read as 51%."""


def in_bb(amount: float) -> str:
    return f"{number(amount, 1)}bb"


def short_story(state: HandState, hero: int) -> list[str]:
    """For the face of a question: only the bet being faced has its amounts."""
    lines = [_preflop(state, hero, sized=False)]
    for street, actions, pot in _streets(state):
        cards = show_cards(
            state.board[0 if street is Street.FLOP else street.board_size - 1 : street.board_size]
        )
        if street is state.street:
            told = _told(state, hero, actions[-1:], pot, in_full=True) or "you act first"
        else:
            bet = [action for action in actions if action.move is not Move.CHECK]
            told = _told(state, hero, bet, pot, in_full=False) or "both check"
        lines.append(f"**{cards}**: {told}.")
    return lines


def whole_story(state: HandState, hero: int) -> str:
    sentences = [_preflop(state, hero, sized=True)]
    for street, actions, pot in _streets(state):
        if actions:
            sentences.append(f"{street.capitalize()}: {_told(state, hero, actions, pot, in_full=True)}.")
    return " ".join(sentences)


def _streets(state: HandState) -> list[tuple[Street, list[Action], float]]:
    """Each street after the flop, with its actions and the pot at its start."""
    return [
        (
            street,
            [action for action in state.actions if action.street is street],
            state.pot - sum(action.paid for action in state.actions if action.street >= street),
        )
        for street in Street
        if Street.FLOP <= street <= state.street
    ]


def _does(state: HandState, hero: int, action: Action, verb: str) -> str:
    return f"you {verb}" if action.player == hero else f"{state.table.names[action.player]} {verb}s"


def _preflop(state: HandState, hero: int, *, sized: bool) -> str:
    actions = [each for each in state.actions if each.street is Street.PREFLOP and each.move is not Move.FOLD]
    parts = []
    for action, verb in zip(actions, (*("open", "3-bet")[: len(actions) - 1], "call"), strict=True):
        size = f" to {in_bb(action.total)}" * (sized and action.move is Move.RAISE)
        parts.append(_does(state, hero, action, verb) + size)
    text = ", ".join(parts).replace("you ", f"you ({state.table.names[hero]}) ", 1)
    return f"{text[0].upper()}{text[1:]}."


def _told(state: HandState, hero: int, actions: Sequence[Action], pot: float, *, in_full: bool) -> str:
    def size(action: Action) -> str:
        if action.move is not Move.BET:
            return ""
        if in_full:
            return f" {in_bb(action.total)} into {in_bb(pot)}"
        return " " + percent(min(_USUAL_SIZES, key=lambda share: abs(share - action.total / pot)), 0)

    def verb(action: Action) -> str:
        is_all_in = action is state.actions[-1] and action.move is Move.BET and not state.can_raise
        return "shove" if is_all_in else action.move

    return ", ".join(_does(state, hero, action, verb(action)) + size(action) for action in actions)
