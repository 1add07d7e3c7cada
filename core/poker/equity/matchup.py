"""The question that the equity methods answer: who may hold what, and which cards are out."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import comb
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray

from core.errors import UserError
from core.poker.cards import COMBOS, Card
from core.poker.ranges import Range
from core.poker.runouts import card_masks, unseen_cards
from core.poker.table import FEWEST_SEATS, MOST_SEATS

Game = Literal["holdem", "omaha", "omaha8"]


@dataclass(frozen=True)
class Holdings:
    """What one player may hold."""

    cards: NDArray[np.signedinteger]
    """[holding, 2 or 4]."""
    weights: NDArray[np.float64]
    """[holding], all above 0."""

    @classmethod
    def of_hand(cls, hand: Sequence[Card]) -> Self:
        return cls(np.array([hand], dtype=np.intp), np.ones(1))

    @classmethod
    def of_range(cls, weights: Range) -> Self:
        held = np.flatnonzero(weights)
        return cls(COMBOS[held], weights[held])

    def __len__(self) -> int:
        return len(self.weights)

    @cached_property
    def masks(self) -> NDArray[np.int64]:
        return card_masks(self.cards)

    def without(self, cards: Sequence[Card]) -> "Holdings":
        kept = self.masks & sum(1 << card for card in cards) == 0
        return self if kept.all() else Holdings(self.cards[kept], self.weights[kept])


@dataclass(frozen=True)
class Matchup:
    """No holding here clashes with the board, the dead cards or another player's known hand."""

    players: tuple[Holdings, ...]
    board: tuple[Card, ...]
    dead: tuple[Card, ...]
    game: Game

    @property
    def to_come(self) -> int:
        return 5 - len(self.board)

    @cached_property
    def unseen(self) -> list[Card]:
        """The cards that are not on the board, dead or in a known hand."""
        known = [card for player in self.players if len(player) == 1 for card in player.cards[0].tolist()]
        return unseen_cards((*self.board, *self.dead, *known))

    def holds_any_cards(self, player: Holdings) -> bool:
        """Whether the player is as likely to hold any unseen cards as any others."""
        return (
            1 < len(player) == comb(len(self.unseen), player.cards.shape[1]) and np.ptp(player.weights) == 0
        )


def build_matchup(
    players: Sequence[Holdings], board: Sequence[Card], dead: Sequence[Card], game: Game
) -> Matchup:
    check_player_count(len(players))
    needed, left = sum(player.cards.shape[1] for player in players) + 5, 52 - len(dead)
    if needed > left:
        raise UserError(
            f"The hands and the board need {needed} cards, but the dead cards leave only {left}. "
            "Name fewer dead cards or fewer players."
        )
    live = [player.without((*board, *dead)) for player in players]
    _check_not_empty(
        live, " or ".join(place for place, cards in (("on the board", board), ("dead", dead)) if cards)
    )
    # Removing a known hand's cards can leave another player with one holding, which is then known too.
    settled: set[int] = set()
    while known := [seat for seat, player in enumerate(live) if len(player) == 1 and seat not in settled]:
        hand = live[known[0]].cards[0].tolist()
        live = [player if seat == known[0] else player.without(hand) for seat, player in enumerate(live)]
        _check_not_empty(live, "in another hand")
        settled.add(known[0])
    return Matchup(tuple(live), tuple(board), tuple(dead), game)


def check_player_count(players: int) -> None:
    if not FEWEST_SEATS <= players <= MOST_SEATS:
        raise UserError(
            f"Equity needs {FEWEST_SEATS} to {MOST_SEATS} players, and I read {players:,}. "
            "Put `vs` between their hands, like `AsKs vs QQ+` or `AsKs vs random`."
        )


def _check_not_empty(players: Sequence[Holdings], cause: str) -> None:
    for seat, player in enumerate(players, start=1):
        if not len(player):
            raise UserError(
                f"Player {seat} has no hand left: each one needs a card that is already {cause}. "
                "Widen the range or change those cards."
            )
