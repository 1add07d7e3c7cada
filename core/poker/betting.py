"""One round of betting: whose turn it is, and what they may do.

Players are numbered clockwise from the button's left, so the button is last. The small blind is player 0
and the big blind player 1, except heads-up, where the button posts the small blind.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

FIXED_LIMIT_CAP = 4
"""A bet and three raises. Before the flop the big blind is the bet."""


class Limit(StrEnum):
    NO_LIMIT = "no-limit"
    POT_LIMIT = "pot-limit"
    FIXED_LIMIT = "fixed-limit"


@dataclass(frozen=True)
class Round:
    """A short all-in is treated alike under every limit: fixed limit's half-bet rule is not modelled."""

    limit: Limit
    stacks: tuple[int, ...]
    """Chips behind."""
    bets: tuple[int, ...]
    """Chips put in during this round."""
    pot: int
    """Chips from earlier rounds."""
    full_raise: int
    """The least that a raise must add: the largest bet or raise so far, and at least the minimum bet."""
    waiting: tuple[int, ...]
    """Who has yet to speak, in order."""
    folded: frozenset[int] = frozenset()
    acted: frozenset[int] = frozenset()
    """Posting a blind is not acting."""

    @classmethod
    def before_flop(cls, limit: Limit, stacks: Sequence[int], small_blind: int, big_blind: int) -> Self:
        players = len(stacks)
        blinds = [big_blind, small_blind] if players == 2 else [small_blind, big_blind, *[0] * (players - 2)]
        bets = tuple(min(blind, stack) for blind, stack in zip(blinds, stacks, strict=True))
        behind = tuple(stack - bet for stack, bet in zip(stacks, bets, strict=True))
        first = 1 if players == 2 else 2
        order = [(first + step) % players for step in range(players)]
        return cls(limit, behind, bets, 0, big_blind, ())._asking(order)

    @classmethod
    def after_flop(
        cls, limit: Limit, stacks: Sequence[int], pot: int, minimum_bet: int, folded: Collection[int] = ()
    ) -> Self:
        start = cls(limit, tuple(stacks), (0,) * len(stacks), pot, minimum_bet, (), frozenset(folded))
        return start._asking(range(len(stacks)))

    @property
    def actor(self) -> int:
        return self.waiting[0]

    @property
    def current_bet(self) -> int:
        return max(self.bets)

    @property
    def total_pot(self) -> int:
        return self.pot + sum(self.bets)

    @property
    def to_call(self) -> int:
        """0 if the actor may check."""
        return min(self.current_bet - self.bets[self.actor], self.stacks[self.actor])

    @property
    def all_in(self) -> int:
        """The actor's bet with every chip in."""
        return self.bets[self.actor] + self.stacks[self.actor]

    @property
    def is_open(self) -> bool:
        """Someone who has acted may raise only if the bet has since grown by a full raise."""
        return self.actor not in self.acted or self.current_bet - self.bets[self.actor] >= self.full_raise

    @property
    def is_capped(self) -> bool:
        return self.limit is Limit.FIXED_LIMIT and self.current_bet >= FIXED_LIMIT_CAP * self.full_raise

    @property
    def can_raise(self) -> bool:
        """Or bet, if nobody has."""
        someone_can_call = any(
            self.bets[player] + self.stacks[player] > self.current_bet
            for player in range(len(self.stacks))
            if player != self.actor and player not in self.folded
        )
        return self.is_open and not self.is_capped and self.all_in > self.current_bet and someone_can_call

    @property
    def smallest_raise(self) -> int:
        """The total to raise to. Going all-in for less is always allowed."""
        return min(self.current_bet + self.full_raise, self.all_in)

    @property
    def largest_raise(self) -> int:
        """The total to raise to. In pot limit: call, then raise by the whole pot, that call included."""
        if self.limit is Limit.FIXED_LIMIT:
            return self.smallest_raise
        if self.limit is Limit.POT_LIMIT:
            by_the_pot = self.current_bet + self.total_pot + self.to_call
            return min(max(by_the_pot, self.smallest_raise), self.all_in)
        return self.all_in

    def fold(self) -> Self:
        return replace(self, folded=self.folded | {self.actor})._asking(self.waiting[1:])

    def check_or_call(self) -> Self:
        return self._paying(self.to_call)._asking(self.waiting[1:])

    def raise_to(self, total: int) -> Self:
        """Or bet, if nobody has."""
        if not (self.can_raise and self.smallest_raise <= total <= self.largest_raise):
            raise ValueError(f"a raise to {total} is not allowed")
        players = len(self.stacks)
        raised = replace(
            self._paying(total - self.bets[self.actor]),
            full_raise=max(self.full_raise, total - self.current_bet),
        )
        return raised._asking([(self.actor + step) % players for step in range(1, players)])

    def _paying(self, chips: int) -> Self:
        stacks, bets = list(self.stacks), list(self.bets)
        stacks[self.actor] -= chips
        bets[self.actor] += chips
        return replace(self, stacks=tuple(stacks), bets=tuple(bets), acted=self.acted | {self.actor})

    def _asking(self, order: Sequence[int]) -> Self:
        """The round goes on with those of `order` who still have a decision."""
        live = [player for player in range(len(self.stacks)) if player not in self.folded]
        with_chips = [player for player in live if self.stacks[player]]
        owing = any(self.bets[player] < self.current_bet for player in with_chips)
        goes_on = len(live) > 1 and (len(with_chips) > 1 or owing)
        return replace(self, waiting=tuple(player for player in order if goes_on and player in with_chips))
