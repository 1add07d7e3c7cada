"""Laddering: moving up the payouts as others bust, and what that is worth by ICM."""

from dataclasses import replace

import numpy as np

from core.drills.building_blocks import answer_options, between, numeric_options, pick
from core.drills.grading import Answer
from core.drills.prize_field import Field, deal_field, money
from core.drills.scenario import Level, Question
from core.text import number, ordinal, percent

_MISREAD = "misreads-payouts"


def ask_laddering(rng: np.random.Generator, level: Level) -> Question | None:
    odds = {Level.BEGINNER: (2, 1, 0), Level.INTERMEDIATE: (0, 2, 1), Level.ADVANCED: (0, 1, 3)}[level]
    return pick(rng, (_ask_pay_jump, _ask_payout_shape, _ask_bust_gain), odds)(rng, level)


def _in_the_money(rng: np.random.Generator, level: Level) -> Field:
    players = between(rng, 3, 4) if level is Level.BEGINNER else between(rng, 4, 5)
    presets = {3: ("sng", "mtt-27"), 4: ("mtt-27", "mtt-90"), 5: ("mtt-90",)}[players]
    return deal_field(rng, level, players, pick(rng, presets))


def _ask_pay_jump(rng: np.random.Generator, level: Level) -> Question:
    field = _in_the_money(rng, level)
    first, second = field.payouts[:2]
    higher, lowest = field.payouts[-2:]
    players, jump = len(field.stacks), higher - lowest
    slips = (
        (first - second, "That is the jump from 2nd to 1st. The jumps are not all the same size."),
        (
            higher,
            f"That is the whole prize for {ordinal(players - 1)}, and you had {money(lowest)} of it already.",
        ),
        (lowest, "That is the prize that you were already sure of."),
        (0, "Your stack is unchanged, but the lowest prize has gone to someone else."),
    )
    reason = (
        f"Your worst finish moves from {ordinal(players)} to {ordinal(players - 1)}. "
        "Climbing like this is called laddering."
    )
    wrong = [(amount, why, _MISREAD) for amount, why in slips]
    options = numeric_options(rng, jump, reason, wrong, money, gap=1, most=3)
    text = "You fold, and another player is knocked out. How much more prize money are you now **sure** of?"
    asked = field.question(
        text, options, (f"{money(higher)} − {money(lowest)} = **{money(jump)}**.",), asks="pay-jump"
    )
    return replace(asked, assumptions=asked.assumptions[:1])


def _ask_payout_shape(rng: np.random.Generator, level: Level) -> Question | None:
    """The same all-in under the real payouts and under another way of sharing them out."""
    field = deal_field(rng, level, players=4, preset="sng")
    leader = field.stacks.index(max(field.stacks))
    shares = pick(rng, ((100,), (80, 15, 5), (70, 20, 10), (40, 32, 28), (36, 33, 31), (38, 34, 28)))
    if leader == field.hero:
        return None
    other = replace(field, payouts=tuple(field.pool * share // 100 for share in shares))
    before, after = field.stakes(leader).needed, other.stakes(leader).needed
    if abs(after - before) < 0.04:
        return None
    change = f"The chance of winning that you need goes from {percent(before, 0)} to {percent(after, 0)}."
    if after > before:
        right = Answer(
            "Tighter", f"Flatter prizes reward outlasting others more than winning chips. {change}"
        )
        wrong = Answer("Looser", f"That suits top-heavy prizes, and these are flatter. {change}", _MISREAD)
    else:
        right = Answer(
            "Looser", f"Top-heavy prizes reward winning chips more than outlasting others. {change}"
        )
        wrong = Answer(
            "Tighter", f"That suits flat prizes, and these are more top-heavy. {change}", "ladders-too-much"
        )
    same = Answer("The same", f"The pool is the same, but its shape matters. {change}", _MISREAD)
    text = (
        f"{field.name(leader)}, the chip leader, goes all-in. "
        f"If the prizes were **{other.prizes_text}** instead, "
        "would you call tighter (with fewer hands) or looser?"
    )
    working = tuple(
        f"With {under.prizes_text}, you risk {money(stakes.risk)} to gain {money(stakes.gain)}."
        for under in (field, other)
        for stakes in [under.stakes(leader)]
    )
    options = answer_options(rng, right, (wrong, same))
    return field.question(
        text,
        options,
        working,
        ("Leave out the blinds and split pots.",),
        asks="payout-shape",
        shover=leader,
        other_payouts=list(other.payouts),
    )


def _ask_bust_gain(rng: np.random.Generator, level: Level) -> Question | None:
    field = _in_the_money(rng, level)
    winner, loser = field.stacks.index(max(field.stacks)), field.stacks.index(min(field.stacks))
    if field.hero in (winner, loser):
        return None
    before, after = field.equity, field.after_all_in(winner, loser).equity
    gain, jump = after - before, field.payouts[-2] - field.payouts[-1]
    slips = (
        (
            jump,
            "That is the whole pay jump, but your stack's value already counted a good chance of getting it.",
        ),
        (0, "Your chips are the same, but you can no longer finish last."),
        (field.payouts[-2], "That is the whole of the next prize, and most of it was yours already."),
    )
    reason = (
        "You gain without playing a hand, since the lowest prize has gone to someone else. That is laddering."
    )
    wrong = [(amount, why, _MISREAD) for amount, why in slips]
    options = numeric_options(rng, gain, reason, wrong, money, gap=0.2 * jump, most=3)
    if len(options) < 3 or jump - gain < 0.2 * jump:
        return None
    text = (
        f"You fold, and {field.name(winner)} knocks out {field.name(loser)}. "
        f"How much does your stack of {number(field.stack)} **gain in value**?"
    )
    working = (f"It was worth {money(before)}, and is now worth {money(after)}.",)
    return field.question(text, options, working, asks="bust-gain")
