"""Omaha's two-plus-three rule: name one hand, or find the winner."""

from dataclasses import replace
from itertools import combinations

import numpy as np

from core.drills.building_blocks import answer_options, pick, retry
from core.drills.grading import Answer
from core.drills.scenario import Level, Question
from core.drills.showdowns import Deal, deal_showdown, deck_rich_in, rows_figure, rows_text, who_wins
from core.figures import CardRow, CardsFigure
from core.poker.cards import Card, card_names, show_cards
from core.poker.evaluator import HandClass
from core.poker.hand_wording import hand_label, hand_name
from core.poker.hands import Hand, best_hand, read_hand
from core.poker.showdown import OMAHA
from core.poker.showdown_wording import players_named
from core.text import count

RULE = "An Omaha hand is exactly two of a player's own cards and exactly three from the board."
_METHOD = (
    "Try each of your six pairs of cards with the board. "
    "A flush needs two of the suit in your hand and three on the board."
)
_TEMPTING = (HandClass.TWO_PAIR, HandClass.STRAIGHT, HandClass.FLUSH, HandClass.FULL_HOUSE)


def ask(rng: np.random.Generator, level: Level) -> Question:
    return retry(lambda: _name_the_hand(rng)) if level is Level.BEGINNER else _find_the_winner(rng, level)


def made_of(five: tuple[Card, ...], own: tuple[Card, ...]) -> str:
    mine = [card for card in five if card in own]
    shared = [card for card in five if card not in own]
    return f"{show_cards(mine)} from the hand and {show_cards(shared)} from the board"


def own_cards_used(five: tuple[Card, ...], own: tuple[Card, ...]) -> str:
    used = len(set(five) & set(own))
    return (count(used, "card") if used else "no cards") + " from the hand"


def one_hand_question(
    deal: Deal, asks: str, five: tuple[Card, ...], options: list[Answer], rng: np.random.Generator
) -> Question:
    """What is this player's best `asks`? The first option is right, and `five` are its cards."""
    rows = [("Board", deal.board), ("You", deal.hands[0])]
    shown = (
        CardRow(
            label=label, cards=card_names(cards), playing=card_names(card for card in cards if card in five)
        )
        for label, cards in rows
    )
    return Question(
        text=f"{deal.variant.title}. What is your best {asks}?\n{rows_text(rows)}",
        spot={
            "game": deal.variant.name,
            "hand": list(card_names(deal.hands[0])),
            "board": list(card_names(deal.board)),
            "asks": asks,
        },
        options=answer_options(rng, options[0], options[1:]),
        assumptions=(RULE,),
        figure=rows_figure(rows, deal.variant.title),
        answer_figure=CardsFigure(rows=tuple(shown), caption=options[0].label),
    )


def _name_the_hand(rng: np.random.Generator) -> Question | None:
    deal = deal_showdown(rng, OMAHA, 1, deck_rich_in(rng, pick(rng, _TEMPTING)))
    own = deal.hands[0]
    best = OMAHA.show(own, deal.board).high
    # The best hand of each class, with a legal way of making it taking precedence.
    by_class: dict[HandClass, Hand] = {}
    for hand in sorted(map(read_hand, combinations(deal.board + own, 5)), reverse=True):
        if hand.category > best.category or len(set(hand.cards) & set(own)) == 2:
            by_class.setdefault(hand.category, hand)

    def answer(hand: Hand) -> Answer:
        if hand > best:
            why = f"{show_cards(hand.cards)} uses {own_cards_used(hand.cards, own)}. Omaha needs exactly two."
            return Answer(hand_label(hand), why, "ignores-two-plus-three")
        if hand < best:
            why = f"You can do better: {made_of(best.cards, own)} make {hand_name(best)}."
            return Answer(hand_label(hand), why, "overlooks-best-hand")
        return Answer(hand_label(hand), f"{made_of(best.cards, own)} make {hand_name(best)}.")

    nearest = sorted(by_class.values(), key=lambda hand: (abs(hand.category - best.category), hand < best))
    if len(nearest) < 3 or (max(nearest) == best and rng.random() < 0.75):
        return None
    question = one_hand_question(deal, "hand", best.cards, [answer(hand) for hand in nearest], rng)
    return replace(question, working=(_METHOD,))


def _find_the_winner(rng: np.random.Generator, level: Level) -> Question:
    """Mostly spots where reading the hands as in Hold'em picks the wrong player."""
    misleading = rng.random() < 0.7

    def attempt() -> Question | None:
        deck = deck_rich_in(rng, pick(rng, _TEMPTING))
        deal = deal_showdown(rng, OMAHA, 3 if level is Level.ADVANCED else 2, deck)
        loose = [best_hand(cards, deal.board) for cards in deal.hands]
        traps = {
            player: f"{players_named([player])} does not have {hand_name(hand)}: that takes "
            f"{own_cards_used(hand.cards, deal.hands[player])}, not two. "
            f"The hand is {hand_name(deal.highs[player])}."
            for player, hand in enumerate(loose)
            if hand.category > deal.highs[player].category
        }
        tempting = loose.index(max(loose))
        if not traps or misleading != (tempting in traps and tempting not in deal.winners):
            return None
        return who_wins(
            rng, deal, "ignores-two-plus-three" if misleading else "overlooks-best-hand", traps=traps
        )

    return retry(attempt)
