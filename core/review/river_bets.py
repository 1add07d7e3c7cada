"""An opponent's river bets, shown or not, as facts for a bet log. Labelling them is the member's job."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from core.histories.hand import Hand, Seen
from core.poker.cards import card_names
from core.poker.hand_state import Move
from core.poker.street import Street
from core.review.table import Moment, positions_of
from core.text import number, percent

HowSeen = Literal["called", "shown", "mucked", "dealt"]
"""At a showdown; shown by choice; mucked but in the history; or only in the history's deal."""


@dataclass(frozen=True)
class RiverBet:
    """Plain text throughout. Nothing here says who won."""

    id: str
    """The same whenever the hand is read, so that a second upload adds nothing."""
    site: str
    bettor: str
    played_at: str
    format: str
    position: str
    against: tuple[str, ...]
    """The positions of the others still in the hand."""
    depth: float
    """The effective stack at the start of the hand, in big blinds."""
    board: tuple[str, ...]
    pot: float
    """Before this bet or raise."""
    amount: float
    """For a raise, the total."""
    is_raise: bool
    cards: tuple[str, ...]
    """Empty if they were never seen."""
    seen: HowSeen | None

    @property
    def context(self) -> str:
        size = f"bet {number(self.amount)} into {number(self.pot)} ({percent(self.amount / self.pot, 0)})"
        if self.is_raise:
            size = f"raised to {number(self.amount)} with {number(self.pot)} in the pot"
        return (
            f"{self.format}; {self.position} v {', '.join(self.against)}; {number(self.depth, 0)}bb deep; "
            f"{' '.join(self.board)}; {size}"
        )


def river_bets(hands: Iterable[Hand]) -> Iterator[RiverBet]:
    """Every river bet and raise by anyone but the hero."""
    for hand in hands:
        made: Counter[int] = Counter()
        for step, action in enumerate(hand.actions):
            is_river_bet = action.street is Street.RIVER and action.move in (Move.BET, Move.RAISE)
            if is_river_bet and action.player != hand.hero:
                made[action.player] += 1
                yield _record(Moment(hand, step), made[action.player])


def by_opponent(bets: Iterable[RiverBet]) -> list[list[RiverBet]]:
    """Each opponent's bets, once each and in order of play. The busiest opponent comes first."""
    opponents: dict[tuple[str, str], dict[str, RiverBet]] = {}
    for bet in sorted(bets, key=lambda each: each.played_at):
        opponents.setdefault((bet.site, bet.bettor), {}).setdefault(bet.id, bet)
    return sorted((list(own.values()) for own in opponents.values()), key=len, reverse=True)


def _record(moment: Moment, nth: int) -> RiverBet:
    hand, action = moment.hand, moment.action
    heading, bettor, positions = hand.heading, hand.players[action.player], positions_of(hand)
    kind = "cash" if heading.tournament is None else "tournament" if heading.tournament else "game"
    return RiverBet(
        id=f"{heading.site}-{hand.unique_id}" + (f"-{nth}" if nth > 1 else ""),
        site=heading.site,
        bettor=bettor.name,
        played_at=heading.played_at,
        format=f"{heading.site} {kind}, {hand.blinds.text}",
        position=positions[action.player],
        against=tuple(positions[each] for each in hand.order if each not in (action.player, *moment.folded)),
        depth=moment.depth,
        board=card_names(hand.board(Street.RIVER)),
        pot=moment.pot,
        amount=action.total,
        is_raise=action.move is Move.RAISE,
        cards=card_names(bettor.cards),
        seen=_how_seen(hand, action.player),
    )


def _how_seen(hand: Hand, bettor: int) -> HowSeen | None:
    player = hand.players[bettor]
    if player.seen is Seen.SHOWN:
        at_showdown = not player.folded and sum(not other.folded for other in hand.players) > 1
        return "called" if at_showdown else "shown"
    return None if player.seen is None else "mucked" if player.seen is Seen.MUCKED else "dealt"
