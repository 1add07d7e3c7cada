"""A table at which hero may steal: its amounts, how often the others fold, and their wording."""

from functools import cache
from math import prod

import numpy as np
from pydantic import JsonValue

from core.drills.building_blocks import between, blind_level, pick
from core.drills.scenario import Level, Option, Question
from core.drills.tournament_table import USUAL_ANTES, TournamentTable, deal_antes, deal_stack
from core.parsing.ranges import parse_range
from core.poker.cards import COMBOS, card_names, show_cards
from core.poker.odds import break_even_folds
from core.poker.ranges import Range
from core.poker.table import seat_names
from core.text import number, percent

PURE_BLUFF = "If anyone plays on, you lose your raise and no more."
_INDEPENDENT = "Each player decides independently of the others."


def deal_table(rng: np.random.Generator, level: Level, fewest_behind: int = 1) -> TournamentTable:
    small, big = blind_level(rng, 100, 1000 if level is Level.BEGINNER else 6000)
    blinds = deal_antes(rng, small, big, USUAL_ANTES)
    players = between(rng, 6, 9)
    behind = between(rng, fewest_behind, 2 + list(Level).index(level))
    stacks = tuple(deal_stack(rng, big, (25, 70)) for _ in range(players))
    return TournamentTable(stacks, players - 1 - behind, blinds)


def deal_size(rng: np.random.Generator, table: TournamentTable) -> float:
    return round(pick(rng, (2, 2.2, 2.5, 2.5, 3)) * table.blinds.big)


def deal_folds(rng: np.random.Generator, table: TournamentTable, level: Level) -> dict[int, float]:
    """How often each player behind folds. The big blind, with the best price, folds least."""
    step = 1 if level is Level.ADVANCED else 5
    spans = dict.fromkeys(range(table.hero + 1, table.players), (70, 95)) | {table.players - 1: (35, 90)}
    return {seat: between(rng, low, high, step) / 100 for seat, (low, high) in spans.items()}


def risk_of(table: TournamentTable, size: float) -> float:
    return size - table.blind_of(table.hero)


def price_line(table: TournamentTable, size: float) -> str:
    risk, pot = risk_of(table, size), table.pot
    more = " more" if table.blind_of(table.hero) else ""
    return (
        f"A raise to {number(size)} risks {number(risk)}{more} to win {number(pot)}, so it needs "
        f"{number(risk)} ÷ {number(risk + pot)} = **{percent(break_even_folds(pot, risk))}** folds."
    )


def habit_lines(table: TournamentTable, folds: dict[int, float]) -> tuple[str, ...]:
    names = seat_names(table.players)
    rates = ", ".join(f"{names[seat]} {percent(rate)}" for seat, rate in folds.items())
    return (f"Chance of folding to this raise: {rates}.", *((_INDEPENDENT,) if len(folds) > 1 else ()))


def all_fold_lines(folds: dict[int, float]) -> tuple[str, ...]:
    product = f"{' × '.join(map(percent, folds.values()))} = **{percent(prod(folds.values()))}**"
    return (f"Everyone folds {product} of the time.",) if len(folds) > 1 else ()


@cache
def _rags() -> Range:
    """Hands so weak that a pure bluff is a fair picture of them."""
    return parse_range("32o,42o,52o,62o,72o,82o,92o,T2o,63o,73o,83o,93o,T3o,74o,84o,94o")


def steal_question(
    rng: np.random.Generator,
    table: TournamentTable,
    ask: str,
    options: tuple[Option, ...],
    assumptions: tuple[str, ...],
    working: tuple[str, ...],
    **facts: JsonValue,
) -> Question:
    """The first of the `assumptions` decides the answer, and is part of the question."""
    hand = sorted(pick(rng, COMBOS.tolist(), _rags()), reverse=True)
    deciding, *others = assumptions
    return Question(
        text=(
            f"The pot is **{number(table.pot)}**. It folds to you {table.place(table.hero)}, with "
            f"**{show_cards(hand)}**. {deciding}\n{ask}"
        ),
        assumptions=(f"The blinds are {table.blinds.text}, with {table.players} players.", *others),
        big_blind=table.blinds.big,
        spot={**table.spot, "hand": list(card_names(hand)), "pot": table.pot, **facts},
        options=options,
        working=working,
        figure=table.in_play(cards=card_names(hand)),
    )
