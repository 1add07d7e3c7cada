"""The semi-bluff opponent again, slowly: lists of weighted hands, loops over cards, and treys at showdown."""

from collections import Counter
from functools import cache
from itertools import combinations

from treys import Card, Evaluator

RANKS = "23456789TJQKA"
DECK = [rank + suit for rank in RANKS for suit in "cdhs"]
RUNS = [set(("A" + RANKS)[low : low + 5]) for low in range(10)]
KINDS = ("strong", "good", "medium", "draw", "air")
LOWEST_SUITED = dict(zip("AKQJT98765", "2788876554", strict=True))
LOWEST_OFFSUIT = dict(zip("AKQJ", "8TTT", strict=True))
OPPONENTS = {
    "tight": ((80, 70, 25, 55, 20), (0, 25, 75, 35, 100), 0.85),
    "standard": ((80, 75, 30, 65, 30), (0, 10, 55, 20, 100), 0.70),
    "station": ((70, 60, 30, 35, 15), (0, 0, 15, 0, 80), 0.25),
}
SHOVES = dict(zip(KINDS, (1, 0.4, 0, 0.4, 0), strict=True))
EVALUATOR = Evaluator()


def in_range(low, high):
    lowest = (LOWEST_SUITED if low[1] == high[1] else LOWEST_OFFSUIT).get(high[0])
    return low[0] == high[0] or (lowest is not None and RANKS.index(low[0]) >= RANKS.index(lowest))


def best_run(ranks):
    return max((height for height, run in enumerate(RUNS) if run <= ranks), default=-1)


def kind(hand, board):
    return _kind(hand, frozenset(board))


@cache
def _kind(hand, board):
    mine, shared = [card[0] for card in hand], [card[0] for card in board]
    both, theirs = set(mine + shared), set(shared)
    suited = max(sum(card[1] == own[1] for card in (*hand, *board)) for own in hand)
    if suited >= 5 or best_run(both) > best_run(theirs):
        return "strong"
    scary = max(Counter(card[1] for card in board).values()) >= 3 or any(len(r & theirs) >= 4 for r in RUNS)
    if all(rank in shared for rank in mine) or any(shared.count(rank) >= 2 for rank in mine):
        most, next_most = sorted(Counter(mine + shared).values(), reverse=True)[:2]
        return "strong" if not scary or most == 4 or (most == 3 and next_most >= 2) else "good"
    top = max(shared, key=RANKS.index)
    if top in mine or (mine[0] == mine[1] and RANKS.index(mine[0]) > RANKS.index(top)):
        return "medium" if scary else "good"
    if len(board) < 5:
        completing = [r for r in RANKS if best_run(both | {r}) >= 0 > best_run(theirs | {r})]
        if suited == 4 or len(completing) >= 2:
            return "draw"
    return "medium" if mine[0] == mine[1] or set(mine) & theirs else "air"


@cache
def strength(cards):
    return -EVALUATOR.evaluate([Card.new(card) for card in cards], [])


class PlainModel:
    """A range is {hand: probability}, and a value is already multiplied by its range's probability."""

    def __init__(self, hand, in_position, opponent):
        self.hand, self.in_position = tuple(hand), in_position
        bets, folds, self.k = OPPONENTS[opponent]
        self.bets = {name: rate / 100 for name, rate in zip(KINDS, bets, strict=True)}
        self.checks = {name: 1 - rate for name, rate in self.bets.items()}
        self.folds = {name: rate / 100 for name, rate in zip(KINDS, folds, strict=True)}
        self.calls = {name: 1 - rate for name, rate in self.folds.items()}

    def call_and_raise(self, board, pot, bet, stack, holds=in_range):
        board = tuple(board)
        live = [card for card in DECK if card not in self.hand + board]
        hands = {hand: 1 for hand in combinations(live, 2) if holds(*hand)}
        for street in range(3, len(board) + 1):
            hands = self.part(hands, board[:street], self.bets)
        total = sum(hands.values())
        hands = {hand: weight / total for hand, weight in hands.items()}
        call = self.deal(hands, board, pot + 2 * bet, stack - bet) - bet

        size = min(2.5 * bet, stack)
        owed, stays = self.k * size / (size + pot + bet), {"strong": 1}
        for name in ("air", "medium", "draw", "good"):
            held = sum(weight for hand, weight in hands.items() if kind(hand, board) == name)
            given = min(held, owed)
            stays[name], owed = 1 - given / held if held else 0, owed - given
        staying = self.part(hands, board, stays)
        scale = min(1, max(2 / 3, (pot + 2 * size) / (stack - size))) if stack > size else 0
        shoving = self.part(staying, board, {name: rate * scale for name, rate in SHOVES.items()})
        calling = {hand: weight - shoving[hand] for hand, weight in staying.items()}
        shoves = sum(shoving.values())
        return call, (
            (1 - sum(staying.values())) * (pot + bet)
            + max(self.deal(shoving, board, pot + 2 * stack, 0) - shoves * stack, -shoves * size)
            + self.deal(calling, board, pot + 2 * size, stack - size)
            - sum(calling.values()) * size
        )

    def part(self, hands, board, rates):
        return {hand: weight * rates[kind(hand, board)] for hand, weight in hands.items()}

    def deal(self, hands, board, pot, stack):
        if len(board) == 5:
            mine = strength(frozenset(self.hand + board))
            theirs = ((strength(frozenset(hand + board)), weight) for hand, weight in hands.items())
            return pot * sum(weight * ((mine > rank) + (mine == rank) / 2) for rank, weight in theirs)
        cards = [card for card in DECK if card not in self.hand + board]
        return sum(
            self.play({h: w for h, w in hands.items() if card not in h}, (*board, card), pot, stack)
            for card in cards
        ) / (len(cards) - 2)

    def play(self, hands, board, pot, stack):
        if stack <= 0:
            return self.deal(hands, board, pot, 0)
        bet = min(2 * pot / 3, stack)

        def called(by):
            return self.deal(by, board, pot + 2 * bet, stack - bet) - bet * sum(by.values())

        def hero_bets(into):
            folding = self.part(into, board, self.folds)
            return pot * sum(folding.values()) + called(self.part(into, board, self.calls))

        strong = kind(self.hand, board) == "strong"
        if strong and not self.in_position:
            return hero_bets(hands)
        betting, checking = self.part(hands, board, self.bets), self.part(hands, board, self.checks)
        priced_in = self.deal(betting, board, pot + 2 * bet, 0) >= bet * sum(betting.values())
        after_check = hero_bets(checking) if strong else self.deal(checking, board, pot, stack)
        return (called(betting) if priced_in else 0) + after_check
