"""A played hand of Hold'em, the same whichever site wrote it. Amounts are in the table's chips or money."""

import zlib
from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum
from typing import NamedTuple

from core.poker.cards import Card
from core.poker.pots import Pot, build_pots


class Street(IntEnum):
    PREFLOP = 0
    FLOP = 1
    TURN = 2
    RIVER = 3

    @property
    def label(self) -> str:
        return self.name.lower()

    @property
    def board_size(self) -> int:
        return self + 2 if self else 0


class Move(StrEnum):
    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    BET = "bet"
    RAISE = "raise"


class Seen(StrEnum):
    """How the file comes to hold a player's cards."""

    DEALT = "dealt"
    SHOWN = "shown"
    MUCKED = "mucked"


class Action(NamedTuple):
    player: int
    street: Street
    move: Move
    paid: float
    """What this action added to the pot."""
    total: float
    """The player's bet on this street afterwards: the `to` of a raise."""
    to_call: float
    """What a call would have cost, at most the player's stack."""
    all_in: bool


class Player(NamedTuple):
    name: str
    stack: float
    """Before posting."""
    ante: float
    blind: float
    """A live post: a blind or a straddle."""
    dead: float
    """A missed blind, which does not count towards a call."""
    staked: float
    """Everything put in, less an uncalled bet."""
    won: float
    cashout: float
    """What cashing out of an all-in added to the winnings or, if negative, took from them."""
    folded: bool
    cards: tuple[Card, ...]
    """Both cards or none."""
    seen: Seen | None

    @property
    def net(self) -> float:
        return round(self.won + self.cashout - self.staked, 6)


@dataclass(frozen=True, slots=True)
class Heading:
    """What a file says of a hand before the chips move."""

    id: str
    site: str
    small_blind: float
    big_blind: float
    no_limit: bool = True
    cap: float | None = None
    """The most that a player may put in, at a capped table."""
    tournament: str | None = None
    """Its id. None for a cash game, and empty where the format does not tell the two apart."""
    table_number: int | None = None
    bounties: bool = False
    played_at: str = ""
    """Sorts the hands of one site by time; empty if unknown."""


@dataclass(frozen=True, slots=True)
class Hand:
    heading: Heading
    players: tuple[Player, ...]
    """Those dealt in, in seat order. Every other field's player is an index into these."""
    order: tuple[int, ...]
    """From the first to act before the flop (straddles aside) to the big blind."""
    actions: tuple[Action, ...]
    boards: tuple[tuple[Card, ...], ...]
    """One board, or several if the hand was run more than once."""
    rake: float
    added: float
    """Money that the house dropped into the pot."""
    waiting: tuple[float, ...]
    """The stacks of those at the table who were not dealt in."""
    hero: int | None
    hero_cards: tuple[Card, ...]
    """A PokerNow log can give these without saying whose they are."""

    @property
    def id(self) -> str:
        return self.heading.id

    @property
    def unique_id(self) -> str:
        """Tells hands apart across files. PHH and older PokerNow logs number each file's hands from 1."""
        if self.heading.tournament != "":
            return self.id
        play = (
            [player.stack for player in self.players],
            [action.paid for action in self.actions],
            self.boards,
            # Where stacks are reset, little else differs. In PokerNow, each player's log knows other cards.
            [player.cards for player in self.players] if self.heading.site == "PHH" else [],
        )
        return f"{self.id}-{zlib.crc32(repr((self.heading.played_at, play)).encode()):08x}"

    @property
    def antes(self) -> float:
        return round(sum(player.ante for player in self.players), 6)

    @property
    def table_chips(self) -> float:
        return round(sum(player.stack for player in self.players) + sum(self.waiting), 6)

    def board(self, street: Street) -> tuple[Card, ...]:
        return self.boards[0][: street.board_size]

    @property
    def dead_money(self) -> list[float]:
        """[player]: a missed blind, or one ante for the whole table. Neither buys a share of a side pot."""
        one_ante = sum(player.ante > 0 for player in self.players) == 1
        return [player.dead + one_ante * player.ante for player in self.players]

    def final_pots(self) -> tuple[Pot[float], ...]:
        """Before rake. Dead money and the house's lie in the main pot."""
        dead = self.dead_money
        live = [round(player.staked - lost, 6) for player, lost in zip(self.players, dead, strict=True)]
        folded = [index for index, player in enumerate(self.players) if player.folded]
        pots = build_pots(live, folded)
        spare = sum(dead) + self.added
        inside = tuple(player for player in range(len(live)) if player not in folded)
        if pots and pots[0].contenders == inside:
            return (replace(pots[0], amount=pots[0].amount + spare), *pots[1:])
        return (Pot(spare, inside, tuple(dead)), *pots)

    def find_player(self, name: str) -> int | None:
        """By exact name, or else whatever the case."""
        names = [player.name for player in self.players]
        if name in names:
            return names.index(name)
        typed = name.strip().casefold()
        return next((index for index, known in enumerate(names) if known.casefold() == typed), None)


@dataclass(frozen=True, slots=True)
class Skipped:
    """A hand, or a whole file, that could not be read."""

    reason: str
    """Markdown (see `core.text`)."""
    id: str = ""
    file: str = ""
    line: int = 0

    @property
    def place(self) -> str:
        """`hand 12, a.txt, line 40`, as plain text."""
        parts = (self.id and f"hand {self.id}", self.file, f"line {self.line:,}" if self.line else "")
        return ", ".join(filter(None, parts))
