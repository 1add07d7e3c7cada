"""A played hand of Hold'em, the same whichever site wrote it. Amounts are in the table's chips or money."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from core.histories.tournament import BuyIn, Knockout
from core.poker.cards import Card
from core.poker.hand_state import Action, HandState
from core.poker.pots import Pot, build_pots, with_dead_money
from core.poker.street import Street
from core.poker.table import MOST_SEATS, Blinds, Post, Table


class Seen(StrEnum):
    """How the file comes to hold a player's cards."""

    DEALT = "dealt"
    SHOWN = "shown"
    MUCKED = "mucked"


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
    bounty: float = 0.0
    """The whole bounty on this player, in money. 0 if the site does not show it."""
    side_bets: float = 0.0
    """Won from or, if negative, paid to other players outside the pot, as in the 7-2 game."""

    @property
    def net(self) -> float:
        return round(self.won + self.cashout + self.side_bets - self.staked, 6)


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
    knockout: Knockout | None = None
    """None if nothing points to bounties."""
    played_at: str = ""
    """Sorts the hands of one site by time; empty if unknown."""
    buy_in: BuyIn | None = None

    @property
    def bounties(self) -> bool:
        return self.knockout is not None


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
    forced: frozenset[int] = frozenset()
    """The places in `actions` where the site acted for a player who was away or out of time."""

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
    def blinds(self) -> Blinds:
        small, big = self.heading.small_blind, self.heading.big_blind
        ante = max(player.ante for player in self.players)
        return Blinds(small, big, big_blind_ante=ante) if self.antes == ante else Blinds(small, big, ante)

    def state_before(self, step: int) -> HandState:
        """The hand just before `actions[step]`. The state's player `n` is `players[order[n]]`."""
        players = [self.players[player] for player in self.order]
        posts = [Post(player.ante, player.blind, player.dead) for player in players]
        state = opening_state([player.stack for player in players], posts, self.blinds, self.added)
        for index, action in enumerate(self.actions[: step + 1]):
            if action.street is not state.street and step:
                state = state.open_street(action.street, self.board(action.street))
            if index < step:
                state = state.record(self.order.index(action.player), action.move, action.paid)
        return state

    def final_pots(self) -> tuple[Pot[float], ...]:
        """Before rake. Dead money and the house's lie in the main pot."""
        posts = _with_lone_ante_dead(
            [Post(player.ante, player.blind, player.dead) for player in self.players]
        )
        dead = [post.dead for post in posts]
        staked = [round(player.staked - lost, 6) for player, lost in zip(self.players, dead, strict=True)]
        folded = [index for index, player in enumerate(self.players) if player.folded]
        live = tuple(index for index, player in enumerate(self.players) if not player.folded)
        return with_dead_money(build_pots(staked, folded), live, dead, self.added)

    def find_player(self, name: str) -> int | None:
        """By exact name, or else whatever the case."""
        names = [player.name for player in self.players]
        if name in names:
            return names.index(name)
        typed = name.strip().casefold()
        return next((index for index, known in enumerate(names) if known.casefold() == typed), None)


def opening_state(stacks: Sequence[float], posts: Sequence[Post], blinds: Blinds, added: float) -> HandState:
    """A played hand as its cards are dealt. Stacks and posts run from the first to act to the big blind."""
    no_small_blind = 2 < len(stacks) < MOST_SEATS and not posts[-2].blind and stacks[-2] > posts[-2].ante
    table = Table(tuple(stacks), blinds, dead_small_blind=no_small_blind)
    return HandState.start(table, _with_lone_ante_dead(posts), added)


def _with_lone_ante_dead(posts: Sequence[Post]) -> Sequence[Post]:
    """An ante that only one player pays is a big-blind ante, which is dead money."""
    if sum([post.ante > 0 for post in posts]) != 1:
        return posts
    return [Post(0.0, post.blind, post.dead + post.ante) for post in posts]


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
