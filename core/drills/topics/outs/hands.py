"""The draws that each level is asked about, and how their cards are shown."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from core.drills.building_blocks import deal_cards, pick, retry
from core.drills.drawing_hands import Cards, Shape, as_dealt, deal_draw, playable_hands
from core.drills.scenario import Level
from core.poker.cards import Card, rank_of, show_cards, suit_of
from core.poker.evaluator import HandClass
from core.poker.hand_wording import plural
from core.poker.runouts import unseen_cards
from core.poker.street import Street

SUIT_WORDS = ("clubs", "diamonds", "hearts", "spades")
_STREETS: tuple[Street, ...] = (Street.FLOP, Street.TURN)


def deal_for_level(rng: np.random.Generator, level: Level) -> Cards:
    """Plain flop draws; then turns and double gutshots too; then any board, and one-card draws."""
    shape = pick(rng, (s for s in Shape if level is not Level.BEGINNER or s is not Shape.FLUSH_AND_GUTSHOT))
    street = Street.FLOP if level is Level.BEGINNER else pick(rng, _STREETS)

    def plain() -> Cards | None:
        cards = deal_draw(rng, shape, street)
        return None if level is Level.BEGINNER and cards.draws.double_gutshot else cards

    def tangled() -> Cards | None:
        cards = deal_anything(rng, 4)
        return cards if cards.draws.made <= HandClass.PAIR and len(cards.draws.outs) == shape.value else None

    return retry(tangled if level is Level.ADVANCED and street is Street.TURN else plain)


def deal_anything(rng: np.random.Generator, board_size: int) -> Cards:
    hand = pick(rng, playable_hands())

    def board() -> tuple[Card, ...] | None:
        cards = deal_cards(rng, board_size, hand)
        return cards if max(Counter(map(suit_of, cards)).values()) < 4 else None

    return Cards(hand, as_dealt(rng, retry(board)))


def longest_suit(cards: Cards) -> tuple[str, int]:
    """Of the suits in hero's hand, the one with most cards in sight, and their number."""
    suits = [suit_of(card) for card in cards.hand + cards.board]
    suit = max(suits[:2], key=suits.count)
    return SUIT_WORDS[suit], suits.count(suit)


def pairing_cards(cards: Cards, seen: Iterable[Card] = ()) -> set[Card]:
    ranks = set(map(rank_of, cards.hand))
    return {card for card in unseen_cards([*cards.hand, *cards.board, *seen]) if rank_of(card) in ranks}


def listed(cards: Iterable[Card]) -> str:
    return show_cards(sorted(cards, reverse=True))


def outs_working(cards: Cards) -> tuple[str, ...]:
    draws, lines = cards.draws, []
    if draws.flush_outs:
        lines.append(f"**Flush:** 13 {longest_suit(cards)[0]}, less the 4 in sight, is 9.")
    if draws.straight_outs:
        ranks = " and ".join(map(plural, draws.straight_ranks))
        lines.append(f"**Straight:** the {ranks}, {len(draws.straight_outs)} cards.")
    if both := set(draws.flush_outs) & set(draws.straight_outs):
        total = f"9 + {len(draws.straight_outs)} − {len(both)} = {len(draws.outs)}"
        lines.append(f"**In both lists,** so counted once: {listed(both)}. That leaves {total}.")
    return tuple(lines)
