"""One pair for hero, and for villain a betting range that is short enough to count by hand."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from core.drills.building_blocks import between, deal_cards, pick, retry, shuffled
from core.drills.drawing_hands import Cards, as_dealt, four_to_a_straight
from core.drills.scenario import Level
from core.poker.cards import CLASS_NAMES, COMBOS, Card, card_names, class_of, rank_of, suit_of
from core.poker.draws import read_draws
from core.poker.evaluator import HandClass, hand_class, hand_classes, rank_hand, rank_holdings
from core.poker.semibluff.model import load_model

Combo = tuple[Card, Card]

# The fewest and most hands named among the value bets. The bluffs have one fewer.
_NAMED_HANDS = {Level.BEGINNER: (2, 3), Level.INTERMEDIATE: (3, 4), Level.ADVANCED: (3, 5)}
_RANGES_A_BOARD = 12


@dataclass(frozen=True)
class Term:
    """A part of the range, such as `AK`, whose combos all make the same kind of hand."""

    notation: str
    combos: tuple[Combo, ...]
    """Those that the board allows."""
    left: int
    """How many of them hero's cards allow too."""
    rank: int
    made: HandClass


@dataclass(frozen=True)
class BettingRange:
    cards: Cards
    value: tuple[Term, ...]
    bluffs: tuple[Term, ...]

    @property
    def bluff_share(self) -> float:
        return left_in(self.bluffs) / left_in(self.value + self.bluffs)

    @property
    def unblocked_share(self) -> float:
        """The share of bluffs, counted as if hero held no cards."""
        return combos_in(self.bluffs) / combos_in(self.value + self.bluffs)


def left_in(terms: Iterable[Term]) -> int:
    return sum(term.left for term in terms)


def combos_in(terms: Iterable[Term]) -> int:
    return sum(len(term.combos) for term in terms)


def deal_ranges(rng: np.random.Generator, level: Level) -> Iterator[BettingRange]:
    """Several ranges for one deal of the cards, or none if the board has no value bets or no bluffs."""
    cards = retry(lambda: _deal_one_pair(rng, level))
    river = _River(cards)
    value, bluffs = river.candidates()
    for _ in range(_RANGES_A_BOARD if value and bluffs else 0):
        named = between(rng, *_NAMED_HANDS[level])
        terms = shuffled(rng, value)[:named] + shuffled(rng, bluffs)[: named - 1]
        terms.sort(key=lambda term: term.rank, reverse=True)
        if level is Level.ADVANCED and (suited := river.suited_term(rng, terms)):
            terms.append(suited)
        yield BettingRange(
            cards,
            value=tuple(term for term in terms if term.made is not HandClass.HIGH_CARD),
            bluffs=tuple(term for term in terms if term.made is HandClass.HIGH_CARD),
        )


def _deal_one_pair(rng: np.random.Generator, level: Level) -> Cards | None:
    """On an unpaired board. Only an advanced one may make a flush possible."""
    hand = pick(rng, pick(rng, _hands_by_notation().values()))
    board = deal_cards(rng, 5, hand)
    if len(set(map(rank_of, board))) < 5 or four_to_a_straight(board):
        return None
    if max(Counter(map(suit_of, board)).values()) > (3 if level is Level.ADVANCED else 2):
        return None
    return (
        Cards(hand, as_dealt(rng, board)) if hand_class(rank_hand(hand + board)) is HandClass.PAIR else None
    )


@cache
def _hands_by_notation() -> dict[str, tuple[Combo, ...]]:
    """The hands that players take to a flop: `AK` for all its suits, `K9s` if only the suited ones."""
    model, hands = load_model(), defaultdict(list)
    for low, high in COMBOS[model.in_range].tolist():
        name = CLASS_NAMES[class_of(low, high)]
        hands[name[:2] if name[:2] + "o" in model.hands else name].append((high, low))
    return {notation: tuple(combos) for notation, combos in hands.items()}


class _River:
    """What each playable combo makes on this board."""

    def __init__(self, cards: Cards) -> None:
        self._cards = cards
        playable = (combo for combos in _hands_by_notation().values() for combo in combos)
        live = [combo for combo in playable if set(cards.board).isdisjoint(combo)]
        ranks = rank_holdings(live, [cards.board])[:, 0]
        self._ranks = dict(zip(live, ranks.tolist(), strict=True))
        self._made = dict(zip(live, hand_classes(ranks).tolist(), strict=True))

    def candidates(self) -> tuple[list[Term], list[Term]]:
        """Value bets are top pair or better that beats hero. Bluffs are straight draws that missed."""
        hand, board = self._cards.hand, self._cards.board
        mine, top = rank_hand(hand + board), max(map(rank_of, board))
        value, bluffs = [], []
        for notation, combos in _hands_by_notation().items():
            offsuit = (combo for combo in combos if suit_of(combo[0]) != suit_of(combo[1]))
            if not (term := self._term(notation, combos) or self._term(notation + "o", offsuit)):
                continue
            if term.made is HandClass.HIGH_CARD:
                if read_draws(term.combos[0], board[:4]).straight_outs:
                    bluffs.append(term)
            elif term.rank > mine:
                [(paired, _)] = Counter(map(rank_of, term.combos[0] + board)).most_common(1)
                if term.made > HandClass.PAIR or paired >= top:
                    value.append(term)
        return value, bluffs

    def suited_term(self, rng: np.random.Generator, named: Iterable[Term]) -> Term | None:
        """A few flushes, or flush draws that missed, where the board offers a suit."""
        board = self._cards.board
        [(suit, on_board)] = Counter(map(suit_of, board)).most_common(1)
        if on_board == 2 and suit == suit_of(board[-1]):
            return None
        taken = {combo for term in named for combo in term.combos}
        wanted = HandClass.FLUSH if on_board == 3 else HandClass.HIGH_CARD
        fitting = [
            combo
            for combo, made in self._made.items()
            if made == wanted and suit_of(combo[0]) == suit_of(combo[1]) == suit and combo not in taken
        ]
        chosen = sorted(shuffled(rng, fitting)[: between(rng, 3, 6)], reverse=True)
        return self._term(", ".join("".join(card_names(combo)) for combo in chosen), chosen)

    def _term(self, notation: str, combos: Iterable[Combo]) -> Term | None:
        live = tuple(combo for combo in combos if combo in self._ranks)
        left = sum(set(self._cards.hand).isdisjoint(combo) for combo in live)
        made = {self._made[combo] for combo in live}
        if not left or len(made) > 1:
            return None
        return Term(notation, live, left, min(self._ranks[combo] for combo in live), HandClass(made.pop()))
