"""Where all-in or fold is not the choice at the table, and the same question for `/preflop`."""

from typing import NamedTuple

from core.explain.preflop.words import bb
from core.parsing.preflop_action import fold_to, preflop_action_text
from core.poker.hand_state import HandState
from core.poker.mratio import OPEN_SHOVE_BIG_BLINDS
from core.poker.preflop_solver.choices import is_committing, largest_bet
from core.poker.pushfold.game import Game, Node
from core.text import listed

# In big blinds. Deeper than this, the preflop solver opens many hands with a small raise or a limp.
_SHOVE_OR_FOLD = 10.5
# In big blinds: a smaller difference in what a call costs changes next to no hand.
_SLIGHT = 0.5


class RealChoice(NamedTuple):
    caution: str
    action: str
    """What has happened, for `/preflop`."""


def real_choice(game: Game, node: Node, is_shove_locked: bool) -> RealChoice | None:
    """None where going all-in and folding are all that matters."""
    if not game.has_choice(node):
        return None
    state = _as_played(game, node)
    caution = _caution(game, node, state, is_shove_locked)
    return RealChoice(caution, preflop_action_text(state)) if caution else None


def _as_played(game: Game, node: Node) -> HandState:
    """The first of `against` shoves, and any other only calls."""
    state = HandState.start(game)
    for seat in node[:-1]:
        if seat in state.waiting:
            is_first = not any(action.paid for action in state.actions) and seat == node[0]
            state = fold_to(state, seat)
            state = state.raise_to(state.all_in) if is_first and state.can_raise else state.check_or_call()
    return fold_to(state, node[-1])


def _caution(game: Game, node: Node, state: HandState, is_shove_locked: bool) -> str:
    big_blind, names, hero = game.blinds.big, game.names, node[-1]
    cost, at_risk = state.to_call / big_blind, (largest_bet(state) - state.bets[hero]) / big_blind
    callers = [seat for seat in node[1:-1] if state.stacks[seat] > _SLIGHT * big_blind]
    if callers and at_risk > cost + _SLIGHT:
        caller = names[callers[0]]
        return (
            f"**If {caller} only called, this is not your real choice.** A call then costs {bb(cost)}, with "
            f"{bb(state.pot_after_call(hero, state.to_call) / big_blind - cost)} to win. The answer below "
            "has "
            f"{caller} all-in, and {bb(at_risk)} at risk."
        )
    depth = game.effective_stack(node[:1]) / big_blind
    if len(node) == 1:
        if depth <= _SHOVE_OR_FOLD:
            return ""
        other = "a limp or a small raise" if state.bets[hero] else "a small raise"
        hands = "some" if depth <= OPEN_SHOVE_BIG_BLINDS else "most"
        return (
            f"**At {bb(round(depth, 1))}, all-in or fold is not the whole choice:** {hands} playable hands "
            "do better "
            f"with {other}." + " If the stacks are in chips, check `blinds`." * (depth > 100)
        )
    if state.can_raise and not is_committing(state.current_bet, state):
        behind = [
            names[seat]
            for seat in state.waiting[1:]
            if state.bets[seat] + state.stacks[seat] > state.current_bet
        ]
        return (
            f"**All-in or fold is not the whole choice:** {names[hero]} can just call {bb(cost)}. The "
            "answer below "
            f"puts {bb(at_risk)} at risk against {listed(behind or ['the others'])}."
        )
    if depth > OPEN_SHOVE_BIG_BLINDS and not is_shove_locked:
        return (
            f"**At {bb(round(depth, 1))}, {names[node[0]]} had more choices than all-in or fold.** A "
            "player who "
            "raises small with some hands shoves a different range from the one below."
        )
    return ""
