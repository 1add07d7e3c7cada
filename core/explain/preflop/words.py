"""Actions, lines and amounts before the flop, in words. Amounts are in big blinds."""

import math
from collections.abc import Sequence

from core.poker.hand_state import HandState, Move
from core.poker.preflop_solver.choices import Betting
from core.poker.preflop_solver.game import Choice, Game, Kind
from core.text import listed, number, percent


def bb(big_blinds: float) -> str:
    return number(big_blinds, 2 if abs(big_blinds) < 10 else 1) + "bb"


def action_label(state: HandState, choice: Choice) -> str:
    """`Fold`, `Check`, `Limp`, `Call 1.2bb`, `Raise to 2.2bb` or `All-in 20bb`."""
    big_blind = state.table.blinds.big
    if choice.kind is Kind.CALL:
        is_limp = not Betting.of(state).raises and state.to_call < state.stacks[state.actor]
        return "Limp" if is_limp else f"Call {bb(state.to_call / big_blind)}"
    if choice.to is None or choice.kind is Kind.CHECK:
        return choice.kind.capitalize()
    return f"{'Raise to' if choice.kind is Kind.RAISE else 'All-in'} {bb(choice.to / big_blind)}"


def rake_in_words(game: Game) -> str:
    """`5% rake up to 0.6bb`."""
    share, cap = game.rake
    return f"{percent(share)} rake" + (f" up to {bb(cap / game.table.blinds.big)}" if cap < math.inf else "")


def raise_name(raises: int) -> str:
    """What the next raise is called after this many."""
    return f"{raises + 2}-bet" if raises else "raise"


def line_in_words(state: HandState, names: Sequence[str] = ()) -> str:
    """`CO raises to 2.2bb, BTN calls`. A fold is named only if that player had entered the pot."""
    words, betting = [], Betting.of(state._replace(actions=()))
    for action in state.actions:
        total = bb(action.total / state.table.blinds.big)
        if action.move is Move.RAISE:
            verb = f"is all-in for {total}" if action.all_in else f"{raise_name(betting.raises)}s to {total}"
        elif action.move is Move.CALL:
            verb = "calls all-in" if action.all_in else "calls" if betting.raises else "limps"
        else:
            verb = f"{action.move}s"
        if action.move is not Move.FOLD or action.player in betting.entered:
            words.append(f"{(names or state.table.names)[action.player]} {verb}")
        betting = betting.after(action.player, action.move)
    return ", ".join(words)


def situation(state: HandState, names: Sequence[str] = ()) -> str:
    """`BTN first in`, `BB v CO's raise and a call` or `CO v BTN's 3-bet`, for the player to act."""
    names, betting = names or state.table.names, Betting.of(state)
    hero = names[state.actor]
    if betting.raiser is None:
        limpers = [names[seat] for seat in sorted(betting.entered)]
        if len(limpers) > 1:
            return f"{hero} v {len(limpers)} limps"
        return f"{hero} v {listed(limpers)}'s limp" if limpers else f"{hero} first in"
    faced = raise_name(betting.raises - 1)
    if not state.stacks[betting.raiser]:
        faced = f"all-in {faced}" if betting.raises > 1 else "all-in"
    calls = {0: "", 1: " and a call"}.get(betting.callers, f" and {betting.callers} calls")
    return f"{hero} v {names[betting.raiser]}'s {faced}{calls}"
