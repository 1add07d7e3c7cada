"""Showdowns dealt for a question, and the question that several topics ask of them: who wins?"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from pydantic import JsonValue

from core.drills.building_blocks import between, pick, shuffled
from core.drills.grading import Answer, grade_answers
from core.drills.scenario import Question
from core.figures import CardRow, CardsFigure
from core.poker.cards import DECK, Card, card_names, rank_of, show_cards, suit_of
from core.poker.evaluator import HandClass
from core.poker.hand_wording import hand_name, why_better
from core.poker.hands import Hand
from core.poker.showdown import Showdown, Variant, settle
from core.poker.showdown_wording import five_ranks, high_reason, holding_words, players_named, showdown_figure

Deck = NDArray[np.float64]
"""[card]: how likely each is to be dealt. A lopsided deck makes rare hands common."""

SPLIT_MISTAKES = {"misses-split": "you pick a winner when the best five cards tie"}


def stacked_deck(rng: np.random.Generator, ranks: Collection[int] = range(13), one_suit: float = 1) -> Deck:
    """Mostly these ranks, with a random suit `one_suit` times as likely as each other."""
    suit = between(rng, 0, 3)
    weights = np.array(
        [
            (1 if rank_of(card) in ranks else 0.04) * (one_suit if suit_of(card) == suit else 1)
            for card in DECK
        ]
    )
    deck: Deck = weights / weights.sum()
    return deck


def some_ranks(rng: np.random.Generator, count: int) -> list[int]:
    return shuffled(rng, range(13))[:count]


def deck_rich_in(rng: np.random.Generator, category: HandClass) -> Deck:
    lowest = between(rng, 0, 6)
    run = range(lowest, lowest + 7)
    ranks, one_suit = {
        HandClass.TWO_PAIR: (some_ranks(rng, 8), 1),
        HandClass.THREE_OF_A_KIND: (some_ranks(rng, 7), 1),
        HandClass.STRAIGHT: (run, 1),
        HandClass.FLUSH: (range(13), 5),
        HandClass.FULL_HOUSE: (some_ranks(rng, 5), 1),
        HandClass.FOUR_OF_A_KIND: (some_ranks(rng, 4), 1),
        HandClass.STRAIGHT_FLUSH: (run, 8),
    }.get(category, (range(13), 1))
    return stacked_deck(rng, ranks, one_suit)


@dataclass(frozen=True)
class Deal:
    variant: Variant
    hands: tuple[tuple[Card, ...], ...]
    board: tuple[Card, ...]

    @cached_property
    def showdown(self) -> Showdown:
        return settle([self.variant.show(cards, self.board) for cards in self.hands])

    @property
    def highs(self) -> list[Hand]:
        return [holding.high for holding in self.showdown.holdings.values()]

    @property
    def top_two(self) -> list[Hand]:
        return sorted(self.highs, reverse=True)[:2]

    @property
    def winners(self) -> tuple[int, ...]:
        return self.showdown.awards[0].high

    @property
    def spot(self) -> dict[str, JsonValue]:
        return {
            "game": self.variant.name,
            "hands": [list(card_names(cards)) for cards in self.hands],
            **({"board": list(card_names(self.board))} if self.board else {}),
        }

    @property
    def rows(self) -> list[tuple[str, tuple[Card, ...]]]:
        hands = [(players_named([player]), cards) for player, cards in enumerate(self.hands)]
        return [("Board", self.board), *hands] if self.board else hands

    @property
    def working(self) -> tuple[str, ...]:
        return tuple(
            f"{players_named([player])}: {holding_words(self.variant, holding)}"
            for player, holding in self.showdown.holdings.items()
        )


def deal_showdown(rng: np.random.Generator, variant: Variant, players: int, deck: Deck) -> Deal:
    dealt = players * variant.own_cards
    # Weighted draws come likeliest first, so they are shuffled again.
    cards = shuffled(rng, rng.choice(52, dealt + variant.board_cards, replace=False, p=deck).tolist())
    hands = (sorted(cards[player:dealt:players], reverse=True) for player in range(players))
    return Deal(variant, tuple(map(tuple, hands)), tuple(cards[dealt:]))


def rows_text(rows: Sequence[tuple[str, Sequence[Card]]]) -> str:
    return "\n".join(f"{label}: **{show_cards(cards)}**" for label, cards in rows)


def rows_figure(rows: Sequence[tuple[str, Sequence[Card]]], caption: str) -> CardsFigure:
    return CardsFigure(
        rows=tuple(CardRow(label=label, cards=card_names(cards)) for label, cards in rows), caption=caption
    )


def who_wins(
    rng: np.random.Generator,
    deal: Deal,
    mistake: str,
    assumptions: Sequence[str] = (),
    traps: Mapping[int, str] | None = None,
) -> Question:
    """For two or three players. `traps` says, by player, why a hand is not what it seems."""
    traps = traps or {}
    players, winners, highs = len(deal.hands), deal.winners, deal.highs
    best = highs[winners[0]]

    def label(claim: tuple[int, ...]) -> str:
        if len(claim) == 1:
            return players_named(claim)
        if len(claim) == players:
            return "Split pot" if players == 2 else "All three split"
        return f"{claim[0] + 1} and {claim[1] + 1} split"

    def answer(claim: tuple[int, ...]) -> Answer:
        if claim == winners:
            verb = "wins" if len(winners) == 1 else "split the pot"
            reason = high_reason(deal.showdown, deal.showdown.awards[0])
            holding = "" if hand_name(best) in reason else f" with {hand_name(best)}"
            return Answer(label(claim), f"{players_named(winners)} {verb}{holding}. {reason}")
        for player in claim:
            if player not in winners:
                words = five_ranks if highs[player].category is best.category else hand_name
                beaten = (
                    f"{players_named([player])} has {words(highs[player])}, but "
                    f"{players_named(winners[:1])} has {words(best)}. {why_better(best, highs[player])}"
                )
                return Answer(label(claim), traps.get(player, beaten), mistake)
        others = [player for player in winners if player not in claim]
        return Answer(
            label(claim),
            f"{players_named(others)} can play {five_ranks(best)} too. "
            "Only five cards count and suits never break a tie, so the pot is split.",
            "misses-split",
        )

    if len(winners) > 1:
        deciding = f"{players_named(winners)} split the pot: each plays {five_ranks(best)}."
    else:
        deciding = f"{players_named(winners)} wins with {hand_name(best)}. {why_better(*deal.top_two)}"
    claims: list[tuple[int, ...]] = [(player,) for player in range(players)]
    if players == 3:
        claims.append(winners if len(winners) == 2 else pick(rng, combinations(range(players), 2)))
    claims.append(tuple(range(players)))
    return Question(
        text=f"{deal.variant.title}. Who wins at showdown?\n{rows_text(deal.rows)}",
        spot={**deal.spot, "asks": "winner"},
        options=grade_answers([answer(claim) for claim in claims]),
        assumptions=tuple(assumptions),
        reason=deciding,
        working=(*deal.working, *traps.values()),
        figure=rows_figure(deal.rows, deal.variant.title),
        answer_figure=showdown_figure(deal.variant, deal.showdown, deal.board),
    )
