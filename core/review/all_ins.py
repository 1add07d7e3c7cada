"""Equity when the money went in, and what the hand was worth before the last cards fell."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from core.histories.hand import Hand
from core.poker.cards import Card
from core.poker.equity import Holdings, equity_of
from core.poker.street import Street


@dataclass(frozen=True)
class AllIn:
    """A street on which somebody went all-in."""

    street: Street
    contenders: tuple[int, ...]
    """The players who stayed to the end; only one if nobody called."""
    equities: tuple[float, ...] | None
    """Each contender's share of the main pot, if all their cards are known."""


def find_all_ins(hand: Hand) -> tuple[AllIn, ...]:
    streets = {action.street for action in hand.actions if action.all_in}
    if any(round(player.stack - player.ante - player.dead - player.blind, 6) <= 0 for player in hand.players):
        streets.add(Street.PREFLOP)
    contenders = _contenders(hand)
    return tuple(AllIn(street, contenders, _equities(hand, contenders, street)) for street in sorted(streets))


def all_in_ev(hand: Hand, hero: int) -> float | None:
    """Σ over pots of hero's equity × the pot after rake, less what hero put in.

    Equity is taken where the betting ended. None if no card was still to come, or a hand stayed hidden.
    """
    street = hand.actions[-1].street if hand.actions else Street.PREFLOP
    contenders = _contenders(hand)
    if street is Street.RIVER or hero not in contenders or not _equities(hand, contenders, street):
        return None
    pots = hand.final_pots()
    expected = 0.0
    for pot in pots:
        if hero in pot.contenders:
            equities = _equities(hand, pot.contenders, street) or (1.0,)
            expected += pot.amount * equities[pot.contenders.index(hero)]
    return expected * (1 - hand.rake / sum(pot.amount for pot in pots)) - hand.players[hero].staked


def _contenders(hand: Hand) -> tuple[int, ...]:
    return tuple(index for index, player in enumerate(hand.players) if not player.folded)


def _equities(hand: Hand, players: Sequence[int], street: Street) -> tuple[float, ...] | None:
    """The cards of players who are all-in for a smaller pot are out of the deck."""
    known = {index: hand.players[index].cards for index in _contenders(hand)}
    if len(players) < 2 or not all(known.values()):
        return None
    dead = tuple(card for index, cards in known.items() if index not in players for card in cards)
    return _shares(tuple(known[player] for player in players), hand.board(street), dead)


@lru_cache(maxsize=32)
def _shares(
    hands: tuple[tuple[Card, ...], ...], board: tuple[Card, ...], dead: tuple[Card, ...]
) -> tuple[float, ...]:
    return equity_of([Holdings.of_hand(cards) for cards in hands], board, dead).equities
