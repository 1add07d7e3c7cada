"""The phrases that the reasons and the working share."""

import numpy as np

from core.explain.postflop.facts import Blocking, Group, HandFacts
from core.poker.cards import rank_of, show_cards, suit_of
from core.poker.hand_kinds import DRAWS, HandKind, draw_kinds
from core.poker.hand_wording import RANK_WORDS, plural
from core.poker.hands import ACE
from core.poker.runouts import unseen_cards
from core.text import listed, percent

NOTABLE = 0.03
"""A smaller share of the opponent's range is not worth naming."""
TELLING_SHIFT = 0.015
"""Blockers that move a frequency by less are not worth naming."""


def holding(facts: HandFacts) -> str:
    """`second pair with a flush draw`, `a set`, `king-high`."""
    kind, draw = HandKind(facts.kinds[facts.combo]), HandKind(draw_kinds(facts.board)[facts.combo])
    if kind is HandKind.BOARD_ONLY:
        return "a hand that plays the board"
    if facts.is_the_nuts and kind in (HandKind.FLUSH, HandKind.STRAIGHT):
        return f"the nut {kind.label}"
    if kind in (HandKind.TRIPS, HandKind.QUADS):
        return "three of a kind" if kind is HandKind.TRIPS else "four of a kind"
    if kind is HandKind.AIR:
        first, second = sorted(map(rank_of, facts.hand), reverse=True)
        return "a counterfeited pair" if first == second else f"{RANK_WORDS[first]}-high"
    is_underpair = (
        kind in (HandKind.SECOND_PAIR, HandKind.WEAK_PAIR) and len(set(map(rank_of, facts.hand))) == 1
    )
    made = f"a pair of {plural(rank_of(facts.hand[0]))}" if is_underpair else kind.singular
    if draw not in DRAWS:
        return made
    is_nut_draw = draw is HandKind.FLUSH_DRAW and _has_nut_flush_draw(facts)
    drawing = "the nut flush draw" if is_nut_draw else draw.singular
    if kind is not draw:
        return f"{made} with {drawing}"
    return f"ace-high with {drawing}" if rank_of(max(facts.hand)) == ACE and not is_nut_draw else drawing


def _has_nut_flush_draw(facts: HandFacts) -> bool:
    suits = [suit_of(card) for card in (*facts.hand, *facts.board)]
    suit = max(map(suit_of, facts.hand), key=suits.count)
    return max(card for card in unseen_cards(facts.board) if suit_of(card) == suit) in facts.hand


def kinds_in(group: Group) -> str:
    """`top pair and flush draws`. Hands of our own kind are told from ours as better or worse."""
    facts = group.facts
    ours = facts.kinds[facts.combo]

    def named(kind: HandKind) -> str:
        alike = group.part(facts.kinds == kind)
        if kind is HandKind.AIR:
            return "higher cards" if alike.better.of(alike) > 0.99 else "air"
        if kind == ours and max(alike.better.of(alike), alike.worse.of(alike)) > 0.99:
            return f"{'better' if alike.better.share else 'worse'} {kind.plural}"
        return kind.plural

    return listed([named(kind) for kind in group.main_kinds()] or ["nothing"])


def mostly(group: Group) -> str:
    """`mostly top pair`, or `led by top pair` if the kinds named are under half of the group."""
    named = group.part(np.isin(group.facts.kinds, group.main_kinds()))
    return f"{'mostly' if named.of(group) >= 0.5 else 'led by'} {kinds_in(group)}"


def share(value: float) -> str:
    """A whole percentage that never rounds the possible to 0% or the uncertain to 100%."""
    if 1e-4 < value < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 < value < 1 - 1e-4 else percent(value, 0)


def has(facts: HandFacts, equity: float) -> str:
    return f"wins {share(equity)} of the time" if len(facts.board) == 5 else f"has {share(equity)} equity"


def blocker_note(blocking: Blocking, helps: bool, unwanted: str, wanted: str) -> str:
    """Said only if it is large, and points the same way as the action."""
    if (blocking.shift if helps else -blocking.shift) < TELLING_SHIFT:
        return ""
    example = f", such as {blocking.kind.plural}" if helps and blocking.kind < HandKind.ACE_HIGH else ""
    return f"Your {show_cards([blocking.card])} blocks {unwanted if helps else wanted}{example}."
