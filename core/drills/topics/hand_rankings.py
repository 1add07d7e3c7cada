"""Who wins a Hold'em showdown. Advanced spots have three players, and turn on a later card."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from core.drills.building_blocks import pick, retry
from core.drills.scenario import Level, Scenario
from core.drills.showdowns import (
    SPLIT_MISTAKES,
    Deal,
    Deck,
    deal_showdown,
    deck_rich_in,
    some_ranks,
    stacked_deck,
    who_wins,
)
from core.poker.cards import RANKS, rank_of, show_cards
from core.poker.evaluator import HandClass
from core.poker.hand_wording import first_difference, hand_name, plural
from core.poker.hands import ACE, best_hand, read_hand
from core.poker.showdown import HOLDEM
from core.poker.showdown_wording import players_named

CONCEPTS = {
    "classes": "What beats what",
    "same-class": "Two hands of the same class",
    "kickers": "Kickers",
    "straights": "The ace in a straight",
    "counterfeits": "Counterfeited pairs",
    "playing-the-board": "Playing the board",
}
MISTAKES = {
    "misranks-classes": "you mix up which class of hand beats which",
    "misranks-same-class": "you compare the wrong cards when two hands are of the same class",
    "misreads-kickers": "you misjudge which kickers play",
    "misreads-straights": "you misread straights with an ace in them",
    "misses-counterfeit": "you count a pair that the board has counterfeited",
    "misreads-board": "you misjudge whether a hand improves on the board",
    **SPLIT_MISTAKES,
}

_BEST_FIVE = (
    "Each player makes the best five-card hand from their own two cards and the five shared ones (the board)."
)
_LADDER = (
    "Best to worst: royal flush, straight flush, four of a kind, full house, flush, straight, "
    "three of a kind, two pair, one pair, high card."
)
_KICKER = "A kicker is a side card among the best five. It breaks a tie; a sixth card never does."
_WRAPS = ("JQKA2", "QKA23", "KA234")

Traps = dict[int, str]


def _find(rng: np.random.Generator, level: Level, deck: Deck, fits: Callable[[Deal], bool]) -> Deal:
    players = 3 if level is Level.ADVANCED else 2
    return retry(lambda: dealt if fits(dealt := deal_showdown(rng, HOLDEM, players, deck)) else None)


def _classes(rng: np.random.Generator, level: Level) -> tuple[Deal, Traps]:
    lowest = {Level.BEGINNER: HandClass.PAIR, Level.INTERMEDIATE: HandClass.THREE_OF_A_KIND}
    wanted = pick(rng, list(HandClass)[lowest.get(level, HandClass.STRAIGHT) :])
    gap = 3 if wanted is HandClass.STRAIGHT_FLUSH or level is Level.BEGINNER else 1
    if wanted is HandClass.FULL_HOUSE:
        deck = stacked_deck(rng, some_ranks(rng, 7), one_suit=6)
    elif wanted is HandClass.FLUSH:
        deck = stacked_deck(rng, range(first := pick(rng, range(6)), first + 8), one_suit=3)
    else:
        deck = deck_rich_in(rng, wanted)

    def fits(deal: Deal) -> bool:
        best, second = deal.top_two
        return best.category is wanted and 0 < wanted - second.category <= gap

    return _find(rng, level, deck, fits), {}


def _same_class(rng: np.random.Generator, level: Level) -> tuple[Deal, Traps]:
    wanted = pick(rng, (HandClass.TWO_PAIR, HandClass.STRAIGHT, HandClass.FLUSH, HandClass.FULL_HOUSE))
    on_first_rank = level is Level.BEGINNER or wanted is HandClass.STRAIGHT

    def fits(deal: Deal) -> bool:
        best, second = deal.top_two
        if not (best.category is second.category is wanted) or best.made == second.made:
            return False
        return (first_difference(best.made, second.made) == 0) == on_first_rank

    return _find(rng, level, deck_rich_in(rng, wanted), fits), {}


def _kickers(rng: np.random.Generator, level: Level) -> tuple[Deal, Traps]:
    split = level is not Level.BEGINNER and rng.random() < 0.35
    deciding = {Level.BEGINNER: (0,), Level.INTERMEDIATE: (0, 1), Level.ADVANCED: (1, 2, 3)}[level]

    def fits(deal: Deal) -> bool:
        best, second = deal.top_two
        if not best.kickers or (best.category, best.made) != (second.category, second.made):
            return False
        if best == second:
            held = {tuple(map(rank_of, deal.hands[player])) for player in deal.winners}
            return split and len(held) > 1 and best != read_hand(deal.board)
        return not split and first_difference(best.kickers, second.kickers) in deciding

    return _find(rng, level, stacked_deck(rng, some_ranks(rng, 9)), fits), {}


def _ace_traps(deal: Deal) -> Traps:
    traps = {}
    for player, hand in enumerate(deal.highs):
        held = {RANKS[rank_of(card)] for card in deal.hands[player] + deal.board}
        wraps = [wrap for wrap in _WRAPS if held >= set(wrap)]
        name = players_named([player])
        if hand.category is HandClass.STRAIGHT and hand.ranks[-1] == ACE:
            traps[player] = f"{name} has A-2-3-4-5, the lowest straight."
        elif wraps and hand.category < HandClass.STRAIGHT:
            traps[player] = (
                f"A straight cannot wrap around the ace, so {name}'s {'-'.join(wraps[0])} is not one: "
                f"the hand is {hand_name(hand)}."
            )
    return traps


def _straights(rng: np.random.Generator, level: Level) -> tuple[Deal, Traps]:
    ace_wins = rng.random() < 0.35
    wheel = ace_wins or level is Level.BEGINNER or rng.random() < 0.5
    ranks = [RANKS.index(rank) for rank in ("A23456" + pick(rng, "789TJ") if wheel else "A234JQK")]

    def fits(deal: Deal) -> bool:
        trapped = [
            player
            for player in _ace_traps(deal)
            if (deal.highs[player].category is HandClass.STRAIGHT) == wheel
        ]
        return (
            len(trapped) == 1
            and (trapped[0] in deal.winners) == ace_wins
            and deal.top_two[0].category <= HandClass.STRAIGHT
        )

    deal = _find(rng, level, stacked_deck(rng, ranks), fits)
    return deal, _ace_traps(deal)


def _counterfeit_traps(deal: Deal) -> Traps:
    """Whoever led on the turn with a pair that the river pushed out of the best five."""
    *turn, river = deal.board
    if rank_of(river) not in map(rank_of, turn):
        return {}
    before = [best_hand(cards, turn) for cards in deal.hands]
    leader = before.index(max(before))
    was, now = before[leader], deal.highs[leader]
    lost = (set(was.made) - set(now.made)) & set(map(rank_of, deal.hands[leader]))
    if not lost or before.count(was) > 1 or not (was.category is now.category is HandClass.TWO_PAIR):
        return {}
    return {
        leader: (
            f"{players_named([leader])}'s {plural(lost.pop())} were counterfeited: "
            f"the {show_cards([river])} put a higher pair on the board, and only two pairs can play."
        )
    }


def _counterfeits(rng: np.random.Generator, level: Level) -> tuple[Deal, Traps]:
    def fits(deal: Deal) -> bool:
        traps = _counterfeit_traps(deal)
        if not traps or deal.top_two[0].category is not HandClass.TWO_PAIR:
            return False
        return level is not Level.BEGINNER or not traps.keys() & set(deal.winners)

    deal = _find(rng, level, stacked_deck(rng, some_ranks(rng, 7)), fits)
    return deal, _counterfeit_traps(deal)


def _playing_the_board(rng: np.random.Generator, level: Level) -> tuple[Deal, Traps]:
    categories = [HandClass.STRAIGHT, HandClass.FLUSH]
    if level is not Level.BEGINNER:
        categories += [HandClass.TWO_PAIR, HandClass.FULL_HOUSE, HandClass.FOUR_OF_A_KIND]
    wanted = pick(rng, categories)
    split = rng.random() < 0.5
    board_deck = deck_rich_in(rng, wanted)

    def attempt() -> Deal | None:
        board = deal_showdown(rng, HOLDEM, 0, board_deck).board
        if (shared := read_hand(board)).category is not wanted:
            return None
        deck = (board_deck + stacked_deck(rng)) * [card not in board for card in range(52)]
        dealt = deal_showdown(rng, HOLDEM, 3 if level is Level.ADVANCED else 2, deck / deck.sum())
        deal = replace(dealt, board=board)
        best = deal.top_two[0]
        return (
            deal if shared in deal.highs and best.category is wanted and (best == shared) == split else None
        )

    deal = retry(attempt, tries=100_000)
    return deal, {
        player: (
            f"{players_named([player])} plays the board: "
            f"{show_cards(cards)} cannot improve on its five cards."
        )
        for player, cards in enumerate(deal.hands)
        if deal.highs[player] == read_hand(deal.board)
    }


_IDEAS = {
    "classes": (_classes, "misranks-classes", (_LADDER,)),
    "same-class": (_same_class, "misranks-same-class", ()),
    "kickers": (_kickers, "misreads-kickers", (_KICKER,)),
    "straights": (_straights, "misreads-straights", ()),
    "counterfeits": (_counterfeits, "misses-counterfeit", ()),
    "playing-the-board": (_playing_the_board, "misreads-board", ()),
}


def deal(rng: np.random.Generator, level: Level, concept: str | None = None) -> Scenario:
    concept = concept or pick(rng, CONCEPTS, (3 if level is Level.BEGINNER else 1, 1, 1, 1, 1, 1))
    find, mistake, reminders = _IDEAS[concept]
    dealt, traps = find(rng, level)
    question = who_wins(rng, dealt, mistake, [_BEST_FIVE] if level is Level.BEGINNER else [], traps)
    return replace(question, working=question.working + reminders).filed("hand-rankings", level, concept)
