"""How many cards complete a draw, and how likely one is to come."""

from collections.abc import Iterable, Iterator
from functools import partial

import numpy as np

from core.drills.building_blocks import Slip, numeric_options, pick
from core.drills.drawing_hands import Cards, chance_sum
from core.drills.scenario import Level, Option, Question
from core.drills.topics.outs.hands import deal_for_level, longest_suit, outs_working, pairing_cards
from core.poker import odds
from core.poker.cards import rank_of, suit_of
from core.poker.hand_wording import draw_name, plural
from core.poker.street import Street
from core.text import count, percent

_WHAT_COUNTS = "An out here is an unseen card that gives you a straight or a flush, using your own cards."


def outs_options(
    rng: np.random.Generator, outs: int, why: str, slips: Iterable[Slip[int]]
) -> tuple[Option, ...]:
    return numeric_options(rng, outs, why, slips, partial(count, noun="out"), gap=1)


def count_outs(rng: np.random.Generator, level: Level) -> Question:
    cards = deal_for_level(rng, level)
    outs, name = len(cards.draws.outs), draw_name(cards.draws)
    hint = f": {name}" if level is Level.BEGINNER else ""
    return Question(
        text=f"{cards.text}{hint}.\nHow many outs do you have to a straight or a flush?",
        assumptions=(_WHAT_COUNTS,),
        spot=cards.facts,
        options=outs_options(rng, outs, f"You have {name}, which {outs} cards complete.", _miscounts(cards)),
        working=outs_working(cards),
        figure=cards.figure(),
    )


def _miscounts(cards: Cards) -> Iterator[Slip[int]]:
    draws, (suit, suited) = cards.draws, longest_suit(cards)
    outs, flush, straight = len(draws.outs), len(draws.flush_outs), len(draws.straight_outs)
    if flush and straight:
        yield (
            flush + straight,
            f"That double-counts the {suit} that complete both draws.",
            "double-counting",
        )
        yield flush, "That is the flush draw alone. You have a straight draw too.", "missed-draw"
        yield straight, "That is the straight draw alone. You have a flush draw too.", "missed-draw"
    if len(draws.straight_ranks) > 1:
        missed = draws.straight_ranks[-1]
        lost = sum(rank_of(card) == missed and card not in draws.flush_outs for card in draws.straight_outs)
        yield outs - lost, f"That misses the {plural(missed)}, which also make a straight.", "missed-draw"
    if flush:
        yield outs + 4, f"That counts all 13 {suit}, but four are already in sight.", "seen-cards"
        held = sum(suit_of(card) == suit_of(draws.flush_outs[0]) for card in cards.hand)
        yield outs + held, f"That takes off the {suit} on the board, but not what you hold.", "seen-cards"
        if not straight:
            yield 4, f"That is the number of {suit} in sight, not the number still to come.", "seen-cards"
            yield 8, "Eight is the count for an open-ended straight draw, not a flush draw.", "phantom-draw"
    else:
        why = "That counts ranks, and each rank has four cards."
        yield len(draws.straight_ranks), why, "miscounted-ranks"
        if suited == 3:
            why = f"That adds a flush draw, but you have only three {suit}."
            yield outs + 9 - len(draws.straight_ranks), why, "phantom-draw"
    if len(draws.straight_ranks) == 1:
        why = (
            f"That takes the draw as open-ended, but only {plural(draws.straight_ranks[0])} make a straight."
        )
        yield outs + (3 if flush else 4), why, "phantom-draw"
    why = "That adds the cards that pair your hand. They may help, but make no straight or flush."
    yield len(pairing_cards(cards) | set(draws.outs)), why, "weak-pairs"


def chance_to_hit(rng: np.random.Generator, level: Level) -> Question:
    cards = deal_for_level(rng, level)
    outs, street = len(cards.draws.outs), cards.street
    two_cards = street is Street.FLOP and pick(rng, (True, True, False))
    hit = odds.hit_by_river if two_cards else odds.hit_next_card
    chance, rule = hit(outs, street), 4 if two_cards else 2
    one, two = odds.hit_next_card(outs, street), odds.hit_by_river(outs, Street.FLOP)

    slips = [
        (one, "That is the chance on one card, and you will see two.", "wrong-street")
        if two_cards
        else (two, "That is the chance with two cards to come, and this is one card.", "wrong-street"),
        (outs / 100, f"That reads {outs} outs as {outs}%. Each out is worth about {rule}%.", "wrong-chance"),
        (1 - chance, "That is the chance of missing.", "wrong-chance"),
    ]
    if level is Level.ADVANCED and two_cards:
        slips.insert(1, (outs * 0.04, "That is the rule of 4, which runs high on big draws.", "wrong-chance"))
    if level is not Level.BEGINNER:
        slips += [
            (
                hit(total, street),
                f"That is the chance with {count(total, 'out')}, not {outs}. {why.replace('That', 'It')}",
                mistake,
            )
            for total, why, mistake in _miscounts(cards)
        ]
    reason = (
        f"With {'two cards' if two_cards else 'one card'} to come, the rule of {rule} gives {outs} × {rule} "
        f"= {outs * rule}%. The exact figure is {percent(chance)}."
    )

    hint = {
        Level.BEGINNER: f": {draw_name(cards.draws)}, with {outs} outs",
        Level.INTERMEDIATE: f": {draw_name(cards.draws)}",
    }
    when = (
        "by the river, seeing both cards"
        if two_cards
        else f"on the {'turn' if street == 'flop' else 'river'}"
    )
    return Question(
        text=f"{cards.text}{hint.get(level, '')}.\nWhat is your chance of hitting an out **{when}**?",
        assumptions=(_WHAT_COUNTS, *["Ignore draws that need both the turn and the river."] * two_cards),
        spot=cards.facts | {"outs": outs, "street": street.value, "cards_to_come": 1 + two_cards},
        options=numeric_options(rng, chance, reason, slips, partial(percent, decimals=0), gap=0.03),
        working=(
            *outs_working(cards),
            f"**Chance:** {chance_sum(outs, street, two_cards)} = {percent(chance)}.",
        ),
        figure=cards.figure(),
    )
