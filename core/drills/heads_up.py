"""A pot between hero and villain after the flop: its amounts and its picture."""

from collections.abc import Sequence

import numpy as np

from core.drills.building_blocks import between, pick, table_amount
from core.drills.drawing_hands import Cards
from core.drills.scenario import Level
from core.figures import FACE_DOWN, Seat, TableFigure
from core.parsing.amounts import money
from core.poker.cards import card_names

DEALT_CURRENCY = "$"


def deal_pot_and_bet(rng: np.random.Generator, level: Level, sizes: Sequence[float]) -> tuple[int, int]:
    """A bet near one of these shares of the pot. A beginner's amounts are round."""
    size = pick(rng, sizes)
    if level is Level.BEGINNER:
        pot = pick(rng, (60, 100, 120, 180, 200, 240, 300, 360, 400, 480, 600)) * pick(rng, (1, 2, 5, 10))
    else:
        pot = between(rng, 60, 580, 10) * pick(rng, (1, 5, 10))
    bet = size * pot
    return pot, round(bet) if level is Level.BEGINNER and bet % 5 == 0 else table_amount(bet)


def facing_bet(
    cards: Cards | None,
    pot: float,
    bet: float,
    stack: float | None = None,
    *,
    in_position: bool = True,
    captions: tuple[str, ...] = (),
    currency: str = "",
) -> TableFigure:
    """`pot` and `stack` are from before the bet."""
    hero = Seat(
        name="You",
        stack="" if stack is None else money(stack, currency),
        cards=card_names(cards.hand) if cards else (),
        hero=True,
        button=in_position,
    )
    villain = Seat(
        name="Villain",
        stack="" if stack is None else money(stack - bet, currency),
        bet=money(bet, currency),
        action="all-in" if stack == bet else "bets",
        cards=(FACE_DOWN, FACE_DOWN),
        button=not in_position,
    )
    board = card_names(cards.board) if cards else ()
    return TableFigure(
        seats=(hero, villain), board=board, pot=money(pot, currency), bets_in_pot=False, captions=captions
    )
