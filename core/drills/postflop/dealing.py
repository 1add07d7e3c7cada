"""Dealing a postflop topic from solved spots."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from importlib import import_module

import numpy as np

from core.drills.building_blocks import pick
from core.drills.postflop.asking import ask
from core.drills.postflop.solved_spot import Pick, SolvedSpot
from core.drills.postflop.topic import PostflopTopic
from core.drills.scenario import Level, Scenario
from core.poker.hand_state import Move
from core.poker.postflop.spot import SUIT_SWAPS

POSTFLOP_TOPICS = ("c-bet", "facing-bet", "semi-bluff", "barrel", "river-bet", "river-call")

_LOCKED_ODDS = 0.25
_PLENTY = 60
"""Hands."""


class NoQuestion(LookupError):
    """None of the spots has a question for that topic and level."""


def rules_of(topic: str) -> PostflopTopic:
    rules: PostflopTopic = import_module(f"core.drills.topics.{topic.replace('-', '_')}").RULES
    return rules


def dealer(topic: PostflopTopic) -> Callable[..., Scenario]:
    """A topic's `deal`. The right answer is drawn first, so that no button wins by being right more often."""

    def deal(
        rng: np.random.Generator, level: Level, concept: str | None = None, *, spots: Sequence[SolvedSpot]
    ) -> Scenario:
        found = [(spot, each) for spot in spots for each in spot.picks if each[:2] == (topic.name, level)]
        if not found:
            raise NoQuestion(f"no {level} {topic.name} question in {len(spots)} spots")
        found = [(spot, each) for spot, each in found if each.concept == concept] or found
        hands = Counter(each.right for _, each in found for _ in each.combos)
        right = pick(rng, hands, (_answer_odds(answer, hands) for answer in hands))
        found = [(spot, each) for spot, each in found if each.right == right]
        spot, chosen = pick(rng, found, _odds(found))
        return ask(topic, spot, chosen, pick(rng, chosen.combos), int(rng.integers(len(SUIT_SWAPS))))

    return deal


def _answer_odds(right: tuple[Move, ...], hands: Counter[tuple[Move, ...]]) -> float:
    """A mixed answer rewards two buttons. With three moves, one that has few hands can come up less."""
    if len({move for answer in hands for move in answer}) < 3:
        return 1 if len(right) == 1 else 0.1
    return 0.3 if len(right) > 1 else min(max(hands[right] / _PLENTY, 0.4), 1)


def _odds(found: Sequence[tuple[SolvedSpot, Pick]]) -> Iterator[float]:
    """A street or an opponent that has more hands comes up more, but only by the square root."""
    kinds = [(spot.street, spot.setting.opponent and spot.setting.opponent.style) for spot, _ in found]
    hands = Counter(kind for kind, (_, each) in zip(kinds, found, strict=True) for _ in each.combos)
    for (street, style), (_, each) in zip(kinds, found, strict=True):
        yield len(each.combos) / hands[street, style] ** 0.5 * (_LOCKED_ODDS if style else 1)
