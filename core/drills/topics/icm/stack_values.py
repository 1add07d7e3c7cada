"""Questions on what a stack is worth."""

import numpy as np

from core.drills.building_blocks import Slip, answer_options, numeric_options, pick
from core.drills.grading import Answer
from core.drills.prize_field import Field, deal_field, money
from core.drills.scenario import Level, Option, Question
from core.poker.icm import chip_chop, icm_equities, remaining_prizes
from core.text import number, ordinal, percent

# Players can only estimate ICM, so the options stay apart by this share of the answer.
_GAPS = {Level.BEGINNER: 0.12, Level.INTERMEDIATE: 0.1, Level.ADVANCED: 0.07}


def _by_place(field: Field) -> tuple[str, ...]:
    """Hero's chance of each paid place, and what it adds."""
    lines = []
    for place, prize in enumerate(field.payouts):
        chance = float(icm_equities(field.stacks, [0] * place + [1])[field.hero])
        lines.append(f"{ordinal(place + 1)}: {percent(chance)} × {money(prize)} = {money(chance * prize)}")
    return (*lines, f"In all: **{money(field.equity)}**")


def _amounts(
    rng: np.random.Generator, level: Level, value: float, reason: str, slips: list[Slip[float]]
) -> tuple[Option, ...]:
    paid = [slip for slip in slips if slip[0]]
    return numeric_options(rng, value, reason, paid, money, gap=_GAPS[level] * value)


def _slips(field: Field) -> list[Slip[float]]:
    players, share = len(field.stacks), field.chip_share
    rank = sorted(field.stacks, reverse=True).index(field.stack)
    prizes = remaining_prizes(field.payouts, players)
    return [
        (
            share * field.pool,
            "That is your share of the chips times the prizes, which holds only if the winner takes all.",
            "counts-chips",
        ),
        (
            prizes[rank],
            f"That is the prize for {ordinal(rank + 1)}, your rank in chips. You can still finish anywhere.",
            "counts-places",
        ),
        (
            share * prizes[0],
            "That counts only your chance of winning, and none of the other prizes.",
            "counts-places",
        ),
        (field.pool / players, "That splits the prizes equally, whatever the stacks.", "ignores-stacks"),
        (
            prizes[-1] + share * prizes[0],
            "That adds your chance at all of first prize to the prize that you are sure of.",
            "counts-places",
        ),
        (
            chip_chop(field.stacks, field.payouts)[field.hero],
            "That is a chip chop: the lowest prize each, and the rest split by chips. It favours big stacks.",
            "counts-chips",
        ),
        (prizes[0], "That is first prize, which only all the chips are worth.", "counts-places"),
    ]


def _shares(field: Field) -> str:
    return (
        f"{percent(field.chip_share)} of the chips is worth {percent(field.equity / field.pool)} of the "
        "prizes"
    )


def ask_equity(rng: np.random.Generator, level: Level) -> Question | None:
    heads_up = level is Level.BEGINNER and rng.random() < 0.4
    field = deal_field(rng, level, players=2 if heads_up else None)
    reason = f"Your {_shares(field)}, counting your chance of every place."
    if heads_up:
        first, second = field.payouts
        reason = (
            f"You are sure of {money(second)}, "
            f"and win {money(first - second)} more {percent(field.chip_share)} of the time."
        )
    options = _amounts(rng, level, field.equity, reason, _slips(field))
    if len(options) < 3:
        return None
    question = f"What is your stack of **{number(field.stack)}** worth in prize money?"
    return field.question(question, options, _by_place(field))


def ask_direction(rng: np.random.Generator, level: Level) -> Question | None:
    verdict = pick(rng, ("More", "Less", "The same"), (2, 2, 1))
    field = deal_field(rng, level, preset="winner-take-all" if verdict == "The same" else None)
    edge = field.equity / field.pool - field.chip_share
    least = {Level.BEGINNER: 0.04, Level.INTERMEDIATE: 0.025, Level.ADVANCED: 0.015}[level]
    if (verdict == "More" and edge < least) or (verdict == "Less" and edge > -least):
        return None
    reason = {
        "More": "The winner does not take everything, so value flows from big stacks to shorter ones.",
        "Less": "Even all the chips win only first prize, so a big stack's chips are worth less each.",
        "The same": "With one prize, only winning counts, and your chance of that is your chip share.",
    }[verdict]
    slips = {
        "More": ("That holds for shorter stacks, when several places are paid.", "misreads-curve"),
        "Less": ("That holds for big stacks, when several places are paid.", "misreads-curve"),
        "The same": ("Chips match prizes in general only when the winner takes all.", "counts-chips"),
    }
    here = f"Here {_shares(field)}."
    wrong = [
        Answer(label, f"{why} {here}", mistake) for label, (why, mistake) in slips.items() if label != verdict
    ]
    share = percent(field.chip_share)
    question = (
        f"You have **{share}** of the chips. Is your stack worth more than {share} of the prizes, less, "
        "or the same?"
    )
    options = answer_options(rng, Answer(verdict, f"{reason} {here}"), wrong)
    return field.question(question, options, _by_place(field))


def ask_double_up(rng: np.random.Generator, level: Level) -> Question | None:
    field = deal_field(rng, level)
    rival = pick(rng, field.rivals)
    if field.stacks[rival] < field.stack:
        return None
    doubled = field.after_all_in(field.hero, rival)
    before, after = field.equity, doubled.equity
    if after > 1.9 * before:
        return None
    slips = [
        (
            2 * before,
            "That doubles the value with the chips, but each chip won is worth less than the last.",
            "counts-chips",
        ),
        (before, "That is what you had. More chips make the top prizes likelier.", "ignores-stacks"),
        *_slips(doubled),
    ]
    reason = (
        f"Twice the chips are worth only {number(after / before)} times as much, "
        "since each chip won is worth less than the last."
    )
    options = _amounts(rng, level, after, reason, slips)
    if len(options) < 3:
        return None
    question = (
        f"Your {number(field.stack)} chips are worth {money(before)}. You **double up** through "
        f"{field.name(rival)}. What is your stack worth then?"
    )
    working = (f"With {number(doubled.stack)} chips:", *_by_place(doubled))
    return field.question(question, options, working, opponent=rival)
