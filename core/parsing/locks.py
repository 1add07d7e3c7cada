"""Ranges that a member fixes for the push/fold solver: `BB calls 15%; BTN shoves 22+, A2s+`."""

import re

import numpy as np

from core.errors import UserError
from core.parsing.amounts import Understood, tidy
from core.parsing.ranges import parse_range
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


def parse_locks(text: str, game: Game, players: StackList) -> Understood[tuple[Lock, ...]]:
    if len(text) > _LONGEST:
        raise UserError(f"`lock` is too long: the limit is {_LONGEST:,} characters.")
    clauses = _clauses(tidy(text))
    if not 0 < len(clauses) <= MOST_LOCKS:
        raise UserError(f"`lock` takes 1 to {MOST_LOCKS} ranges. {_HOW}")
    read = [_read(clause, game, players) for clause in clauses]
    notes = dict.fromkeys(note for each in read for note in each.notes)
    return Understood(tuple(lock for each in read for lock in each.value), tuple(notes))


def _clauses(text: str) -> list[str]:
    """Splits the text into one clause for each range. A comma starts one only if a verb follows."""
    clauses: list[str] = []
    for piece in filter(None, map(str.strip, re.split(r"(?i)[;,\n]|\band\b", text))):
        if clauses and not re.search(_VERB, piece, re.IGNORECASE):
            clauses[-1] += "," + piece
        else:
            clauses.append(" ".join(piece.split()))
    return clauses


def _read(clause: str, game: Game, players: StackList) -> Understood[list[Lock]]:
    match = _CLAUSE.fullmatch(clause)
    if not match or "," in match["seat"]:
        raise UserError(f"I can't read {quote(clause)} as one seat's range. {_HOW}")
    facing = 0 if match["shove"] else 2 if match["overcall"] else 1
    hands, shover = _FILLER.sub("", match["hands"]), None
    if facing and (named := _SHOVER_FIRST.fullmatch(hands) or _SHOVER_LAST.fullmatch(hands)):
        hands, shover = _FILLER.sub("", named["hands"]), parse_seat(named["shover"], players)
    combos = np.zeros(len(COMBOS)) if hands.lower() in _NO_HANDS else parse_range(hands)
    weights = class_weights(combos)
    everyone = match["seat"].lower() in _EVERYONE
    seats = range(game.seats) if everyone else [parse_seat(match["seat"], players)]
    choices = [node for node in tree_for(game.seats).nodes if game.has_choice(node)]
    locks = [Lock(seat, facing, tuple(weights.tolist()), shover) for seat in seats]
    locks = [lock for lock in locks if any(map(lock.covers, choices))]
    if not locks:
        raise UserError(
            f"{quote(clause)} cannot apply: that seat never chooses whether it {VERBS[facing]} there. "
            f"The order is {', '.join(game.names)}."
        )
    suits_matter = not np.allclose(range_of_classes(weights), combos)
    note = "The solver does not tell suits apart, so a single combo counts as a share of its hand."
    return Understood(locks, (note,) if suits_matter else ())
