"""Five-card draw: the showdown, and the chance that one new card completes a hand."""

import numpy as np

from core.drills.building_blocks import answer_options, pick, retry, shuffled
from core.drills.grading import Answer
from core.drills.scenario import Level, Question
from core.drills.showdowns import deal_showdown, deck_rich_in, rows_figure, who_wins
from core.poker.cards import DECK, Card, card_names, rank_of, show_cards, suit_of
from core.poker.evaluator import HandClass
from core.poker.hands import read_hand
from core.poker.showdown import DRAW
from core.text import percent

_UNSEEN = 47
_OUTS = {Level.BEGINNER: (8, 9), Level.INTERMEDIATE: (4, 8), Level.ADVANCED: (12, 15)}
_CLASSES = (HandClass.PAIR, HandClass.TWO_PAIR, HandClass.STRAIGHT, HandClass.FLUSH)


def ask(rng: np.random.Generator, level: Level) -> Question:
    if rng.random() < 0.5:
        outs = pick(rng, _OUTS[level])
        return retry(lambda: _draw_one(rng, outs))

    def attempt() -> Question | None:
        deck = deck_rich_in(rng, pick(rng, _CLASSES))
        deal = deal_showdown(rng, DRAW, 3 if level is Level.ADVANCED else 2, deck)
        best, second = deal.top_two
        if level is Level.BEGINNER:
            fits = best.category > second.category > HandClass.HIGH_CARD
        else:
            fits = (best.category, best.ranks[0]) == (second.category, second.ranks[0])
        rule = "The draw is over. There is no board: each player's five cards are the hand."
        return who_wins(rng, deal, "overlooks-best-hand", [rule]) if fits else None

    return retry(attempt)


def _miscounts(kept: tuple[Card, ...], outs: int) -> list[tuple[int, str]]:
    """Wrong numbers of outs, each with what it gets wrong."""
    if len({*map(suit_of, kept)}) == 1:
        if outs == 9:
            return [(13, "A suit has 13 cards, but you hold four of them.")]
        twice = (outs - 9) // 3
        return [
            (outs + twice, "That counts twice any card that makes both the straight and the flush."),
            (9, "That counts the flush cards and misses the ones that make only a straight."),
        ]
    if len({*map(rank_of, kept)}) == 2:
        return [(8, "Your two ranks have eight cards, but you hold four of them.")]
    if outs == 8:
        return [(4, "That counts one end of the straight, and both ends are open.")]
    return [(8, "That is for a draw open at both ends. Only one rank fills this straight.")]


def _draw_one(rng: np.random.Generator, wanted: int) -> Question | None:
    rich_in = {
        4: pick(rng, (HandClass.TWO_PAIR, HandClass.STRAIGHT)),
        8: HandClass.STRAIGHT,
        9: HandClass.FLUSH,
    }
    deck = deck_rich_in(rng, rich_in.get(wanted, HandClass.STRAIGHT_FLUSH))
    hand = deal_showdown(rng, DRAW, 1, deck).hands[0]
    discard = pick(rng, hand)
    kept = tuple(card for card in hand if card != discard)
    outs = [
        card for card in DECK if card not in kept and read_hand((*kept, card)).category >= HandClass.STRAIGHT
    ]
    if len(outs) != wanted or discard in outs or read_hand(hand).category is HandClass.THREE_OF_A_KIND:
        return None
    slips = [(f"{outs} in {_UNSEEN}", why) for outs, why in _miscounts(kept, wanted)]
    slips += shuffled(
        rng,
        [
            (f"{wanted} in 52", f"You have seen five cards, so the new one is one of {_UNSEEN}."),
            (f"{wanted} in 48", f"Your discard does not go back in the deck, so {_UNSEEN} cards are unseen."),
        ],
    )
    right = Answer(
        f"{wanted} in {_UNSEEN}",
        f"{wanted} of the {_UNSEEN} cards that you have not seen will do it: {percent(wanted / _UNSEEN)}.",
    )
    return Question(
        text=(
            f"Five-card draw. You keep **{show_cards(kept)}**, "
            f"discard **{show_cards([discard])}** and draw one card. "
            "What is your chance of ending with a straight or better?"
        ),
        spot={
            "game": DRAW.name,
            "hand": list(card_names(kept)),
            "dead": list(card_names([discard])),
            "asks": "chance",
        },
        options=answer_options(rng, right, [Answer(label, why, "miscounts-draw") for label, why in slips]),
        assumptions=("There is one draw, and you have seen no other cards.",),
        working=(f"The cards that do it: {show_cards(outs)}",),
        figure=rows_figure([("You keep", kept), ("You discard", (discard,))], DRAW.title),
    )
