"""Hands in words: their names, and why one beats another."""

from collections.abc import Sequence

from core.poker.draws import Draws
from core.poker.evaluator import HandClass
from core.poker.hands import ACE, Hand, Low

RANK_WORDS = (
    *("two", "three", "four", "five", "six", "seven", "eight"),
    *("nine", "ten", "jack", "queen", "king", "ace"),
)
_WITH_ARTICLE = (HandClass.STRAIGHT, HandClass.FLUSH, HandClass.FULL_HOUSE, HandClass.STRAIGHT_FLUSH)
CLASS_WORDS = {kind: f"a {kind.label}" if kind in _WITH_ARTICLE else kind.label for kind in HandClass}
CLASS_WORDS[HandClass.PAIR] = "one pair"
_PLACES = ("first", "second", "third", "fourth", "fifth")
_HIGHEST = ("highest", "second-highest", "third-highest", "fourth-highest", "lowest")
_GROUPS = {
    HandClass.PAIR: ("higher pair wins",),
    HandClass.TWO_PAIR: ("higher top pair wins", "top pairs tie, so the second pair decides"),
    HandClass.THREE_OF_A_KIND: ("higher three win",),
    HandClass.FULL_HOUSE: ("three of a kind counts first", "three of a kind ties, so the pair decides"),
    HandClass.FOUR_OF_A_KIND: ("higher four win",),
}


def plural(rank: int) -> str:
    return "sixes" if RANK_WORDS[rank] == "six" else RANK_WORDS[rank] + "s"


def hand_name(hand: Hand) -> str:
    """`two pair, kings and fives`: it reads on from "has", and leaves the kickers out."""
    top, second = hand.ranks[:2]
    kind = CLASS_WORDS[hand.category]
    match hand.category:
        case HandClass.HIGH_CARD:
            return f"{RANK_WORDS[top]} high"
        case HandClass.PAIR:
            return f"a pair of {plural(top)}"
        case HandClass.TWO_PAIR:
            return f"{kind}, {plural(top)} and {plural(second)}"
        case HandClass.THREE_OF_A_KIND:
            return f"three {plural(top)}"
        case HandClass.FOUR_OF_A_KIND:
            return f"four {plural(top)}"
        case HandClass.FULL_HOUSE:
            return f"{kind}, {plural(top)} full of {plural(second)}"
        case HandClass.STRAIGHT_FLUSH if top == ACE:
            return "a royal flush"
    article = "an" if RANK_WORDS[top][0] in "ae" else "a"
    return f"{article} {RANK_WORDS[top]}-high {kind.removeprefix('a ')}"


def hand_label(hand: Hand) -> str:
    """`Pair of kings`: the name standing alone."""
    return hand_name(hand).removeprefix("a ").removeprefix("an ").capitalize()


def low_name(low: Low) -> str:
    """`8-6-4-2-A`."""
    return pips_named(low.pips)


def pips_named(pips: Sequence[int]) -> str:
    return "-".join("A" if pip == 1 else str(pip) for pip in pips)


def first_difference(first: Sequence[int], second: Sequence[int]) -> int:
    return next(place for place, (one, other) in enumerate(zip(first, second, strict=True)) if one != other)


def why_better(winner: Hand, loser: Hand) -> str:
    """One sentence, down to the card that decides."""
    kind = CLASS_WORDS[winner.category]
    if winner.category is not loser.category:
        return f"{kind.capitalize()} beats {CLASS_WORDS[loser.category]}."
    place = first_difference(winner.ranks, loser.ranks)
    high, low = winner.ranks[place], loser.ranks[place]
    cards = f"{RANK_WORDS[high]} beats {RANK_WORDS[low]}"
    if place >= len(winner.made):
        kicker = place - len(winner.made)
        which = f"{_PLACES[kicker]} kicker" if kicker else "kicker"
        return f"Both have {hand_name(winner)}, so the {which} decides: {cards}."
    if winner.category in _GROUPS:
        return f"Both have {kind}; the {_GROUPS[winner.category][place]}: {plural(high)} beat {plural(low)}."
    if winner.category is HandClass.HIGH_CARD:
        return f"Neither has a pair, so the highest card decides: {cards}."
    if place:
        return f"Both have {hand_name(winner)}, so its {_HIGHEST[place]} card decides: {cards}."
    wheel = " (in A-2-3-4-5 the ace is low)" if loser.ranks[-1] == ACE else ""
    return f"Both have {kind}, so its top card decides: {cards}{wheel}."


def why_lower(winner: Low, loser: Low) -> str:
    place = first_difference(winner.pips, loser.pips)
    return (
        f"Lows are compared from the top card down, and {low_name(winner)} beats {low_name(loser)} on the "
        f"{_HIGHEST[place]} card: {pips_named([winner.pips[place]])} is under {loser.pips[place]}."
    )


def draw_name(draws: Draws) -> str:
    """`a flush draw and a gutshot`: it reads on from "you have"."""
    parts = ["a flush draw"] if draws.flush_outs else []
    if len(draws.straight_ranks) == 1:
        parts.append("a gutshot straight draw")
    elif draws.straight_ranks:
        parts.append(
            "a double gutshot straight draw" if draws.double_gutshot else "an open-ended straight draw"
        )
    return " and ".join(parts) or "no draw"
