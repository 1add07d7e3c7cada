"""A player's habits after the flop, in words: `villain never bluffs; he folds 60% to a raise`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.errors import UserError
from core.parsing.amounts import tidy
from core.parsing.postflop_action import PLAYERS
from core.parsing.ranges import parse_range
from core.poker.cards import COMBOS, Card
from core.poker.hand_kinds import DRAWS, HandKind, draw_kinds, hand_kinds
from core.poker.hand_state import Move
from core.poker.postflop.habits import Habit
from core.poker.ranges import Range
from core.poker.street import Street
from core.text import bare, quote

MOST_LOCKS = 6
_LONGEST = 2000
_HOW = (
    "Write it like `villain never bluffs`, `IP folds 60% to a raise` or `OOP bets top pair+, flush draws`, "
    "with `;` between two."
)
_VERB = r"(?:fold|check-? ?raise|check|call|c-?bet|bet|lead|donk|re-?raise|raise|bluff)s?\b"
_CLAUSE = re.compile(
    r"(?:(?:the )?(?P<who>oop|ip|villain|opponent|he|she|they|hero|i|we):? )?"
    rf"(?P<rest>(?:(?P<often>never|always|only|does ?n[o']t|do ?n[o']t) )?(?P<verb>{_VERB})(?P<what>.*))",
    re.IGNORECASE,
)
_STREET = re.compile(r"\s*\b(?:on )?(?:the )?(flop|turn|river)\b:?", re.IGNORECASE)
_FACING = re.compile(
    r"\s*\b(?:(?:to|against|vs\.?|facing|when) )?(?:an? |any |my )?(?:c-|check-? ?)?(bet|raise)[sd]?\b",
    re.IGNORECASE,
)
_SHARE = re.compile(
    r"(\d{1,3}(?:\.\d{1,6})?) ?%(?: of (?:the time|(?:his|her|their|the) range|hands))?", re.IGNORECASE
)
_FILLER = re.compile(r"^(?:\s*(?:with|only|:))+\s*|\s+only$", re.IGNORECASE)
_OR_BETTER = re.compile(r"(?:\+|or better)$", re.IGNORECASE)
_MOVES = {"checkraise": "raise", "reraise": "raise", "cbet": "bet", "lead": "bet", "donk": "bet"}
_KINDS = {bare(name): kind for kind in HandKind for name in (kind.label, kind.plural, kind.singular)}
_KINDS |= dict.fromkeys(("pair", "pairs", "apair", "anypair"), HandKind.WEAK_PAIR)


@dataclass(frozen=True)
class StreetHabit:
    street: Street
    habit: Habit

    @property
    def text(self) -> str:
        """With the player and the street named, so that it means the same further down the line."""
        return f"{self.habit.words} on the {self.street}"


def parse_habits(text: str, board: Sequence[Card], villain: int) -> tuple[StreetHabit, ...]:
    """`board` is the whole board so far. A habit that names no street is for its last."""
    if len(text) > _LONGEST:
        raise UserError(f"`lock` is too long: the limit is {_LONGEST:,} characters.")
    clauses = _clauses(tidy(text))
    if not 0 < len(clauses) <= MOST_LOCKS:
        raise UserError(f"`lock` takes 1 to {MOST_LOCKS} habits. {_HOW}")
    habits: list[StreetHabit] = []
    for clause in clauses:
        habits.append(_read(clause, board, villain, habits[-1].habit.player if habits else villain))
    if len({each.habit.player for each in habits}) > 1:
        raise UserError("`lock` names both players. Lock one of them, and the other finds the best reply.")
    return tuple(habits)


def _clauses(text: str) -> list[str]:
    """A comma or an `and` starts a clause only if a verb follows, since ranges have them too."""
    clauses: list[str] = []
    for piece in filter(None, map(str.strip, re.split(r"(?i)[;,\n]|\band\b", text.rstrip(".")))):
        if (
            clauses
            and not re.search(rf"\b{_VERB}", _FACING.sub("", piece) or piece, re.IGNORECASE)
            and not _CLAUSE.match(piece)
        ):
            clauses[-1] += ", " + piece
        else:
            clauses.append(" ".join(piece.split()))
    return clauses


def _read(clause: str, board: Sequence[Card], villain: int, unnamed: int) -> StreetHabit:
    named = _STREET.search(clause)
    street = Street(named[1].lower()) if named else Street.of_board(len(board))
    match = _CLAUSE.fullmatch(_STREET.sub("", clause, count=1).strip())
    if match is None:
        raise UserError(f"I can't read {quote(clause)} as a habit. {_HOW}")
    players = {"oop": 0, "ip": 1, "": unnamed, **dict.fromkeys(("hero", "i", "we"), 1 - villain)}
    player = players.get((match["who"] or "").lower(), villain)
    words, often = f"{PLAYERS[player]} {match['rest']}", (match["often"] or "").lower()
    verb = bare(match["verb"]).removesuffix("s")
    never = often not in ("", "always", "only")
    faced = _FACING.search(match["what"])
    facing = None if faced is None else Move(faced[1].lower())
    what = _FILLER.sub("", _FACING.sub("", match["what"], count=1).strip()).strip(" ,")

    if (verb == "bluff" and never and not what) or (often == "only" and bare(what) in ("value", "forvalue")):
        return StreetHabit(street, Habit(words, player, None, facing))
    if verb == "bluff" or (what and never) or not (what or never or often == "always"):
        raise UserError(f"{quote(clause)} does not say how often, or with which hands. {_HOW}")
    move = Move(_MOVES.get(verb, verb))
    if not what:
        return StreetHabit(street, Habit(words, player, move, facing, share=float(not never)))
    if share := _SHARE.fullmatch(what):
        if float(share[1]) > 100:
            raise UserError(f"{quote(clause)} is more than all of the time. Give a share up to 100%.")
        return StreetHabit(street, Habit(words, player, move, facing, share=float(share[1]) / 100))
    hands = _hands(what, board[: street.board_size])
    return StreetHabit(street, Habit(words, player, move, facing, hands=hands))


def _hands(text: str, board: Sequence[Card]) -> Range:
    """Kinds of hand, such as `top pair+` and `draws`, and any range."""
    kinds, draws = hand_kinds(board), draw_kinds(board)
    held, notation = np.zeros(len(COMBOS), dtype=bool), []
    for piece in map(str.strip, re.split(r"(?i),|\bor\b(?! better)", text)):
        name = bare(_OR_BETTER.sub("", piece))
        kind = _KINDS.get(name)
        if name in ("draw", "draws", "anydraw", "adraw"):
            held |= np.isin(draws, DRAWS)
        elif kind is None:
            notation.append(piece)
        elif _OR_BETTER.search(piece) or (kind is HandKind.WEAK_PAIR and "weak" not in name):
            held |= kinds <= kind
        elif kind is HandKind.FLUSH_DRAW:
            held |= np.isin(draws, (kind, HandKind.COMBO_DRAW))
        else:
            held |= (draws if kind in DRAWS else kinds) == kind
    return np.maximum(held, parse_range(", ".join(notation)) if notation else 0.0)
