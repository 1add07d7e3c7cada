"""Semi-bluffs: fold, call or raise with a draw, against a stated opponent."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf

import numpy as np

from core.drills.building_blocks import pick, retry, round_to
from core.drills.drawing_hands import Shape, deal_draw
from core.drills.grading import CLEAR_LOSS, ROUNDING_ERROR, suits_level
from core.drills.scenario import Level, Scenario
from core.drills.topics.semi_bluff.decision import Decision, Move
from core.drills.topics.semi_bluff.rule_exceptions import why_rule_fails
from core.drills.topics.semi_bluff.wording import build_scenario
from core.poker.semibluff.model import load_model
from core.poker.semibluff.pricing import Spot
from core.poker.semibluff.runouts import count_runouts
from core.poker.street import Street

CONCEPTS = {
    "combo": "Combo draws",
    "flush": "Flush draws",
    "open-ended": "Open-ended straight draws",
    "gutshot": "Gutshots",
}
MISTAKES = {
    "calling-every-draw": "you call with draws that are not worth the price",
    "never-semi-bluffing": "you just call with draws that gain more by raising",
    "folding-good-draws": "you fold draws that are worth playing",
    "raising-gutshots": "you raise with gutshots that are too weak for it",
    "raising-stations": "you semi-bluff players who do not fold",
    "raising-out-of-position": "you raise draws out of position when it does not pay",
    "raising-too-often": "you raise draws when the folds do not pay for it",
}

_SHAPES = {
    "combo": Shape.COMBO,
    "flush": Shape.FLUSH,
    "open-ended": Shape.OPEN_ENDED,
    "gutshot": Shape.GUTSHOT,
}
# Always calling loses little on random spots, so the answer is drawn first: fold, call, raise.
_RULE_ANSWERS = {"combo": (0, 0, 1), "flush": (0, 1, 0), "open-ended": (0, 1, 1), "gutshot": (1, 0, 0)}
_ANY_ANSWERS = {"combo": (0, 1, 1), "flush": (2, 3, 3), "open-ended": (1, 1, 1), "gutshot": (2, 1, 1)}
# Counting the runouts costs as much as pricing about this many spots with them.
_SPOTS_A_HAND = 10


@dataclass(frozen=True)
class _Table:
    """What a level's spots are made from."""

    answers: Mapping[str, tuple[int, int, int]]
    margin: tuple[float, float]
    """What the second-best option loses, as a share of the pot."""
    bet_sizes: tuple[float, ...]
    depths: tuple[int, ...]
    """In big blinds."""
    big_blinds: tuple[int, ...]
    flop_share: float


_TABLES = {
    Level.BEGINNER: _Table(
        _RULE_ANSWERS,
        (CLEAR_LOSS + ROUNDING_ERROR, inf),
        (1 / 2, 3 / 4, 1),
        (20, 24, 40, 50, 60, 100),
        (20, 100),
        0.85,
    ),
    Level.INTERMEDIATE: _Table(
        _ANY_ANSWERS,
        (0.08, 0.30),
        (0.4, 0.5, 0.66, 0.75, 1),
        (20, 25, 30, 40, 50, 75, 100),
        (20, 40, 100, 200),
        0.7,
    ),
    Level.ADVANCED: _Table(
        _ANY_ANSWERS,
        (0.03, 0.12),
        (0.25, 0.33, 0.5, 0.66, 0.75, 1, 1.25, 1.5),
        (15, 18, 22, 28, 35, 45, 60, 80, 120, 150),
        (20, 40, 100, 200, 400),
        0.6,
    ),
}


def deal(rng: np.random.Generator, level: Level, concept: str | None = None) -> Scenario:
    draw, table = concept or pick(rng, CONCEPTS), _TABLES[level]
    answer = pick(rng, Move, table.answers[draw])
    # With two cards to come, only a gutshot is weak enough to fold.
    flop_share = 0 if answer is Move.FOLD and draw != "gutshot" else table.flop_share

    def attempt() -> Scenario | None:
        street = Street.FLOP if rng.random() < flop_share else Street.TURN
        cards = deal_draw(rng, _SHAPES[draw], street)
        runouts = count_runouts(cards.hand, cards.board)
        for _ in range(_SPOTS_A_HAND):
            decision = Decision(cards, runouts, *retry(lambda: _deal_spot(rng, table, street)))
            if not _suits(decision, level, answer):
                continue
            fact = why_rule_fails(decision) if decision.rule_fails else None
            if fact or not decision.rule_fails:
                return build_scenario(decision, level, fact)
        return None

    return retry(attempt)


def _deal_spot(rng: np.random.Generator, table: _Table, street: Street) -> tuple[Spot, int] | None:
    big_blind = pick(rng, table.big_blinds)
    pot = big_blind * pick(rng, (6, 7, 8, 10, 12, 16) if street is Street.FLOP else (12, 14, 16, 20, 24))
    bet = round_to(pot * pick(rng, table.bet_sizes), big_blind // 2)
    stack = big_blind * pick(rng, table.depths)
    if stack < 3 * bet:
        return None
    return Spot(
        pot, bet, stack, pick(rng, (True, False)), pick(rng, load_model().opponents.values())
    ), big_blind


def _suits(decision: Decision, level: Level, answer: Move) -> bool:
    if level is Level.BEGINNER and decision.rule is not answer:
        return False
    low, high = _TABLES[level].margin
    # Pricing the raise is the slower half, and the call alone often rules a spot out.
    call_over_fold = decision.called.ev / decision.spot.pot
    if (answer is Move.CALL and call_over_fold <= low) or (answer is Move.FOLD and call_over_fold >= -low):
        return False
    return (
        low < decision.lead(answer) <= high
        and suits_level(decision.evs, decision.spot.pot, level)
        and decision.is_robust
    )
