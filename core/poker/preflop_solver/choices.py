"""The actions that the solver considers at a decision, and their sizes."""

from bisect import bisect
from typing import NamedTuple

from core.poker.hand_state import HandState, Move, exact

FOLD, CALL, RAISE, ALL_IN = SLOTS = range(4)
"""A decision has at most one action in each slot. A check is in the slot of a call."""

# A raise of more than this share of the effective stack leaves no room to fold, so only all-in is offered.
_LARGEST_RAISE = 0.34
# Against two or more, all-in is left out when it is over this many times the bet.
_LARGEST_SQUEEZE = 20
# Past this share of the effective stack, a call or a raise is as good as all-in.
_COMMITTED = 0.5

# Multiples of the bet faced, at each of these effective stacks in big blinds.
_DEPTHS = (15, 25, 50, 100)
_OPEN = (2.0, 2.0, 2.0, 2.1)
_BUTTON_OPEN = (2.0, 2.0, 2.1, 2.5)
_OPEN_WITHOUT_ANTES = (2.0, 2.0, 2.2, 2.5)
_SMALL_BLIND_OPEN = (2.5, 3.0, 3.5, 3.5)
_OVER_A_LIMP = (3.3, 3.3, 3.5, 4.0)
_THREE_BET_IN_POSITION = (2.25, 2.6, 3.4, 3.4)
_THREE_BET = (2.5, 3.2, 4.3, 4.5)
_FOUR_BET_IN_POSITION = (2.0, 2.0, 2.1, 2.3)
_FOUR_BET = (2.0, 2.0, 2.3, 2.6)
_FOR_EACH_CALLER = (0.5, 0.7, 1.0, 1.0)


class Betting(NamedTuple):
    """What a decision's choices depend on."""

    raises: int
    raiser: int | None
    """Who made the last raise."""
    callers: int
    """Since that raise; in an unopened pot, the limpers."""
    entered: frozenset[int]
    """Who has checked, called or raised."""

    @classmethod
    def of(cls, state: HandState) -> "Betting":
        betting = cls(0, None, 0, frozenset())
        for action in state.actions:
            betting = betting.after(action.player, action.move)
        return betting

    def after(self, player: int, move: Move) -> "Betting":
        if move is Move.FOLD:
            return self
        if move is Move.RAISE:
            return Betting(self.raises + 1, player, 0, self.entered | {player})
        return Betting(self.raises, self.raiser, self.callers + 1, self.entered | {player})


def default_raise(state: HandState) -> float | None:
    """The usual total to raise to, or None if the only raise is all-in.

    >>> from core.poker.table import Blinds, Table
    >>> start = HandState.start(Table((25, 25, 25), Blinds(0.5, 1, big_blind_ante=1)))
    >>> default_raise(start), default_raise(start.raise_to(2)), default_raise(start.raise_to(2).raise_to(6))
    (2.0, 6.4, None)
    """
    return _raise_size(state, Betting.of(state), largest_bet(state)) if state.can_raise else None


def largest_bet(state: HandState) -> float:
    """The most that the actor can bet and have called."""
    totals = [0 if seat in state.folded else bet + state.stacks[seat] for seat, bet in enumerate(state.bets)]
    own = totals.pop(state.waiting[0])
    return min(own, max(totals))


def is_committing(total: float, state: HandState) -> bool:
    return total > _COMMITTED * largest_bet(state)


def default_totals(state: HandState, betting: Betting, all_in_or_fold: bool) -> dict[int, float]:
    """{slot: the actor's whole bet afterwards}, for every action but a fold."""
    seat, bet = state.waiting[0], state.current_bet
    own, all_in = state.bets[seat], state.all_in
    if not state.can_raise:
        return {CALL: min(bet, all_in)}
    totals = {ALL_IN: all_in}
    largest = largest_bet(state)
    if own == bet or (not all_in_or_fold and _may_call(state, betting, bet > _COMMITTED * largest)):
        totals[CALL] = bet
    if not all_in_or_fold and (size := _raise_size(state, betting, largest)):
        totals[RAISE] = size
        if len(betting.entered - {seat}) > 1 and largest > _LARGEST_SQUEEZE * bet:
            del totals[ALL_IN]
    return totals


def _may_call(state: HandState, betting: Betting, committing: bool) -> bool:
    """Leaves out an open limp, but for the small blind's, and a cold call of a 3-bet that is not all-in."""
    seat = state.waiting[0]
    if betting.raiser is not None and not state.stacks[betting.raiser]:
        return not committing or len(betting.entered) == 1
    if committing:
        return False
    if betting.raises == 0:
        return bool(state.bets[seat] or betting.callers)
    return betting.raises == 1 or seat in betting.entered


def _raise_size(state: HandState, betting: Betting, largest: float) -> float | None:
    table, seat = state.table, state.waiting[0]
    raises, raiser, callers, entered = betting
    if raises > 2 or (raises == 2 and len(entered) > 2):
        return None
    if raiser is not None:
        order = table.after(table.button)
        in_position = order.index(seat) > order.index(raiser)
        if raises == 1:
            sizes = _THREE_BET_IN_POSITION if in_position else _THREE_BET
        else:
            sizes = _FOUR_BET_IN_POSITION if in_position else _FOUR_BET
    elif callers:
        sizes, callers = _OVER_A_LIMP, callers - 1
    elif state.bets[seat] and seat != table.button:
        sizes = _SMALL_BLIND_OPEN
    elif not table.blinds.total_antes(table.seats):
        sizes = _OPEN_WITHOUT_ANTES
    else:
        sizes = _BUTTON_OPEN if seat == table.button else _OPEN
    big = table.blinds.big
    depth = largest / big
    multiple = _at_depth(sizes, depth) + callers * _at_depth(_FOR_EACH_CALLER, depth)
    total = max(exact(round(multiple * state.current_bet / big, 1) * big), state.smallest_raise)
    return total if total <= _LARGEST_RAISE * largest else None


def _at_depth(sizes: tuple[float, ...], depth: float) -> float:
    above = min(max(bisect(_DEPTHS, depth), 1), len(_DEPTHS) - 1)
    part = (depth - _DEPTHS[above - 1]) / (_DEPTHS[above] - _DEPTHS[above - 1])
    return sizes[above - 1] + min(max(part, 0), 1) * (sizes[above] - sizes[above - 1])
