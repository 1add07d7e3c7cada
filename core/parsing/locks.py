"""Ranges that a member fixes for push/fold, such as `BB calls 15%`, and the parts that all locks share."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.errors import UserError
from core.parsing.amounts import Understood, tidy
from core.parsing.range_names import read_range_name
from core.parsing.ranges import parse_range, solved_notes
from core.parsing.seats import parse_seat
from core.parsing.stack_list import StackList
from core.poker.cards import COMBOS
from core.poker.pushfold.game import VERBS, Game, Lock
from core.poker.pushfold.tree import tree_for
from core.poker.ranges import class_weights, range_of_classes
from core.text import quote

MOST_LOCKS = 12
_LONGEST = 2000
_HOW = "Write it like `BB calls 15%` or `BTN shoves 22+, A2s+`, with `;` between two."
_VERB = r"\b(?:(?P<shove>shoves?|push(?:es)?|jams?)|(?P<overcall>over-?calls?)|calls?)\b"
_CLAUSE = re.compile(rf"(?P<seat>.+?):?\s+{_VERB}:?\s*(?P<hands>.+)", re.IGNORECASE)
_SHOVER_FIRST = re.compile(r"(?:(?:against|vs\.?)\s+)?(?P<shover>.+?)\s+with\s+(?P<hands>.+)", re.IGNORECASE)
_SHOVER_LAST = re.compile(r"(?P<hands>.+?)\s+(?:against|vs\.?|versus)\s+(?P<shover>.+)", re.IGNORECASE)
_FILLER = re.compile(r"^(?:(?:with|only|the|top)\s+)+|\s+of (?:hands|the time)$", re.IGNORECASE)
_EVERYONE = ("everyone", "everybody", "all")
_NO_HANDS = ("nothing", "none", "never", "no hands", "0%")


class LockedHands(NamedTuple):
    text: str
    weights: NDArray[np.float64]
    """[class]"""
    against: str | None
    """The seat that is faced, as typed."""


def parse_locks(text: str, game: Game, players: StackList) -> Understood[tuple[Lock, ...]]:
    read = [_read(clause, game, players) for clause in locked_clauses(text, _VERB, _HOW)]
    notes = dict.fromkeys(note for each in read for note in each.notes)
    return Understood(tuple(lock for each in read for lock in each.value), tuple(notes))


def locked_clauses(text: str, verb: str, how: str) -> list[str]:
    """Splits the text into one clause for each range. A comma starts one only if a verb follows."""
    if len(text) > _LONGEST:
        raise UserError(f"`lock` is too long: the limit is {_LONGEST:,} characters.")
    clauses: list[str] = []
    for piece in filter(None, map(str.strip, re.split(r"(?i)[;,\n]|\band\b", tidy(text)))):
        if clauses and not re.search(verb, piece, re.IGNORECASE):
            clauses[-1] += "," + piece
        else:
            clauses.append(" ".join(piece.split()))
    if not 0 < len(clauses) <= MOST_LOCKS:
        raise UserError(f"`lock` takes 1 to {MOST_LOCKS} ranges. {how}")
    return clauses


def locked_seats(text: str, players: StackList) -> Sequence[int]:
    return range(len(players.stacks)) if text.lower() in _EVERYONE else [parse_seat(text, players)]


def locked_hands(text: str, may_face: bool = True) -> Understood[LockedHands]:
    """What follows the verb: `15%`, `CO with 22+`, `nothing against BTN` or a solved range's name."""
    hands, against = _FILLER.sub("", text), None
    named = _SHOVER_FIRST.fullmatch(hands) or _SHOVER_LAST.fullmatch(hands)
    if may_face and named and not read_range_name(hands):
        hands, against = _FILLER.sub("", named["hands"]), named["shover"]
    combos = np.zeros(len(COMBOS)) if hands.lower() in _NO_HANDS else parse_range(hands)
    weights, notes = class_weights(combos), solved_notes(hands)
    if not np.allclose(range_of_classes(weights), combos):
        notes += ("The solver does not tell suits apart, so a single combo counts as a share of its hand.",)
    return Understood(LockedHands(hands, weights, against), notes)


def _read(clause: str, game: Game, players: StackList) -> Understood[list[Lock]]:
    match = _CLAUSE.fullmatch(clause)
    if not match or "," in match["seat"]:
        raise UserError(f"I can't read {quote(clause)} as one seat's range. {_HOW}")
    facing = 0 if match["shove"] else 2 if match["overcall"] else 1
    hands = locked_hands(match["hands"], may_face=bool(facing))
    _, weights, against = hands.value
    shover = None if against is None else parse_seat(against, players)
    seats = locked_seats(match["seat"], players)
    choices = [node for node in tree_for(game.seats).nodes if game.has_choice(node)]
    locks = [Lock(seat, facing, tuple(weights.tolist()), shover) for seat in seats]
    locks = [lock for lock in locks if any(map(lock.covers, choices))]
    if not locks:
        raise UserError(
            f"{quote(clause)} cannot apply: that seat never chooses whether it {VERBS[facing]} there. "
            f"The order is {', '.join(game.names)}."
        )
    return Understood(locks, hands.notes)
