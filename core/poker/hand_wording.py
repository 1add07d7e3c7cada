"""Hands in words: their names, and why one beats another."""

from collections.abc import Sequence

from core.poker.hands import ACE, Category, Hand, Low

RANK_WORDS = (
    *("two", "three", "four", "five", "six", "seven", "eight"),
    *("nine", "ten", "jack", "queen", "king", "ace"),
)
CATEGORY_WORDS = {
    Category.HIGH_CARD: "high card",
    Category.PAIR: "one pair",
    Category.TWO_PAIR: "two pair",
    Category.THREE_OF_A_KIND: "three of a kind",
    Category.STRAIGHT: "a straight",
    Category.FLUSH: "a flush",
    Category.FULL_HOUSE: "a full house",
    Category.FOUR_OF_A_KIND: "four of a kind",
    Category.STRAIGHT_FLUSH: "a straight flush",
}
_PLACES = ("first", "second", "third", "fourth", "fifth")
_HIGHEST = ("highest", "second-highest", "third-highest", "fourth-highest", "lowest")
_GROUPS = {
    Category.PAIR: ("higher pair wins",),
    Category.TWO_PAIR: ("higher top pair wins", "top pairs tie, so the second pair decides"),
    Category.THREE_OF_A_KIND: ("higher three win",),
    Category.FULL_HOUSE: ("three of a kind counts first", "three of a kind ties, so the pair decides"),
    Category.FOUR_OF_A_KIND: ("higher four win",),
}


def plural(rank: int) -> str:
    return "sixes" if RANK_WORDS[rank] == "six" else RANK_WORDS[rank] + "s"


def hand_name(hand: Hand) -> str:
    """`two pair, kings and fives`: it reads on from "has", and leaves the kickers out."""
    top, second = hand.ranks[:2]
    kind = CATEGORY_WORDS[hand.category]
    match hand.category:
        case Category.HIGH_CARD:
            return f"{RANK_WORDS[top]} high"
        case Category.PAIR:
            return f"a pair of {plural(top)}"
        case Category.TWO_PAIR:
            return f"{kind}, {plural(top)} and {plural(second)}"
        case Category.THREE_OF_A_KIND:
            return f"three {plural(top)}"
        case Category.FOUR_OF_A_KIND:
            return f"four {plural(top)}"
        case Category.FULL_HOUSE:
            return f"{kind}, {plural(top)} full of {plural(second)}"
        case Category.STRAIGHT_FLUSH if top == ACE:
            return "a royal flush"
    article = "an" if RANK_WORDS[top][0] in "ae" else "a"
    return f"{article} {RANK_WORDS[top]}-high {kind.removeprefix('a ')}"


def hand_label(hand: Hand) -> str:
    """`Pair of kings`: the name standing alone."""
    return hand_name(hand).removeprefix("a ").removeprefix("an ").capitalize()


def low_name(low: Low) -> str:
    """`8-6-4-2-A`."""
    return "-".join(map(_pip_name, low.pips))


def first_difference(first: Sequence[int], second: Sequence[int]) -> int:
    return next(place for place, (one, other) in enumerate(zip(first, second, strict=True)) if one != other)


def why_better(winner: Hand, loser: Hand) -> str:
    """One sentence, down to the card that decides."""
    kind = CATEGORY_WORDS[winner.category]
    if winner.category is not loser.category:
        return f"{kind.capitalize()} beats {CATEGORY_WORDS[loser.category]}."
    place = first_difference(winner.ranks, loser.ranks)
    high, low = winner.ranks[place], loser.ranks[place]
    cards = f"{RANK_WORDS[high]} beats {RANK_WORDS[low]}"
    if place >= len(winner.made):
        kicker = place - len(winner.made)
        which = f"{_PLACES[kicker]} kicker" if kicker else "kicker"
        return f"Both have {hand_name(winner)}, so the {which} decides: {cards}."
    if winner.category in _GROUPS:
        return f"Both have {kind}; the {_GROUPS[winner.category][place]}: {plural(high)} beat {plural(low)}."
    if winner.category is Category.HIGH_CARD:
        return f"Neither has a pair, so the highest card decides: {cards}."
    if place:
        return f"Both have {hand_name(winner)}, so its {_HIGHEST[place]} card decides: {cards}."
    wheel = " (in A-2-3-4-5 the ace is low)" if loser.ranks[-1] == ACE else ""
    return f"Both have {kind}, so its top card decides: {cards}{wheel}."


def why_lower(winner: Low, loser: Low) -> str:
    place = first_difference(winner.pips, loser.pips)
    return (
        f"Lows are compared from the top card down, and {low_name(winner)} beats {low_name(loser)} on the "
        f"{_HIGHEST[place]} card: {_pip_name(winner.pips[place])} is under {loser.pips[place]}."
    )


def _pip_name(pip: int) -> str:
    return "A" if pip == 1 else str(pip)
