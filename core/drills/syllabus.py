"""The topics, in the order that we suggest learning them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Literal, Protocol, cast

import numpy as np

from core.drills.scenario import Level, Scenario
from core.errors import UserError
from core.text import bare, quote


class TopicModule(Protocol):
    """What each module in `core.drills.topics` offers."""

    CONCEPTS: Mapping[str, str]
    """Tag to a short title. Every concept can be dealt at every level."""
    MISTAKES: Mapping[str, str]
    """Tag to the leak in plain words, as a clause: `you call too wide on the bubble`."""

    def deal(self, rng: np.random.Generator, level: Level, concept: str | None = None) -> Scenario: ...


@dataclass(frozen=True)
class Topic:
    name: str
    prefix: str
    """The start of its scenarios' ids."""
    title: str
    solver: Literal["preflop", "postflop"] | None = None
    """The solver whose spots it deals. A preflop topic's `deal` also takes a `supply`, and a
    postflop one's the `spots` to deal from."""

    @property
    def module(self) -> TopicModule:
        return cast(TopicModule, import_module(f"core.drills.topics.{self.name.replace('-', '_')}"))


TOPICS = {
    topic.name: topic
    for topic in (
        Topic("hand-rankings", "HR", "Hand rankings"),
        Topic("rules", "RU", "Rules of play"),
        Topic("side-pots", "SP", "Side pots"),
        Topic("variants", "VA", "Variants"),
        Topic("outs", "OU", "Outs"),
        Topic("pot-odds", "PO", "Pot odds"),
        Topic("open", "OP", "Opening", solver="preflop"),
        Topic("facing-open", "FO", "Facing an open", solver="preflop"),
        Topic("facing-3-bet", "FT", "Facing a 3-bet", solver="preflop"),
        Topic("semi-bluff", "SB", "Semi-bluffs", solver="postflop"),
        Topic("river-call", "RC", "River calls", solver="postflop"),
        Topic("c-bet", "CB", "Continuation bets", solver="postflop"),
        Topic("facing-bet", "FB", "Facing a bet", solver="postflop"),
        Topic("barrel", "BA", "Turn barrels", solver="postflop"),
        Topic("river-bet", "RB", "River bets", solver="postflop"),
        Topic("bluff-bounds", "BB", "Bluff bounds"),
        Topic("m-ratio", "MR", "M-ratio", solver="preflop"),
        Topic("icm", "IC", "ICM"),
        Topic("push-fold", "PF", "Push or fold"),
        Topic("call-shove", "CS", "Calling a shove"),
        Topic("bubble", "BU", "The bubble"),
        Topic("steal", "ST", "Stealing blinds", solver="preflop"),
        Topic("bounty", "KO", "Bounties", solver="preflop"),
        Topic("tournament-stage", "TS", "Tournament stages", solver="preflop"),
    )
}


def find_topic(typed: str) -> Topic:
    """A topic by its name or title, however it is spaced or capitalised."""
    for topic in TOPICS.values():
        if bare(typed) in (bare(topic.name), bare(topic.title)):
            return topic
    raise UserError(f"There is no topic {quote(typed)}. The topics are: {', '.join(TOPICS)}.")


_ALL = "all"


def parse_topics(typed: str) -> tuple[str, ...]:
    """Topic names with commas between them. Empty for `all`."""
    if typed.strip().casefold() == _ALL:
        return ()
    parts = [part for part in re.split(r"[,;/+]", typed) if part.strip()] or [typed]
    return tuple(dict.fromkeys(find_topic(part).name for part in parts))
