"""What a postflop topic decides for itself: the decisions that it asks about, its concepts and its leaks."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from core.drills.postflop.setting import Setting, Style
from core.drills.scenario import Scenario
from core.explain.postflop.facts import HandFacts
from core.poker.cards import COMBOS
from core.poker.evaluator import rank_holdings
from core.poker.hand_kinds import HandKind, hand_kinds
from core.poker.hand_state import Move
from core.poker.postflop.solution import Decision
from core.poker.street import Street

USED = 0.03
"""A second size gets a button only if this much of the range takes it."""


class Strength(Enum):
    """A hand as a beginner first sorts it."""

    MONSTER = auto()
    """Two pair or better."""
    STRONG = auto()
    """Top pair or an overpair."""
    MEDIUM = auto()
    """Any other pair."""
    DRAW = auto()
    """Eight outs or more, and no pair."""
    WEAK = auto()

    @classmethod
    def of(cls, kind: HandKind) -> "Strength":
        limits = (HandKind.TWO_PAIR, HandKind.TOP_PAIR, HandKind.WEAK_PAIR, HandKind.OPEN_ENDER)
        return next((each for each, limit in zip(cls, limits, strict=False) if kind <= limit), cls.WEAK)


@dataclass(frozen=True)
class Moment:
    """A decision in a solved street, before hero's hand is chosen."""

    setting: Setting
    decision: Decision

    @property
    def street(self) -> Street:
        return self.decision.state.street

    @property
    def bets_made(self) -> int:
        return sum(bool(step.to) for step in self.decision.line)

    @property
    def pot(self) -> float:
        """Before the bet being faced."""
        return self.setting.story.state.pot

    @property
    def bet(self) -> float:
        return self.decision.state.to_call

    @property
    def style(self) -> Style | None:
        return self.setting.opponent.style if self.setting.opponent else None

    @cached_property
    def kinds(self) -> NDArray[np.intp]:
        return hand_kinds(self.decision.state.board)

    @cached_property
    def ranks(self) -> NDArray[np.int16]:
        """[combo]: on the board as it stands. Higher is better."""
        return rank_holdings(COMBOS, [self.decision.state.board])[:, 0]

    def strength(self, combo: int) -> Strength:
        return Strength.of(HandKind(self.kinds[combo]))

    def led(self, street: Street) -> bool:
        """Whether hero made that street's last bet or raise."""
        return self.setting.story.aggressor(street) == self.decision.player


class PostflopTopic(ABC):
    name: ClassVar[str]
    rule_of_thumb: ClassVar[str]
    """The advice that `rule` follows, as a clause."""
    habits: ClassVar[Mapping[Style, str]] = {}
    """The locks whose exploits the topic teaches."""
    hands_a_pick: ClassVar[int] = 2
    """How many alike hands to keep at a decision: more, where few decisions make a fair question."""

    @abstractmethod
    def asks(self, moment: Moment) -> bool: ...

    @abstractmethod
    def concept(self, moment: Moment, combo: int) -> str | None:
        """None for a hand that the topic does not ask about."""

    @abstractmethod
    def rule(self, moment: Moment, combo: int) -> Move | None:
        """The rule of thumb's move, where it has one."""

    @abstractmethod
    def mistake(self, moment: Moment, facts: HandFacts, wrong: Move, right: Move) -> str:
        """The two moves are the same if only the size is wrong."""

    def offered(self, moment: Moment) -> tuple[int, ...]:
        """The actions that get a button: the sizes that are used, or if none is, the smallest."""
        passive = 2 if moment.bet else 1
        sizes = range(passive, len(moment.decision.steps))
        used = [action for action in sizes if moment.decision.frequencies[action] >= USED]
        return (*range(passive), *(used or sizes[:1]))

    def advice(self, moment: Moment, combo: int) -> str:
        """The part of the rule of thumb to quote for this hand."""
        return self.rule_of_thumb

    def finished(self, scenario: Scenario, moment: Moment, facts: HandFacts) -> Scenario:
        """The scenario with anything that is particular to the topic."""
        return scenario
