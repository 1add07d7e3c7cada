"""Dealing a question from the solved spots."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np
from pydantic import JsonValue

from core.drills.building_blocks import Asker, Dealer, pick, retry
from core.drills.preflop.hands import hand_odds
from core.drills.preflop.mistakes import Mistake
from core.drills.preflop.question import ask
from core.drills.preflop.shipped import shipped_spots
from core.drills.preflop.spot import Facing, SolvedSpot
from core.drills.scenario import Level, Question, Scenario
from core.drills.supply import PRACTICE, Supply
from core.poker.cards import CLASS_NAMES, COMBO_CLASS, COMBOS
from core.poker.preflop_solver.game import Kind

_Pool = dict[Kind, dict[tuple[SolvedSpot, int], float]]
"""By the right answer: the odds of each spot, with that answer's row in its `hand_odds`."""
# A spot with many good hands comes up more often, but only so much more.
_MOST_ODDS = 2.0
_HANDS_TRIED = 20
_LEAST_ODDS = 1e-4


@dataclass(frozen=True)
class Solved:
    """A concept that is asked at the solved spots that it `fits`."""

    fits: Callable[[SolvedSpot], bool]
    odds: tuple[float, float, float] = (1, 1, 1)
    """How often it comes up at each level."""
    guideline: Callable[[SolvedSpot], str] | None = None
    """The usual advice for a spot, to show beside the answer."""
    facts: Callable[[SolvedSpot, int], dict[str, JsonValue]] = lambda _spot, _hand: {}
    """More keys for the scenario's `spot`, given the hand's class."""


def solved_dealer(
    topic: str,
    concepts: Mapping[str, Solved | Asker],
    facing: Sequence[Facing] = tuple(Facing),
    tags: Mapping[Mistake, str] | None = None,
) -> Dealer:
    """A topic's `deal`. A concept that the supply has no spot for is passed over.

    A topic with no cash spots ignores the supply's format. `tags` are its own names for the mistakes.
    """

    @cache
    def pools(level: Level, supply: Supply) -> dict[str, _Pool]:
        spots = [spot for spot in shipped_spots() if spot.facing in facing and spot.is_in(supply)]
        found = {
            name: pool
            for name, concept in concepts.items()
            if isinstance(concept, Solved) and (pool := _pool(filter(concept.fits, spots), level))
        }
        return found if found or supply.format is None else pools(level, replace(supply, format=None))

    def deal(
        rng: np.random.Generator, level: Level, concept: str | None = None, supply: Supply = PRACTICE
    ) -> Scenario:
        stocked = pools(level, supply)
        odds = {
            name: each.odds[list(Level).index(level)] if isinstance(each, Solved) else 1
            for name, each in concepts.items()
            if name in stocked or not isinstance(each, Solved)
        }
        if concept is None or concept not in odds:
            concept = pick(rng, odds, odds.values())
        asked = concepts[concept]
        attempt = partial(_ask, asked, stocked[concept], tags or {}) if isinstance(asked, Solved) else asked
        return retry(partial(attempt, rng, level)).filed(topic, level, concept)

    return deal


def _ask(
    concept: Solved, pool: _Pool, tags: Mapping[Mistake, str], rng: np.random.Generator, level: Level
) -> Question | None:
    """The answer is chosen first, and kept through several hands, so that refusals do not favour another."""
    rows = pool[_deal_answer(rng, pool)]
    for _ in range(_HANDS_TRIED):
        spot, row = pick(rng, rows, rows.values())
        hand = pick(rng, range(len(CLASS_NAMES)), hand_odds(spot, level)[row])
        cards = sorted(pick(rng, COMBOS[hand == COMBO_CLASS].tolist()), reverse=True)
        if question := ask(spot, cards, level, tags, concept.guideline(spot) if concept.guideline else ""):
            return replace(question, spot=question.spot | concept.facts(spot, hand))
    return None


def _pool(spots: Iterable[SolvedSpot], level: Level) -> _Pool:
    pool: _Pool = {}
    for spot in spots:
        for row, total in enumerate(hand_odds(spot, level).sum(axis=1).tolist()):
            if total > _LEAST_ODDS:
                kind = spot.packed.choices[spot.packed.offered[row]].kind
                pool.setdefault(kind, {})[spot, row] = min(total, _MOST_ODDS)
    return pool


def _deal_answer(rng: np.random.Generator, pool: _Pool) -> Kind:
    """Nearly half are folds, since a hand that plays often has more than one right button."""
    plays: dict[Kind, float] = {
        kind: sum(rows.values()) ** 0.5 for kind, rows in pool.items() if kind is not Kind.FOLD
    }
    *rarer, commonest = sorted(plays.values()) or [1]
    return pick(rng, pool, [plays.get(kind, commonest + 0.7 * sum(rarer)) for kind in pool])
