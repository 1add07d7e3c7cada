"""Ranges that a member fixes for the preflop solver: `CO opens 30%; BB 3-bets QQ+, AK`."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.errors import UserError
from core.parsing.amounts import Understood
from core.parsing.locks import locked_clauses, locked_hands, locked_seats
from core.parsing.seats import parse_seat
from core.parsing.stack_list import StackList
from core.poker.cards import CLASS_SIZES
from core.poker.hand_state import HandState, Move
from core.poker.preflop_solver.choices import Betting
from core.poker.preflop_solver.game import Kind, Lock
from core.poker.ranges import class_weights, top_range
from core.text import percent, quote

_HOW = "Write it like `CO opens 30%` or `BB 3-bets QQ+, AK`, with `;` between two."
_VERB = (
    r"(?<![\w-])(?<!a )(?:(?P<open>opens?)|(?P<nth>[3-5])[ -]?bets?|(?P<raise>raises?)"
    r"|(?P<limp>limps?|completes?)"
    r"|(?P<shove>(?:re-?)?(?:shoves?|push(?:es)?|jams?))|(?P<call>(?:over-?)?calls?|flats?)"
    r"|(?P<fold>folds?)|(?P<defend>defends?))\b"
)
_CLAUSE = re.compile(rf"(?P<seat>.+?):?\s+(?P<never>never\s+)?{_VERB}:?\s*(?P<hands>.*)", re.IGNORECASE)
_FACED = re.compile(
    r"\s*\b(?:to|against|vs\.?|facing)\s+(?:an?\s+)?(?:(?P<nth>[3-5])[ -]?bets?|opens?|raises?)\b\s*",
    re.IGNORECASE,
)
_SHARE = re.compile(r"(\d{1,3}(?:\.\d{1,9})?) ?%")


def parse_preflop_locks(
    text: str, line: HandState, state: HandState, players: StackList
) -> Understood[tuple[Lock, ...]]:
    """`state` is the decision in view, which says what a bare `shoves` or `calls` faces."""
    read = [_read(clause, line, state, players) for clause in locked_clauses(text, _VERB, _HOW)]
    notes = dict.fromkeys(note for each in read for note in each.notes)
    locks = [lock for each in read for lock in each.value]
    # A 3-betting range is the whole of it, so no other hand shoves, unless a later lock says so.
    no_shoves = [_no_shove(lock) for lock in locks if lock.kind is Kind.RAISE and lock.raises]
    return Understood((*no_shoves, *locks), tuple(notes))


def as_typed(locks: Sequence[Lock]) -> list[Lock]:
    """Without those that the others imply."""
    implied = [_no_shove(lock) for lock in locks if lock.kind is Kind.RAISE]
    return [lock for lock in locks if lock not in implied]


def _no_shove(lock: Lock) -> Lock:
    return replace(lock, kind=Kind.ALL_IN, weights=(0.0,) * len(lock.weights))


def lock_in_words(lock: Lock, names: Sequence[str]) -> str:
    """`CO opens 30%`, or `BB calls 15% against CO's raise`. A share is of all hands."""
    verbs = {Kind.RAISE: f"{lock.raises + 2}-bets" if lock.raises else "opens", Kind.ALL_IN: "shoves"}
    verb = verbs.get(lock.kind, "limps" if (lock.kind, lock.raises) == (Kind.CALL, 0) else f"{lock.kind}s")
    words = f"{names[lock.seat]} {verb} {percent(float(np.average(lock.weights, weights=CLASS_SIZES)))}"
    if not lock.raises or (lock.kind is Kind.RAISE and lock.against is None):
        return words
    whose = "a" if lock.against is None else f"{names[lock.against]}'s"
    return f"{words} against {whose} {f'{lock.raises + 1}-bet' if lock.raises > 1 else 'raise'}"


def _read(clause: str, line: HandState, state: HandState, players: StackList) -> Understood[list[Lock]]:
    match = _CLAUSE.fullmatch(clause)
    if not match or "," in match["seat"] or not (match["hands"] or match["never"]):
        raise UserError(f"I can't read {quote(clause)} as one seat's range. {_HOW}")
    faced = _FACED.search(match["hands"])
    text = _FACED.sub(" ", match["hands"]).strip()
    if match["never"]:
        text = f"nothing {text}".strip()
    hands = locked_hands(text)
    weights, raiser = hands.value.weights, hands.value.against
    against = None if raiser is None else parse_seat(raiser, players)
    share = _SHARE.fullmatch(hands.value.text)
    if match["fold"] and share:
        weights = 1 - class_weights(top_range(1 - float(share[1]) / 100))
    elif match["defend"]:
        weights = 1 - weights
    locks = []
    for seat in locked_seats(match["seat"], players):
        raises = _raises_faced(match, seat, line, state)
        if faced or (against is not None and not raises):
            raises = int(faced["nth"] or 2) - 1 if faced else 1
        if match["fold"] and share and raises > 1:
            raise UserError(
                f"A share in `lock` is of all hands, so {quote(clause)} cannot say which of the opening "
                "hands "
                "fold. Name those that continue, like `CO defends TT+, AQ+ against a 3-bet`."
            )
        locks.append(Lock(seat, _kind(match, seat, raises, line), raises, tuple(weights.tolist()), against))
    return Understood(locks, hands.notes)


def _raises_faced(verb: re.Match[str], seat: int, line: HandState, state: HandState) -> int:
    """Where the verb does not say: what the seat faced when it did that in the line, or what it will face."""
    if verb["open"] or verb["limp"] or verb["nth"]:
        return int(verb["nth"] or 2) - 2
    is_raise = bool(verb["raise"] or verb["shove"])
    if taken := [raises for raises, move, _ in _actions_of(seat, line) if (move is Move.RAISE) == is_raise]:
        return max(taken[-1], not is_raise)
    now = Betting.of(state).raises
    if seat == state.actor or seat in state.folded:
        return max(now * (seat == state.actor), not is_raise)
    return now + 1 if seat in Betting.of(state).entered else max(now, 1)


def _kind(verb: re.Match[str], seat: int, raises: int, line: HandState) -> Kind:
    if verb["fold"] or verb["defend"]:
        return Kind.FOLD
    if verb["call"] or verb["limp"]:
        return Kind.CALL
    has_shoved = (raises, Move.RAISE, True) in _actions_of(seat, line)
    return Kind.ALL_IN if verb["shove"] or has_shoved else Kind.RAISE


def _actions_of(seat: int, line: HandState) -> list[tuple[int, Move, bool]]:
    """For each of the seat's calls and raises: the raises before it, the move, and whether it was all-in."""
    found: list[tuple[int, Move, bool]] = []
    raises = 0
    for action in line.actions:
        if action.player == seat and action.move in (Move.CALL, Move.RAISE):
            found.append((raises, action.move, action.all_in))
        raises += action.move is Move.RAISE
    return found
