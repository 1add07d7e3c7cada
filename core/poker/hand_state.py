"""One moment of a hand: who has what, whose turn it is, and what they may do.

A state never changes. Each move returns the next state, so a line of play is a chain of calls, and a game
tree can branch from any state. Players are numbered as in `core.poker.table`. Hole cards are not part of
the state, since a solver follows ranges.

>>> from core.poker.table import Blinds
>>> start = HandState.start(Table((40, 12, 30), Blinds(0.5, 1)))
>>> state = start.raise_to(2.5).raise_to(12).check_or_call()
>>> state.table.names[state.actor], state.to_call, state.pot, state.smallest_raise
('BTN', 9.5, 26.5, 21.5)
>>> flop = state.check_or_call().deal()
>>> [(pot.amount, pot.contenders) for pot in flop.raise_to(10).check_or_call().pots]
[(36.0, (0, 1, 2)), (20.0, (0, 2))]
"""

from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import NamedTuple

from core.poker.cards import Card
from core.poker.pots import Pot, build_pots, with_dead_money
from core.poker.street import Street
from core.poker.table import Limit, Post, Table

FIXED_LIMIT_CAP = 4
"""A bet and three raises. Before the flop the big blind is the bet."""


class IllegalMove(ValueError):
    """The rules do not allow that now."""


class Move(StrEnum):
    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    BET = "bet"
    RAISE = "raise"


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


def exact(amount: float) -> float:
    """The amount to six decimals, so that sums of cents or of big blinds can be compared with `==`.

    >>> exact(0.1 + 0.2)
    0.3
    """
    return round(amount, 6) if amount % 1 else amount


class HandState(NamedTuple):
    """A named tuple, because it is several times quicker to build than a frozen dataclass.

    A short all-in is treated alike under every limit: fixed limit's half-bet rule is not modelled.
    """

    table: Table
    street: Street
    board: tuple[Card, ...]
    """The cards that are known, which may be fewer than the street has."""
    stacks: tuple[float, ...]
    """[player]: the chips behind."""
    bets: tuple[float, ...]
    """[player]: the chips put in on this street."""
    dead: tuple[float, ...]
    """[player]: the dead money posted (see `Post`)."""
    added: float
    """Chips from none of these stacks: the house's, or the pot that a hand begun after the flop has."""
    full_raise: float
    """The least that a raise must add: the street's largest bet or raise, and at least the minimum bet."""
    folded: frozenset[int]
    waiting: tuple[int, ...]
    """Who has yet to act on this street, in order. Empty once its betting is over."""
    actions: tuple[Action, ...]
    """Posting is not an action."""

    @classmethod
    def start(cls, table: Table, posts: Sequence[Post] = (), added: float = 0) -> "HandState":
        """The hand as the cards are dealt. Give `posts` if they are unusual, as with a straddle."""
        posts = posts or table.posts
        bets, dead = tuple([exact(post.blind) for post in posts]), tuple([exact(post.dead) for post in posts])
        stacks = tuple([exact(stack - sum(post)) for stack, post in zip(table.stacks, posts, strict=True)])
        largest = max(*bets, table.blinds.big)
        last = bets.index(largest) if largest > max(table.blinds.big, bets[-1]) else table.seats - 1
        nobody = frozenset[int]()
        waiting = _to_act(table.after(last), stacks, bets, nobody)
        return cls(table, Street.PREFLOP, (), stacks, bets, dead, added, largest, nobody, waiting, ())

    @classmethod
    def on_street(
        cls,
        table: Table,
        street: Street,
        pot: float,
        board: Sequence[Card] = (),
        folded: Collection[int] = (),
    ) -> "HandState":
        """The start of a street after the flop, with no earlier play. The table's stacks are those behind."""
        zeros = (0,) * table.seats
        before = cls(table, street, (), table.stacks, zeros, zeros, pot, 0, frozenset(folded), (), ())
        return before.open_street(street, board)

    @property
    def live(self) -> tuple[int, ...]:
        """The players who have not folded."""
        return tuple(player for player in range(len(self.stacks)) if player not in self.folded)

    @property
    def is_over(self) -> bool:
        """All but one have folded, or the river's betting is done."""
        return len(self.live) < 2 or (self.street is Street.RIVER and not self.waiting)

    @property
    def put_in(self) -> tuple[float, ...]:
        """[player]: over the whole hand."""
        return tuple([exact(had - has) for had, has in zip(self.table.stacks, self.stacks, strict=True)])

    @property
    def pot(self) -> float:
        """Every chip put in, this street's bets included."""
        return exact(sum(self.put_in) + self.added)

    @property
    def pots(self) -> tuple[Pot[float], ...]:
        """The main pot, then the side pots. A street's bets join them when its betting is over."""
        in_front = self.bets if self.waiting else (0,) * len(self.bets)
        staked = [exact(a - b - c) for a, b, c in zip(self.put_in, self.dead, in_front, strict=True)]
        return with_dead_money(build_pots(staked, self.folded), self.live, self.dead, self.added)

    @property
    def current_bet(self) -> float:
        """The bet to match. A big blind that is all-in for less counts in full while two others can bet."""
        highest, big_blind = max(self.bets), self.table.blinds.big
        if highest < big_blind and self.street is Street.PREFLOP:
            return big_blind if sum(self.stacks[player] > 0 for player in self.live) > 1 else highest
        return highest

    def call_cost(self, player: int) -> float:
        return min(exact(self.current_bet - self.bets[player]), self.stacks[player])

    def pot_after_call(self, player: int, cost: float) -> float:
        """All that the player could win by calling for this much, the call included."""
        staked = [chips - dead for chips, dead in zip(self.put_in, self.dead, strict=True)]
        staked[player] += cost
        return exact(sum(min(chips, staked[player]) for chips in staked) + sum(self.dead) + self.added)

    def effective_stack(self, player: int) -> float:
        """The most that the player could lose to those still in, counted from before posting."""
        stacks = self.table.stacks
        return min(stacks[player], max((stacks[rival] for rival in self.live if rival != player), default=0))

    @property
    def actor(self) -> int:
        """The player whose turn it is."""
        if not self.waiting:
            raise IllegalMove("nobody is to act")
        return self.waiting[0]

    @property
    def to_call(self) -> float:
        """0 if the actor may check."""
        return self.call_cost(self.actor)

    @property
    def all_in(self) -> float:
        """The actor's bet with every chip in."""
        return exact(self.bets[self.actor] + self.stacks[self.actor])

    @property
    def has_acted(self) -> bool:
        """Whether the actor has already acted on this street."""
        actor = self.actor
        return any(action.player == actor and action.street is self.street for action in self.actions)

    @property
    def is_open(self) -> bool:
        """Someone who has acted may raise only if the bet has since grown by a full raise."""
        return exact(self.current_bet - self.bets[self.actor]) >= self.full_raise or not self.has_acted

    @property
    def is_capped(self) -> bool:
        fixed = self.table.limit is Limit.FIXED_LIMIT
        return fixed and self.current_bet >= exact(FIXED_LIMIT_CAP * self.full_raise)

    @property
    def can_raise(self) -> bool:
        """Or bet, if nobody has. Someone else must have the chips to call more."""
        actor, bet = self.actor, self.current_bet
        rivals = (exact(self.bets[rival] + self.stacks[rival]) for rival in self.live if rival != actor)
        return self.all_in > bet and max(rivals) > bet and self.is_open and not self.is_capped

    @property
    def smallest_raise(self) -> float:
        """The total to raise to. Going all-in for less than a full raise is allowed."""
        return min(exact(self.current_bet + self.full_raise), self.all_in)

    @property
    def largest_raise(self) -> float:
        """The total to raise to. In pot limit: call, then raise by the whole pot, that call included."""
        if self.table.limit is Limit.FIXED_LIMIT:
            return self.smallest_raise
        if self.table.limit is Limit.POT_LIMIT:
            by_the_pot = exact(self.current_bet + self.pot + self.to_call)
            return min(max(by_the_pot, self.smallest_raise), self.all_in)
        return self.all_in

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """The actor's choices, if anyone is to act. Folding is left out when a check is free."""
        if not self.waiting:
            return ()
        passive = (Move.FOLD, Move.CALL) if self.to_call else (Move.CHECK,)
        return (*passive, Move.RAISE if self.current_bet else Move.BET) if self.can_raise else passive

    def fold(self) -> "HandState":
        return self.record(self.actor, Move.FOLD)

    def check_or_call(self) -> "HandState":
        cost = self.to_call
        return self.record(self.actor, Move.CALL if cost else Move.CHECK, cost)

    def raise_to(self, total: float) -> "HandState":
        """Or bet, if nobody has. `total` is the actor's whole bet on this street."""
        if not (self.can_raise and self.smallest_raise <= exact(total) <= self.largest_raise):
            raise IllegalMove(f"a raise to {total} is not allowed")
        move = Move.RAISE if self.current_bet else Move.BET
        return self.record(self.actor, move, exact(total - self.bets[self.actor]))

    def deal(self, cards: Sequence[Card] = ()) -> "HandState":
        """Hand back any uncalled bet and begin the next street, with its new cards if they are known."""
        if self.waiting or self.is_over:
            raise IllegalMove("no card is due")
        street, board = self.street.next, (*self.board, *cards)
        if cards and not len(board) == len(set(board)) == street.board_size:
            raise IllegalMove(f"the {street} needs a board of {street.board_size} different cards")
        return self.refund(*uncalled(self.bets)).open_street(street, board)

    # The three steps below check no rule. They are for replaying what a site says has happened.

    def record(self, player: int, move: Move, paid: float = 0) -> "HandState":
        """The state after this player, whether or not it is their turn, moves and adds `paid` to the pot."""
        table, street, board, stacks, bets, dead, added, full_raise, folded, waiting, actions = self
        faced = self.current_bet
        to_call = paid if move is Move.CALL else min(exact(faced - bets[player]), stacks[player])
        if paid:
            stacks = (*stacks[:player], exact(stacks[player] - paid), *stacks[player + 1 :])
            bets = (*bets[:player], exact(bets[player] + paid), *bets[player + 1 :])
            if bets[player] > faced:
                full_raise = max(full_raise, exact(bets[player] - faced))
                waiting = table.after(player)
        elif move is Move.FOLD:
            folded = folded | {player}
        if len(waiting) > 2 and waiting[0] == player:
            waiting = waiting[1:]
        else:
            waiting = _to_act([other for other in waiting if other != player], stacks, bets, folded)
        action = Action(player, street, move, paid, bets[player], to_call, paid > 0 >= stacks[player])
        return HandState(
            table, street, board, stacks, bets, dead, added, full_raise, folded, waiting, (*actions, action)
        )

    def refund(self, player: int, amount: float) -> "HandState":
        """The state after chips that nobody matched go back to the player."""
        if not amount:
            return self
        stacks, bets = list(self.stacks), list(self.bets)
        stacks[player] = exact(stacks[player] + amount)
        bets[player] = max(0, exact(bets[player] - amount))
        return self._replace(stacks=tuple(stacks), bets=tuple(bets))

    def open_street(self, street: Street, board: Sequence[Card]) -> "HandState":
        """The state with the bets swept into the pot, as this street begins with this whole board."""
        table, _, _, stacks, _, dead, added, _, folded, _, actions = self
        bets = (0,) * len(stacks)
        least = table.blinds.big * (2 if table.limit is Limit.FIXED_LIMIT and street > Street.FLOP else 1)
        waiting = _to_act(table.after(table.button), stacks, bets, folded)
        return HandState(
            table, street, tuple(board), stacks, bets, dead, added, least, folded, waiting, actions
        )


def uncalled(bets: Sequence[float]) -> tuple[int, float]:
    """Who bet the most, and how much of it nobody matched."""
    *_, second, top = sorted(bets)
    return bets.index(top), exact(top - second)


def _to_act(
    order: Sequence[int], stacks: Sequence[float], bets: Sequence[float], folded: Collection[int]
) -> tuple[int, ...]:
    """Those of `order` who still have a decision."""
    able = [player for player in order if stacks[player] and player not in folded]
    if len(able) == 1:
        # The last player with chips has nothing to decide, unless there is a bet to call.
        rivals = [chips for player, chips in enumerate(stacks) if player != able[0] and player not in folded]
        if not rivals or (not any(rivals) and bets[able[0]] >= max(bets)):
            return ()
    return tuple(able)
