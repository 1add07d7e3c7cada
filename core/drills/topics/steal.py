"""Stealing the blinds: how often a raise must work, and whether it will.

A steal is priced as a pure bluff: EV = folds × pot − (1 − folds) × risk, against 0 for folding.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from math import prod

import numpy as np
from pydantic import JsonValue

from core.drills.dealing import ante_for, between, blind_level, numeric_options, pick, retry
from core.drills.grading import Action, Answer, grade_actions, suits_level
from core.drills.guidelines.asking import ask_guideline
from core.drills.question import Question
from core.drills.scenario import Level, Option, Scenario
from core.drills.tournament_table import TournamentTable, deal_stack
from core.parsing.ranges import parse_range
from core.poker.blinds import Blinds
from core.poker.cards import COMBOS, card_names, show_cards
from core.poker.odds import break_even_folds, required_equity
from core.poker.positions import LONG_NAMES, seat_names
from core.poker.ranges import Range
from core.text import number, percent, signed

CONCEPTS = {
    "break-even": "How often a steal must work",
    "fold-chance": "The chance that everyone folds",
    "steal-or-fold": "Steal or fold",
    "short-stack": "A short stack behind",
    "sizing": "The size of a steal",
    "adjust": "Wider or tighter",
}
MISTAKES = {
    "ignores-antes": "you leave the antes out of what a steal wins",
    "misprices-steal": "you misjudge what a steal risks against what it wins",
    "miscombines-folds": "you misjudge the chance of getting past several players",
    "steals-too-wide": "you steal when too few players fold",
    "steals-too-little": "you pass up profitable steals",
    "missizes": "you pick a raise size that does not pay for its risk",
    "does-not-adjust": "you keep the same steals when the table changes",
}

_PURE_BLUFF = (
    "Treat your hand as a pure bluff: if anyone calls or re-raises, you lose your raise and no more."
)
_INDEPENDENT = "Each player decides independently of the others."
# How far the chance of folds is from break-even.
_MARGINS = {Level.BEGINNER: (0.1, 0.25), Level.INTERMEDIATE: (0.05, 0.1), Level.ADVANCED: (0.025, 0.05)}


def deal(rng: np.random.Generator, level: Level, concept: str | None = None) -> Scenario:
    concept = concept or pick(rng, CONCEPTS)
    return retry(partial(_QUESTIONS[concept], rng, level)).filed("steal", level, concept)


def _deal_table(rng: np.random.Generator, level: Level, fewest_behind: int = 1) -> TournamentTable:
    small, big = blind_level(rng, 100, 1000 if level is Level.BEGINNER else 6000)
    odds = {Level.BEGINNER: (1, 1, 0), Level.INTERMEDIATE: (0, 2, 1), Level.ADVANCED: (0, 1, 1)}[level]
    blinds = pick(
        rng, (Blinds(small, big), Blinds(small, big, ante_for(big)), Blinds(small, big, 0, big)), odds
    )
    players = between(rng, 6, 9)
    behind = between(rng, fewest_behind, 2 + list(Level).index(level))
    stacks = tuple(deal_stack(rng, big, (25, 70)) for _ in range(players))
    return TournamentTable(stacks, players - 1 - behind, blinds)


def _deal_size(rng: np.random.Generator, table: TournamentTable) -> float:
    return round(pick(rng, (2, 2.2, 2.5, 2.5, 3)) * table.blinds.big)


def _deal_folds(rng: np.random.Generator, table: TournamentTable, level: Level) -> dict[int, float]:
    """How often each player behind folds. The big blind, with the best price, folds least."""
    step = 1 if level is Level.ADVANCED else 5
    spans = dict.fromkeys(range(table.hero + 1, table.players), (70, 95)) | {table.players - 1: (35, 90)}
    return {seat: between(rng, low, high, step) / 100 for seat, (low, high) in spans.items()}


def _risk(table: TournamentTable, size: float) -> float:
    return size - table.blind_of(table.hero)


def _ev(table: TournamentTable, size: float, folds: float) -> float:
    return folds * table.pot - (1 - folds) * _risk(table, size)


def _price(table: TournamentTable, size: float) -> str:
    risk, pot = _risk(table, size), table.pot
    more = " more" if table.blind_of(table.hero) else ""
    return (
        f"A raise to {number(size)} risks {number(risk)}{more} to win {number(pot)}, so it needs "
        f"{number(risk)} ÷ {number(risk + pot)} = **{percent(break_even_folds(pot, risk))}** folds."
    )


def _ev_working(table: TournamentTable, size: float, folds: float) -> str:
    return (
        f"EV = {percent(folds)} × {number(table.pot)} − {percent(1 - folds)} × {number(_risk(table, size))} "
        f"= **{signed(_ev(table, size, folds), 0)}**."
    )


def _habits(table: TournamentTable, folds: dict[int, float]) -> tuple[str, ...]:
    names = seat_names(table.players)
    rates = ", ".join(f"the {LONG_NAMES[names[seat]]} {percent(rate)}" for seat, rate in folds.items())
    return (f"Chance of folding to this raise: {rates}.", *((_INDEPENDENT,) if len(folds) > 1 else ()))


def _all_fold(folds: dict[int, float]) -> tuple[str, ...]:
    product = f"{' × '.join(map(percent, folds.values()))} = **{percent(prod(folds.values()))}**"
    return (f"Everyone folds {product} of the time.",) if len(folds) > 1 else ()


@cache
def _rags() -> Range:
    """Hands so weak that a pure bluff is a fair picture of them."""
    return parse_range("32o,42o,52o,62o,72o,82o,92o,T2o,63o,73o,83o,93o,T3o,74o,84o,94o")


def _question(
    rng: np.random.Generator,
    table: TournamentTable,
    ask: str,
    options: tuple[Option, ...],
    assumptions: tuple[str, ...],
    working: tuple[str, ...],
    **facts: JsonValue,
) -> Question:
    hand = sorted(pick(rng, COMBOS.tolist(), _rags()), reverse=True)
    return Question(
        text=(
            f"The blinds are **{table.blinds.text}**, with {table.players} players. Everyone folds to you "
            f"{table.place(table.hero)}, holding **{show_cards(hand)}**. {ask}"
        ),
        assumptions=assumptions,
        spot={**table.spot, "hand": list(card_names(hand)), "pot": table.pot, **facts},
        options=options,
        working=working,
        figure=table.in_play(cards=card_names(hand)),
    )


def _shares(
    rng: np.random.Generator, value: float, reason: str, slips: list[tuple[float, str, str]]
) -> tuple[Option, ...]:
    wrong = [(share, Answer(percent(share), why, mistake)) for share, why, mistake in slips if 0 < share < 1]
    return numeric_options(rng, (value, Answer(percent(value), reason)), wrong, gap=0.03, most=3)


def _ask_break_even(rng: np.random.Generator, level: Level) -> Question | None:
    table = _deal_table(rng, level)
    size = _deal_size(rng, table)
    risk, pot, antes = _risk(table, size), table.pot, table.blinds.total_antes(table.players)
    slips = [
        (break_even_folds(pot - antes, risk), "That leaves the antes out of the pot.", "ignores-antes"),
        (
            break_even_folds(pot, size),
            "That counts your small blind as a risk, but it is already in the pot.",
            "misprices-steal",
        ),
        (
            1 - break_even_folds(pot, risk),
            "That is how often the steal can afford to fail.",
            "misprices-steal",
        ),
        (
            required_equity(pot, risk),
            "That is the formula for a call. A steal wins only what is in the pot now.",
            "misprices-steal",
        ),
        (
            pot / risk,
            "That divides the pot by the risk. Divide the risk by the two together.",
            "misprices-steal",
        ),
        (
            risk / pot,
            "That divides the risk by the pot alone. Divide it by the two together.",
            "misprices-steal",
        ),
    ]
    reason = (
        f"You risk {number(risk)} to win {number(pot)}. If they fold more often than that, "
        "any two cards profit."
    )
    options = _shares(rng, break_even_folds(pot, risk), reason, slips)
    if len(options) < 3:
        return None
    blinds = table.blinds
    parts = f"{number(blinds.small)} + {number(blinds.big)}" + (
        f" + {number(antes)} in antes" if antes else ""
    )
    working = (f"The pot is {parts} = {number(pot)}.", _price(table, size))
    ask = f"You raise to **{number(size)}**. How often must everyone fold for this steal to break even?"
    return _question(rng, table, ask, options, (_PURE_BLUFF,), working, bet=risk, raises=[size])


def _ask_fold_chance(rng: np.random.Generator, level: Level) -> Question | None:
    table = _deal_table(rng, level, fewest_behind=2)
    size, folds = _deal_size(rng, table), _deal_folds(rng, table, level)
    rates = list(folds.values())
    slips = [
        (
            sum(rates) / len(rates),
            "That is the average. They must all fold, so multiply.",
            "miscombines-folds",
        ),
        (
            min(rates),
            "That counts only the loosest player, but anyone behind you can play on.",
            "miscombines-folds",
        ),
        (1 - prod(rates), "That is the chance that somebody plays on.", "miscombines-folds"),
        (
            1 - sum(1 - rate for rate in rates),
            "That adds up their chances of playing on, which counts twice the times that two of them would.",
            "miscombines-folds",
        ),
        (prod(1 - rate for rate in rates), "That is the chance that they all play on.", "miscombines-folds"),
    ]
    options = _shares(
        rng,
        prod(rates),
        "They must all fold, so their chances multiply.",
        [slip for slip in slips if slip[0] >= 0.01],
    )
    if len(options) < 3:
        return None
    ask = f"You raise to **{number(size)}**. How often does everyone fold?"
    working = (*_all_fold(folds), _price(table, size))
    return _question(
        rng, table, ask, options, _habits(table, folds), working, raises=[size], folds=list(rates)
    )


def _ask_decision(rng: np.random.Generator, level: Level, short_stack: bool = False) -> Question:
    should_steal = rng.random() < 0.5
    return retry(partial(_try_decision, rng, level, short_stack, should_steal))


def _try_decision(
    rng: np.random.Generator, level: Level, short_stack: bool, should_steal: bool
) -> Question | None:
    table = _deal_table(rng, level, fewest_behind=2 if short_stack else 1)
    size, folds = _deal_size(rng, table), _deal_folds(rng, table, level)
    notes: tuple[str, ...] = ()
    if short_stack:
        # Any shorter, and even a weak hand would be priced in to call the shove.
        short, stack = pick(rng, folds), deal_stack(rng, table.blinds.big, (12, 16))
        size = 2 * table.blinds.big
        table = replace(
            table, stacks=tuple(stack if seat == short else chips for seat, chips in enumerate(table.stacks))
        )
        folds[short] = between(rng, 55, 85, 5) / 100
        notes = (
            f"The player {table.place(short)} has {table.depth(short)}, "
            "and goes all-in whenever they do not fold.",
        )
    chance, needed = prod(folds.values()), break_even_folds(table.pot, _risk(table, size))
    ev = _ev(table, size, chance)
    nearest, furthest = _MARGINS[level]
    margin = chance - needed if should_steal else needed - chance
    if not nearest <= margin <= furthest or not suits_level((0, ev), table.pot, level):
        return None

    verdict = f"The steal needs {percent(needed)} folds and gets {percent(chance)}."
    result = f"It {'wins' if should_steal else 'loses'} {number(abs(ev), 0)} chips on average."
    passing = "Folding passes that up." if should_steal else "Folding costs nothing more."
    actions = (
        Action("Fold", 0.0, f"{verdict} {passing}", "steals-too-little"),
        Action(f"Raise to {number(size)}", ev, f"{verdict} {result}", "steals-too-wide"),
    )
    return _question(
        rng,
        table,
        f"Do you try to steal with a raise to **{number(size)}**?",
        grade_actions(actions, table.pot),
        (*_habits(table, folds), *notes, _PURE_BLUFF),
        (_price(table, size), *_all_fold(folds), _ev_working(table, size, chance)),
        bet=_risk(table, size),
        raises=[size],
        folds=list(folds.values()),
    )


def _ask_size(rng: np.random.Generator, level: Level) -> Question:
    return retry(partial(_try_size, rng, level, between(rng, 0, 2)))


def _try_size(rng: np.random.Generator, level: Level, best: int) -> Question | None:
    """`best` is 0 for folding, 1 for the small raise and 2 for the large one."""
    table = _deal_table(rng, level)
    sizes = (2 * table.blinds.big, pick(rng, (3, 3.5)) * table.blinds.big)
    step = 1 if level is Level.ADVANCED else 5
    fewer = between(rng, 30, 65, step)
    rates = (fewer / 100, (fewer + between(rng, 5, 25, step)) / 100)
    evs = [0.0, *(_ev(table, size, rate) for size, rate in zip(sizes, rates, strict=True))]
    lead = (evs[best] - sorted(evs)[-2]) / table.pot
    if (
        rates[1] > 0.85
        or not 0.055 < lead <= 2.5 * _MARGINS[level][1]
        or not suits_level(evs, table.pot, level)
    ):
        return None

    actions = [
        Action(
            "Fold",
            0.0,
            "That passes up a profitable steal." if best else "Neither size gets the folds that it needs.",
            "steals-too-little",
        )
    ]
    working: list[str] = []
    for size, rate, ev in zip(sizes, rates, evs[1:], strict=True):
        needed = break_even_folds(table.pot, _risk(table, size))
        reason = f"This size needs {percent(needed)} folds and gets {percent(rate)}."
        if best and ev < evs[best]:
            reason += (
                " The extra folds from the larger raise pay for its risk."
                if best == 2
                else " The extra folds do not pay for the extra risk."
            )
        actions.append(
            Action(f"Raise to {number(size)}", ev, reason, "missizes" if best else "steals-too-wide")
        )
        working += [_price(table, size), _ev_working(table, size, rate)]
    habits = (
        f"Everyone folds {percent(rates[0])} of the time to a raise to {number(sizes[0])}, "
        f"and {percent(rates[1])} to a raise to {number(sizes[1])}."
    )
    options = grade_actions(actions, table.pot)
    return _question(
        rng,
        table,
        "What earns the most?",
        options,
        (habits, _PURE_BLUFF),
        tuple(working),
        raises=list(sizes),
        all_fold=list(rates),
    )


_QUESTIONS: dict[str, Callable[[np.random.Generator, Level], Question | None]] = {
    "break-even": _ask_break_even,
    "fold-chance": _ask_fold_chance,
    "steal-or-fold": _ask_decision,
    "short-stack": partial(_ask_decision, short_stack=True),
    "sizing": _ask_size,
    "adjust": partial(ask_guideline, "adjust"),
}
