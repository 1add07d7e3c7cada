"""The main pot and the side pots.

A player can win from each opponent at most what they put in themselves. So with the live players' distinct
bets c_1 < c_2 < … (and c_0 = 0), pot k holds Σ_i (min(bet_i, c_k) − min(bet_i, c_(k−1))), and the live
players who put in at least c_k contest it.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Generic, TypeVar

Chips = TypeVar("Chips", int, float, Fraction)


@dataclass(frozen=True)
class Pot(Generic[Chips]):
    amount: Chips
    contenders: tuple[int, ...]
    """The players who can win it."""
    paid: tuple[Chips, ...]
    """What each player, folded or not, has in it."""


def uncalled_bets(bets: Sequence[Chips]) -> tuple[Chips, ...]:
    """What goes back to each player: the part of the biggest bet that nobody matched."""
    matched = sorted(bets)[-2]
    return tuple(bet - min(bet, matched) for bet in bets)


def build_pots(bets: Sequence[Chips], folded: Collection[int] = ()) -> tuple[Pot[Chips], ...]:
    """The main pot first. `bets` is what each of two or more players put in over the whole hand.

    An uncalled bet is in no pot. Folded players' chips stay in, and never start a pot of their own.
    """
    matched = sorted(bets)[-2]
    called = [min(bet, matched) for bet in bets]
    live = [player for player in range(len(bets)) if player not in folded]
    caps = sorted({called[player] for player in live})
    floor = matched - matched
    pots: list[Pot[Chips]] = []
    for cap in caps:
        # The last pot also takes whatever a folded player put in beyond every live one.
        ceiling = matched if cap == caps[-1] else cap
        paid = tuple(min(bet, ceiling) - min(bet, floor) for bet in called)
        if any(paid):
            contenders = tuple(player for player in live if called[player] >= cap)
            pots.append(Pot(sum(paid[1:], paid[0]), contenders, paid))
        floor = cap
    return tuple(pots)


def with_dead_money(
    pots: tuple[Pot[float], ...], live: tuple[int, ...], dead: Sequence[float], added: float = 0
) -> tuple[Pot[float], ...]:
    """The pots with each player's `dead` chips, and those `added`, where every live player can win them."""
    spare = sum(dead) + added
    if pots and pots[0].contenders == live:
        return (replace(pots[0], amount=pots[0].amount + spare), *pots[1:])
    return (Pot(spare, live, tuple(dead)), *pots)


def pot_name(index: int, pots: int) -> str:
    """`pot`, `main pot`, `side pot` or `side pot 2`, for one of so many pots."""
    if index == 0:
        return "pot" if pots == 1 else "main pot"
    return "side pot" if pots == 2 else f"side pot {index}"
