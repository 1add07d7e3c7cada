"""The names of solved ranges, such as `BTN open 25bb`. Importing this loads no engine."""

import re
from typing import NamedTuple

HOW = "Name one like `BTN open 25bb`, `BB call vs BTN 40bb` or `SB 3-bet vs CO 100bb cash`."

_SEAT = r"(?:utg ?\+? ?[12]|utg|mp|lj|hj|co|btn|bu|sb|bb|button|cutoff|hijack|lojack|small blind|big blind)"
_PLAYS = {
    "open": r"open(?:s|ing)?|rfi",
    "raise": r"(?:min-?)?raises?|raising|iso",
    "shove": r"(?:re-?)?(?:shoves?|jams?|push(?:es)?)|all[ -]?in",
    "limp": r"limp(?:s|ing)?",
    "check": r"checks?",
    "call": r"call(?:s|ing)?|flats?",
    "defend": r"defen(?:ds?|[cs]e)",
    "3-bet": r"3[ -]?bets?|3b",
    "4-bet": r"4[ -]?bets?|4b",
}
_PLAY = f"(?:{'|'.join(_PLAYS.values())})"
_START = re.compile(rf"\b(?:the )?{_SEAT} {_PLAY}\b", re.IGNORECASE)
_DEPTH = re.compile(r" (?:at |@ ?)?(\d{1,4}(?:\.\d{1,3})?) ?bbs?\b(?: deep| eff(?:ective)?)?")
_SEATS = re.compile(r" (?:(\d\d?)[ -]?(?:max|handed)|heads[ -]?up|hu)\b")
_GAME = re.compile(r" (?:(cash)(?: game)?|mtt|tournament)\b")
_REST = re.compile(
    rf"(?:the )?(?P<seat>{_SEAT}) (?P<play>{_PLAY})(?: range)?"
    rf"(?: (?:vs?\.?|versus|against) (?:the )?(?P<rival>{_SEAT})(?:'s)?(?: (?P<faced>{_PLAY}))?)?(?: range)?"
)
_LONGEST = 100


class RangeName(NamedTuple):
    seat: str
    play: str
    """A key of `_PLAYS`, as `faced` is."""
    rival: str | None
    faced: str | None
    depth: float
    """Every stack, in big blinds."""
    seats: int | None
    is_cash: bool


def read_range_name(text: str) -> RangeName | None:
    """None unless the whole text is a name.

    >>> read_range_name("bb call vs. BTN 40BB")[:5]
    ('bb', 'call', 'btn', None, 40.0)
    """
    text = _plain(text) if len(text) <= _LONGEST else ""
    depth, seats, game = _DEPTH.search(text), _SEATS.search(text), _GAME.search(text)
    match = _REST.fullmatch(_without_table(text).strip())
    if not (match and depth) or any(len(each.findall(text)) > 1 for each in (_DEPTH, _SEATS, _GAME)):
        return None
    play, faced = (
        next((play for play, words in _PLAYS.items() if re.fullmatch(words, typed or "")), "")
        for typed in match.group("play", "faced")
    )
    players = int(seats[1] or 2) if seats else None
    is_cash = bool(game and game[1])
    return RangeName(match["seat"], play, match["rival"], faced or None, float(depth[1]), players, is_cash)


def begins_like_a_name(text: str) -> bool:
    return bool(_START.match(" ".join(text[:_LONGEST].split())))


def is_one_name(before: str, after: str) -> bool:
    """Whether the texts on either side of a `vs` make one name, and not two ranges."""
    are_two = read_range_name(before) and begins_like_a_name(after)
    return not are_two and read_range_name(f"{before} vs {after}") is not None


def may_hold_a_name(text: str) -> bool:
    """True of any text that has a name in it, and of little else."""
    text = _plain(text)
    return bool(_DEPTH.search(text) and _START.search(_without_table(text)))


def _plain(text: str) -> str:
    return " " + " ".join(re.sub(r"[(),`]", " ", text).lower().split())


def _without_table(text: str) -> str:
    return _GAME.sub("", _SEATS.sub("", _DEPTH.sub("", text)))
