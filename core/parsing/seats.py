"""A seat at a table, by its position, its player's name or its number."""

import re

from core.errors import UserError
from core.parsing.stack_list import StackList
from core.poker.table import LONG_NAMES, button_seat, seat_names
from core.text import quote


def _key(text: str) -> str:
    return re.sub(r"^the\s|[\s_()-]", "", text.strip().casefold())


def _positions(players: int) -> dict[str, int]:
    names = seat_names(players)
    found = {_key(text): seat for seat, name in enumerate(names) for text in (name, LONG_NAMES[name])}
    found |= {text.replace("+", ""): seat for text, seat in found.items()}
    button = dict.fromkeys(("btn", "bu", "button", "dealer"), button_seat(players))
    return {"utg": 0, "underthegun": 0, **button, **found}


def parse_seat(text: str, players: StackList) -> int:
    """An index into stacks that run from first to act to the big blind."""
    seats = len(players.stacks)
    if (seat := _positions(seats).get(_key(text))) is not None:
        return seat
    try:
        # A number beyond the seats is a typo, not a stack.
        if not (text.strip().isdecimal() and (len(text.strip()) > 2 or int(text) > seats)):
            return players.find(text)
    except UserError:
        pass
    raise UserError(
        f"{quote(text)} is not a seat at this table. Give one of {', '.join(seat_names(seats))}, "
        f"a player's name, or a number from 1 to {seats}."
    )


def in_acting_order(players: StackList) -> StackList:
    """Rotates a hand history's seats, which may start anywhere, so that the big blind is last."""
    if players.big_blind is None:
        return players
    first = players.big_blind + 1
    return StackList(
        players.stacks[first:] + players.stacks[:first],
        players.names[first:] + players.names[:first],
        players.in_big_blinds[first:] + players.in_big_blinds[:first],
        (*players.notes, f"In that hand, {quote(players.names[players.big_blind])} is the big blind."),
        currency=players.currency,
    )


def check_seat_order(players: StackList) -> None:
    """Refuse stacks whose own labels put the button or a blind somewhere else."""
    seats = len(players.stacks)
    positions = _positions(seats)
    for seat, name in enumerate(players.names):
        labelled = [positions.get(_key(part), seat) for part in re.split(r"[()]", name)]
        if any(place != seat and max(place, seat) >= button_seat(seats) for place in labelled):
            raise UserError(
                f"{quote(name)} is out of order. List the stacks from first to act to the big blind: "
                f"{', '.join(seat_names(seats))}."
            )
