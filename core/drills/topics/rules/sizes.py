"""How little, and how much, may be raised under each limit."""

import numpy as np

from core.drills.building_blocks import WrongAmount, amount_options, answer_options, between, pick
from core.drills.grading import Answer
from core.drills.scenario import Level, Question
from core.drills.topics.rules.actions import short_step
from core.drills.topics.rules.play import POSTFLOP, Play
from core.poker.hand_state import FIXED_LIMIT_CAP
from core.poker.table import Limit
from core.text import number

_TOTAL = "Give the whole bet for this round, including any chips already in front of the player."


def ask_minimum(rng: np.random.Generator, level: Level) -> Question:
    play = Play(rng, level, Limit.NO_LIMIT, between(rng, 4, 6))
    short_all_in = level is Level.ADVANCED and rng.random() < 0.7
    if rng.random() < 0.5:
        play.reach_any_street(live=4 if level is Level.ADVANCED else 3)
    for _ in range(1 if level is Level.BEGINNER else 2 if short_all_in or level is Level.INTERMEDIATE else 3):
        before = int(play.state.current_bet)
        play.bet_or_raise()
    full_bet = int(play.state.current_bet)
    if short_all_in:
        play.shove(short_step(play, 0.2, 0.8))
    now = play.state
    bet, step, least = map(int, (now.current_bet, now.full_raise, now.smallest_raise))
    last = f"The last full raise was {number(step)} ({number(before)} to {number(full_bet)})"
    if not before:
        last = f"The bet was {number(step)}"
    rule = f"{last}, and a raise must add at least that: {number(bet)} + {number(step)} = {number(least)}."
    slips: list[WrongAmount] = (
        [
            (2 * bet - full_bet, "That adds the short all-in's extra chips, which were not a full raise."),
            (full_bet + step, "That builds on the bet before the all-in, which must be matched first."),
        ]
        if short_all_in
        else []
    )
    slips += [
        (2 * bet, "That doubles the whole bet, which is more than the rule asks."),
        (bet + play.big_blind, "That adds only one big blind."),
        (3 * bet, "Three times the bet is a common size, but it is not the minimum."),
        (step, "That is how much the raise adds, not the total.")
        if before
        else (bet, "That is only a call."),
    ]
    return play.question(
        f"What is the least {play.hero} can raise to?",
        "smallest-raise",
        amount_options(rng, least, rule, slips, "wrong-minimum-raise"),
        ["Smallest raise = the current bet + the largest bet or raise so far in this round."],
        [_TOTAL],
    )


def ask_pot_limit(rng: np.random.Generator, level: Level) -> Question:
    play = Play(rng, level, Limit.POT_LIMIT, between(rng, 4, 6))
    if level is Level.BEGINNER or rng.random() < 0.5:
        play.reach_any_street(live=2 if level is Level.BEGINNER else 3)
    play.bet_or_raise()
    if level is Level.INTERMEDIATE:
        play.check_or_call()
    elif level is Level.ADVANCED:
        play.bet_or_raise()
        while not play.state.bets[play.state.actor]:
            pick(rng, (play.fold, play.check_or_call))()
    now = play.state
    bet, pot, call, most = map(int, (now.current_bet, now.pot, now.to_call, now.largest_raise))
    rule = (
        f"Calling {number(call)} makes the pot {number(pot + call)}, and the raise may add that much: "
        f"{number(bet)} + {number(pot + call)} = {number(most)}."
    )
    slips = [
        (bet + pot, "That leaves the call out of the pot."),
        (pot + 2 * bet, "That counts the player's own chips twice: they are already in the pot."),
        (pot + call, "That is how much the raise adds, not the total."),
        (most + bet, "That counts the last bet once too often."),
        (pot, "That is just the pot as it stands."),
        (int(now.all_in), "That is every chip, which only no-limit allows here."),
    ]
    on_table = (play.earlier_pot, *(now.bets[player] for player in play.clockwise))
    middle = " + ".join(number(chips) for chips in on_table if chips)
    return play.question(
        f"What is the most {play.hero} can raise to?",
        "largest-raise",
        amount_options(rng, most, rule, slips, "wrong-pot-raise"),
        [
            "In pot limit, first call, then raise by up to the whole pot.",
            f"On the table: {middle} = {number(pot)}.",
        ],
        [_TOTAL],
    )


def ask_fixed_limit(rng: np.random.Generator, level: Level) -> Question:
    play = Play(rng, level, Limit.FIXED_LIMIT, between(rng, 4, 6))
    play.reach(pick(rng, POSTFLOP), live=between(rng, 3, 4))
    bets = {Level.BEGINNER: 1, Level.INTERMEDIATE: between(rng, 2, 3)}.get(
        level, between(rng, 3, FIXED_LIMIT_CAP)
    )
    for _ in range(bets):
        play.bet_or_raise()
        if level is Level.ADVANCED and rng.random() < 0.3:
            play.check_or_call()
    now = play.state
    small, bet, step = play.big_blind, now.current_bet, now.full_raise
    size, other = ("small", "big") if step == small else ("big", "small")
    rule = f"On the {now.street} every bet and raise is one {size} bet of {number(step)}"
    if now.can_raise:
        rule += f": {number(bet)} + {number(step)} = {number(now.largest_raise)}."
        right = Answer(f"To {number(now.largest_raise)}", rule)
    else:
        rule += (
            f", so {number(bet)} is a bet and three raises. That is the cap: only a call or a fold is left."
        )
        right = Answer("No raise allowed", rule)
    slips = {
        f"To {number(bet + step)}": "That would be a fourth raise.",
        f"To {number(bet + 3 * small - step)}": f"That adds a {other} bet.",
        "No raise allowed": f"The cap is four bets, and the betting has reached only {bets}.",
        f"To {number(2 * bet)}": "That doubles the bet.",
        "Any amount": "Fixed limit leaves no choice of size.",
    }
    wrong = [Answer(label, why, "wrong-limit-bet") for label, why in slips.items()]
    return play.question(
        f"Can {play.hero} raise, and to what?",
        "fixed-raise",
        answer_options(rng, right, wrong, most=5),
        ["The small bet is used before the flop and on it, and the big bet on the turn and river."],
        [
            f"The small bet is {number(small)} and the big bet {number(2 * small)}. "
            "A round is capped at a bet and three raises."
        ],
    )
