"""A level's forced bets."""

from dataclasses import dataclass

from core.text import number


@dataclass(frozen=True)
class Blinds:
    small: float
    big: float
    ante: float = 0.0
    """Posted by every player."""
    big_blind_ante: float = 0.0
    """Posted by the big blind alone, for the whole table."""

    def total_antes(self, players: int) -> float:
        return self.ante * players + self.big_blind_ante

    def orbit_cost(self, players: int) -> float:
        """What a player posts in one lap of the table, which is also the pot before the cards are dealt."""
        return self.small + self.big + self.total_antes(players)

    @property
    def text(self) -> str:
        """`200/400, ante 25`: for messages, and read back exactly by `parse_blinds`."""
        parts = [f"{_exact(self.small)}/{_exact(self.big)}"]
        if self.ante:
            # An ante the size of the big blind would otherwise be taken for a big-blind ante.
            parts.append(f"ante {_exact(self.ante)}" + (" each" if self.ante >= self.big else ""))
        if self.big_blind_ante:
            parts.append(f"BB ante {_exact(self.big_blind_ante)}")
        return ", ".join(parts)


def _exact(amount: float) -> str:
    return number(amount, 6)
