"""Questions on all-ins, where the chips lost are worth more than the chips won."""

from dataclasses import replace
from functools import partial

import numpy as np

from core.drills.building_blocks import BIG_BLINDS, answer_options, numeric_options, pick, shuffled
from core.drills.grading import Action, Answer, grade_actions, suits_level
from core.drills.prize_field import Stakes, deal_all_in_field, deal_field, money
from core.drills.scenario import Level, Question
from core.drills.tournament_table import TournamentTable
from core.poker.table import Blinds, Table, seat_names
from core.poker.worth import bubble_factors
from core.text import number, percent

# How far hero's chance is from break-even. Advanced players are not told the three ICM values.
_MARGINS = {Level.BEGINNER: (0.08, 0.16), Level.INTERMEDIATE: (0.03, 0.07), Level.ADVANCED: (0.02, 0.06)}


def _outcomes(stakes: Stakes) -> str:
    fold, win, lose = map(money, stakes)
    return f"Your stack is worth {fold} if you fold, {win} if you win and {lose} if you lose."


def _break_even(stakes: Stakes) -> str:
    shown = Stakes(*map(round, stakes))
    risk, gain = money(shown.risk), money(shown.gain)
    return (
        f"You risk {risk} to gain {gain}, "
        f"so you need {risk} ÷ ({risk} + {gain}) ≈ **{percent(stakes.needed, 0)}**."
    )


def ask_equity_needed(rng: np.random.Generator, level: Level) -> Question | None:
    field = deal_all_in_field(rng, level)
    rival = pick(rng, field.rivals)
    fold, win, lose = stakes = field.stakes(rival)
    needed, risk, gain = stakes.needed, stakes.risk, stakes.gain
    if not 0.56 <= needed <= 0.95:
        return None
    mispriced = [
        (fold / win, f"That treats losing as worth nothing, but it leaves you {money(lose)}."),
        (1 - needed, "That swaps the risk and the gain."),
        (gain / risk, "That divides the gain by the risk. Divide the risk by the two together."),
        (1 - lose / fold, "That is the share of your stack's value at risk. It leaves out the gain."),
    ]
    slips = [(0.5, "That is the price in chips. In prizes, you lose more than you can win.", "counts-chips")]
    slips += [(share, why, "misprices-risk") for share, why in mispriced if share < 1]
    reason = (
        f"Losing costs {number(risk / gain)} times what winning gains: your bubble factor. "
        f"The {number(100 * needed - 50, 0)} points above 50% are your risk premium."
    )
    options = numeric_options(rng, needed, reason, slips, partial(percent, decimals=0), gap=0.055, most=3)
    if len(options) < 3:
        return None
    values = (_outcomes(stakes),)
    told = level is not Level.ADVANCED
    asked = "How often must a call win to break even in prize money?"
    question = " ".join((f"**{field.name(rival)}** goes all-in.", *(values if told else ()), asked))
    notes = ("The others fold. Leave out the blinds and split pots.",)
    working = (*(() if told else values), _break_even(stakes))
    return field.question(question, options, working, notes, shover=rival)


def ask_pressure(rng: np.random.Generator, level: Level) -> Question | None:
    field = deal_field(rng, level, players=4 if level is Level.BEGINNER else None)
    field = replace(field, hero=field.stacks.index(max(field.stacks)))
    factors = bubble_factors(Table(field.stacks, Blinds(0, 1), field.payouts))[:, field.hero]
    most = rng.random() < 0.6
    ranked = sorted(shuffled(rng, field.rivals)[:4], key=lambda seat: factors[seat], reverse=most)
    needed = factors / (1 + factors)
    if abs(needed[ranked[0]] - needed[ranked[1]]) < (0.03 if level is Level.BEGINNER else 0.015):
        return None

    def answer(seat: int) -> Answer:
        label = f"{field.name(seat)} ({number(field.stacks[seat])})"
        stakes = replace(field, hero=seat).stakes(field.hero)
        reason = (
            f"{field.name(seat)} risks {money(stakes.risk)} to gain {money(stakes.gain)}, "
            f"and so must win {percent(needed[seat], 0)} of the time."
        )
        if seat == ranked[0]:
            return Answer(label, f"{reason} That stack has the {'most' if most else 'least'} to protect.")
        return Answer(
            label,
            f"{reason} {field.name(ranked[0])} needs {percent(needed[ranked[0]], 0)}.",
            "misreads-pressure",
        )

    question = (
        f"You are the chip leader. Which opponent below needs the **{'highest' if most else 'lowest'}** "
        "chance of winning to call your all-in?"
    )
    working = (
        "A bubble factor is the prize money lost by losing over that gained by winning. Against you:",
        *(f"{field.name(seat)}: {number(factors[seat])}" for seat in ranked),
    )
    options = answer_options(rng, answer(ranked[0]), map(answer, ranked[1:]))
    return field.question(question, options, working, ("Leave out the blinds and split pots.",))


def ask_call(rng: np.random.Generator, level: Level) -> Question | None:
    field = deal_all_in_field(rng, level)
    players = len(field.stacks)
    hero, shover = players - 1, players - 2
    field = replace(field, hero=hero, names=seat_names(players))
    at_risk = min(field.stack, field.stacks[shover])
    levels = [big for big in BIG_BLINDS if 6 <= at_risk / big <= 15 and 3 * big <= min(field.stacks)]
    if not levels:
        return None
    big = pick(rng, levels)
    ante = big if players > 3 else 0
    table = TournamentTable(field.stacks, hero, Blinds(big / 2, big, big_blind_ante=ante))
    # The ante is dead money: the shover wins it without matching it.
    at_risk = min(field.stack - ante, field.stacks[shover])
    gains = (-big - ante, at_risk, -at_risk - ante)
    fold, win, lose = stakes = Stakes(*(field.after({hero: gain, shover: -gain}).equity for gain in gains))
    needed, chip_price = stakes.needed, (at_risk - big) / (2 * at_risk + ante)
    chance = round(needed + pick(rng, (-1, 1)) * rng.uniform(*_MARGINS[level]), 2)
    call = chance * win + (1 - chance) * lose
    # A chip's worth to hero is the slope of their equity across this all-in.
    pot = table.pot * (win - lose) / (2 * at_risk + ante)
    if not 0.3 <= chance <= 0.85 or not suits_level((fold, call), pot, level):
        return None

    verdict = f"You need to win {percent(needed, 0)} of the time, and you win {percent(chance)}."
    trap = f" In chips alone, {percent(chip_price, 0)} would do." if chip_price < chance < needed else ""
    actions = (
        Action("Fold", fold, f"Folding keeps a stack worth {money(fold)}. {verdict}", "folds-too-much"),
        Action("Call", call, f"Calling is worth {money(call)} on average. {verdict}{trap}", "calls-too-wide"),
    )
    values = (_outcomes(stakes),)
    told = level is not Level.ADVANCED
    shove = f"The small blind shoves, and your hand wins **{percent(chance)}** of the time."
    question = " ".join((shove, *(values if told else ()), f"Call {number(at_risk - big)} more, or fold?"))
    notes = (
        f"You are the big blind, at {table.blinds.text}.",
        "Stacks are before posting. Leave out split pots.",
    )
    working = (
        *(() if told else values),
        _break_even(stakes),
        f"Call = {percent(chance)} × {money(win)} + {percent(1 - chance)} × {money(lose)} ≈ {money(call)}.",
    )
    asked = field.question(
        question,
        grade_actions(actions, pot),
        working,
        notes,
        shover=shover,
        blinds=table.blinds.text,
        win_chance=chance,
    )
    figure = table.in_play(field.prizes_text, raises={shover: field.stacks[shover]})
    return replace(asked, figure=figure, reason=verdict + trap)
