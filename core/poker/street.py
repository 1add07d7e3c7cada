"""The four rounds of betting in Hold'em."""

from enum import StrEnum


class Street(StrEnum):
    """A street is its name in text and JSON, and streets compare in the order of play.

    >>> f"{Street.of_board(4)}", Street.FLOP.board_size, Street.PREFLOP < Street.FLOP
    ('turn', 3, True)
    """

    PREFLOP = "preflop"
    FLOP = "flop"
    TURN = "turn"
    RIVER = "river"

    @classmethod
    def of_board(cls, cards: int) -> "Street":
        """The street with so many board cards: 0, 3, 4 or 5."""
        return _STREETS[cards]

    @property
    def board_size(self) -> int:
        return _BOARD_SIZES[self]

    @property
    def next(self) -> "Street":
        """The river has none."""
        return _STREETS[max(3, self.board_size + 1)]

    def __lt__(self, other: str) -> bool:
        return self.board_size < _BOARD_SIZES[other]

    def __le__(self, other: str) -> bool:
        return self.board_size <= _BOARD_SIZES[other]

    def __gt__(self, other: str) -> bool:
        return not self <= other

    def __ge__(self, other: str) -> bool:
        return not self < other


_STREETS = dict(zip((0, 3, 4, 5), Street, strict=True))
_BOARD_SIZES: dict[str, int] = {street: size for size, street in _STREETS.items()}
