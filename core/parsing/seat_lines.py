"""Stacks from lines like `Seat 3: ann (1,500)`, alone or inside a pasted hand history."""

import re
from dataclasses import replace

from core.errors import UserError
from core.parsing.amounts import CURRENCY
from core.parsing.stack_list import Entry, StackList, stack_list
from core.text import quote

_SEAT_LINE = re.compile(
    r"seat\s*#?(?P<number>\d{1,4})\s*:\s*(?P<name>[^\n:]{1,60}?)"
    rf"\s*\(\s*(?P<stack>{CURRENCY}?\d[^()\n]{{0,24}}?)"
    r"(?:\s+in\s+chips)?(?:,\s[^()\n]{1,24}bounty)?\s*\)"
    r"(?:\s+(?:is sitting out|out of hand(?: \([^()\n]*\))?))?",
    re.IGNORECASE,
)
_HAND_HISTORY = re.compile(r"(?:hand|game) #|is the button|posts (?:the )?(?:small|big|ante)", re.IGNORECASE)
_BIG_BLIND = re.compile(r":? posts (?:the )?big blind", re.IGNORECASE)
_BUTTON = re.compile(r"seat #?(\d{1,4}) is the button", re.IGNORECASE)


def stacks_from_seat_lines(text: str, fewest: int) -> StackList | None:
    """None if the text has no such line."""
    seats = list(_SEAT_LINE.finditer(text))
    if not seats:
        return None
    rest = _SEAT_LINE.sub("", text).strip(" \n\t,;|/")
    notes: tuple[str, ...] = ()
    if rest and _HAND_HISTORY.search(rest):
        if len(re.findall(r"(?:hand|game) #", rest, re.IGNORECASE)) > 1:
            raise UserError("That is more than one hand. Paste the `Seat` lines of one.")
        seats = [seat for seat in seats if not re.search(r"\b(?:collected|won)$", seat["name"])]
        notes = ("Read the stacks from the hand's `Seat` lines, and none of its blinds or bets.",)
    elif rest:
        raise UserError(f"{quote(rest)} is not like the other seats. Write each as `Seat 3: ann (1,500)`.")
    players = stack_list([Entry(seat["name"], seat["stack"]) for seat in seats], fewest, notes)
    return replace(players, big_blind=_big_blind(seats, rest))


def _big_blind(seats: list[re.Match[str]], rest: str) -> int | None:
    """The index of the player who posts the big blind, or else of the seat that the button implies."""
    posted = _BIG_BLIND.search(rest)
    before = " " + " ".join(rest[: posted.start()].split()) if posted else ""
    posters = [index for index, seat in enumerate(seats) if before.endswith(" " + seat["name"])]
    if len(posters) == 1:
        return posters[0]
    if button := _BUTTON.search(rest):
        small = sum(int(seat["number"]) <= int(button[1]) for seat in seats)
        return (small + (len(seats) > 2)) % len(seats)
    return None
