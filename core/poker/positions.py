"""The names of the seats."""

FEWEST_SEATS = 2
MOST_SEATS = 10
MOST_PLAYERS = 2000
"""In a whole tournament, for ICM."""

_EARLY = ("UTG", "UTG+1", "UTG+2", "MP")
_LATE = ("LJ", "HJ", "CO", "BTN", "SB", "BB")

LONG_NAMES = {
    "UTG": "under the gun",
    "UTG+1": "under the gun +1",
    "UTG+2": "under the gun +2",
    "MP": "middle position",
    "LJ": "lojack",
    "HJ": "hijack",
    "CO": "cutoff",
    "BTN": "button",
    "SB": "small blind",
    "BB": "big blind",
}


def seat_names(players: int) -> tuple[str, ...]:
    """From first to act before the flop to the big blind. Heads-up, the small blind has the button."""
    if not FEWEST_SEATS <= players <= MOST_SEATS:
        raise ValueError(f"a table has {FEWEST_SEATS} to {MOST_SEATS} seats, not {players}")
    early = 0 if players < 6 else max(1, players - len(_LATE))
    return _EARLY[:early] + _LATE[early - players :]


def button_seat(players: int) -> int:
    """The button's index in `seat_names`."""
    return max(0, players - 3)
