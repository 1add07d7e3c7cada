"""What is fixed before the cards are dealt: the seats, stacks, forced bets and prizes.

Players are numbered from the first to act before the flop to the big blind, as in `seat_names`.
Heads-up, player 0 has the button and posts the small blind.
"""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from core.text import number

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


@dataclass(frozen=True)
class Blinds:
    """The forced bets of one level."""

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


class Limit(StrEnum):
    NO_LIMIT = "no-limit"
    POT_LIMIT = "pot-limit"
    FIXED_LIMIT = "fixed-limit"


class Post(NamedTuple):
    """What one player puts in before the cards are dealt."""

    ante: float = 0.0
    blind: float = 0.0
    """A blind or a straddle, which counts towards a call."""
    dead: float = 0.0
    """A big-blind ante or a missed blind. It lies in the main pot, and buys no share of a side pot."""


@dataclass(frozen=True)
class Table:
    """
    >>> table = Table((2000, 3000, 160), Blinds(50, 100, big_blind_ante=100))
    >>> table.names, table.posts[-1], table.pot
    (('BTN', 'SB', 'BB'), Post(ante=0.0, blind=100, dead=60.0), 210.0)
    """

    stacks: tuple[float, ...]
    """[player]: before posting."""
    blinds: Blinds
    payouts: tuple[float, ...] = ()
    """From first place down. Without them the hand is played for chips."""
    others: tuple[float, ...] = ()
    """The stacks at other tables."""
    bounties: tuple[float, ...] = ()
    """[player]: each whole bounty, in the payouts' currency. Empty if there are none."""
    progressive: bool = True
    """Whether a knockout pays half of the bounty and adds the rest to the winner's own, or pays it all."""
    limit: Limit = Limit.NO_LIMIT
    dead_small_blind: bool = False
    """The small blind's seat is empty, so the player before the big blind has the button."""
    other_bounties: float = 0.0
    """The total of the bounties at other tables."""

    @property
    def seats(self) -> int:
        return len(self.stacks)

    @property
    def names(self) -> tuple[str, ...]:
        """[player]: positions, such as `CO`."""
        if self.dead_small_blind:
            return tuple(name for name in seat_names(self.seats + 1) if name != "SB")
        return seat_names(self.seats)

    @property
    def button(self) -> int:
        return button_seat(self.seats + self.dead_small_blind)

    def after(self, player: int) -> tuple[int, ...]:
        """Everyone, clockwise from this player's left. After the flop, play runs `after(button)`."""
        return (*range(player + 1, len(self.stacks)), *range(player + 1))

    @property
    def prizes(self) -> tuple[float, ...]:
        """One for each player left in the tournament, with 0 for the unpaid places."""
        left = self.seats + len(self.others)
        return (self.payouts + (0.0,) * left)[:left]

    @property
    def to_the_money(self) -> int:
        """How many must bust before all the rest are paid: 1 on the bubble."""
        return self.prizes.count(0)

    @property
    def plays_for_money(self) -> bool:
        return bool(self.payouts or self.bounties)

    @cached_property
    def chips_in_play(self) -> float:
        return sum(self.stacks) + sum(self.others)

    @property
    def bounty_money(self) -> float:
        """On every head in the tournament."""
        return sum(self.bounties) + self.other_bounties

    @property
    def prize_money(self) -> float:
        """Still to be paid. With bounties and no payouts it matches the bounties, as most buy-ins do."""
        return sum(self.prizes) if self.payouts else self.bounty_money

    @property
    def knockouts(self) -> tuple[float, ...]:
        """[player]: what knocking that player out pays at once."""
        return tuple(bounty / 2 if self.progressive else bounty for bounty in self.bounties)

    def in_big_blinds(self, money: float) -> float:
        """Money as chips, at all the chips in play over all the prize and bounty money left."""
        return money * self.chips_in_play / (self.prize_money + self.bounty_money) / self.blinds.big

    @cached_property
    def antes(self) -> tuple[float, ...]:
        """[player]: each player's own ante, which is posted before the blinds."""
        return tuple(min(stack, self.blinds.ante) for stack in self.stacks)

    @cached_property
    def posted_blinds(self) -> tuple[float, ...]:
        small = 0.0 if self.dead_small_blind else self.blinds.small
        due = (0.0,) * (self.seats - 2) + (small, self.blinds.big)
        return tuple(
            min(blind, stack - ante) for blind, stack, ante in zip(due, self.stacks, self.antes, strict=True)
        )

    @cached_property
    def dead_ante(self) -> float:
        """The big-blind ante. A short big blind posts the blind first, and this from what is left."""
        return min(self.blinds.big_blind_ante, self.stacks[-1] - self.antes[-1] - self.posted_blinds[-1])

    @property
    def posts(self) -> tuple[Post, ...]:
        dead = (0.0,) * (self.seats - 1) + (self.dead_ante,)
        return tuple(map(Post, self.antes, self.posted_blinds, dead))

    @property
    def pot(self) -> float:
        """The blinds and antes."""
        return sum(self.antes) + sum(self.posted_blinds) + self.dead_ante
