"""A question with its priced options: what the daily, drills, quizzes, duels and reviews all ask."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, Self

from pydantic import Field, JsonValue, SerializerFunctionWrapHandler, model_serializer, model_validator

from core.figures import Figure, Frozen, RangeFigure

EvUnit = Literal["chips", "bb", "prize"]
TableAction = Literal["fold", "check", "call", "bet", "raise", "all_in"]


class Level(StrEnum):
    BEGINNER = "beginner"
    INTERMEDIATE = "intermediate"
    ADVANCED = "advanced"


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @property
    def points(self) -> int:
        return _POINTS[self]

    @property
    def is_right(self) -> bool:
        """Within 5% of the pot of the best option, which is not an error."""
        return self in (Grade.BEST, Grade.GOOD)


_POINTS = {Grade.BEST: 100, Grade.GOOD: 90, Grade.INACCURACY: 50, Grade.MISTAKE: 10, Grade.BLUNDER: 0}


SOLVER_FIELDS = ("action", "to", "frequency")
"""The fields of an option that only a solved spot has."""


class Option(Frozen):
    label: str = Field(min_length=1, max_length=80)
    """Plain text, for a button."""
    ev: float | None
    loss: float | None
    """The best option's value minus this one's, as a share of the pot."""
    grade: Grade
    explanation: str = Field(max_length=700)
    mistake: str | None = None
    """For a wrong option, the mistake that it stands for: a key of its topic's `MISTAKES`."""
    frequency: float | None = Field(default=None, ge=0, le=1)
    """How often the equilibrium takes this option, if the spot was solved."""
    action: TableAction | None = None
    to: float | None = Field(default=None, ge=0)
    """The player's whole bet on this street after the action."""

    @model_serializer(mode="wrap")
    def _without_empty_solver_fields(self, dump: SerializerFunctionWrapHandler) -> dict[str, object]:
        """An option that has none is stored in the form that every release reads."""
        fields: dict[str, object] = dump(self)
        return {key: value for key, value in fields.items() if value is not None or key not in SOLVER_FIELDS}


class StatedRange(Frozen):
    """A range that the answer depends on. It never shows the strategy of the player who is asked."""

    figure: RangeFigure
    text: str
    """The same in a sentence, for wherever there is no picture."""


class Scenario(Frozen):
    """The question, assumptions, explanations and working are Markdown (see `core.text`)."""

    id: str = ""
    """Set by `core.drills.from_seed`, not by the topic."""
    topic: str
    level: Level
    concept: str
    """The idea under test: a key of its topic's `CONCEPTS`."""
    question: str = Field(min_length=1, max_length=1000)
    assumptions: tuple[str, ...] = ()
    ranges: tuple[StatedRange, ...] = ()
    stands_alone: bool = False
    """The question and its picture say what decides the grade, so the assumptions can wait behind Details."""
    ev_unit: EvUnit = "chips"
    big_blind: float | None = Field(default=None, gt=0)
    """For EVs in chips: a loss is then given in big blinds too."""
    currency: str = ""
    """For EVs in prize money, or in the chips of a cash game: the sign that goes before an amount."""
    spot: dict[str, JsonValue]
    """The facts, named as the calculators' options are."""
    options: tuple[Option, ...] = Field(min_length=2, max_length=5)
    reason: str = ""
    """The one reason that decides it, where the best option's explanation is not that."""
    working: tuple[str, ...] = ()
    """How the answer is reached; one press away from it."""
    figure: Figure | None = None
    answer_figure: Figure | None = None
    """Shown only with the answer."""

    @model_validator(mode="after")
    def _can_be_shown_and_graded(self) -> Self:
        if len({option.label for option in self.options}) < len(self.options):
            raise ValueError("two options share a label")
        if not any(option.grade is Grade.BEST for option in self.options):
            raise ValueError("no option is best")
        if len("\n".join(self.assumptions)) > 1000 or len("\n".join(self.working)) > 1800:
            raise ValueError("the assumptions or the working would not fit a message")
        return self

    def __hash__(self) -> int:
        """`spot` cannot be hashed, and a scenario must be, to be a cache's key."""
        return hash((self.id, self.question))

    @property
    def given(self) -> tuple[str, ...]:
        """The assumptions and the ranges, all as text."""
        return (*self.assumptions, *(stated.text for stated in self.ranges))

    @property
    def is_toss_up(self) -> bool:
        """No option is an error. Such a spot can be played and explained, but is not dealt as a drill."""
        return all(option.grade.is_right for option in self.options)

    @property
    def is_priced(self) -> bool:
        return all(option.ev is not None for option in self.options)

    @property
    def best(self) -> Option:
        """Of several within the solver's margin, the one that it plays most."""
        best = (option for option in self.options if option.grade is Grade.BEST)
        return max(best, key=lambda option: option.frequency or 0)


@dataclass(frozen=True)
class Question:
    """A scenario before it is filed under a topic, a level and a concept."""

    text: str
    spot: dict[str, JsonValue]
    options: tuple[Option, ...]
    assumptions: tuple[str, ...] = ()
    working: tuple[str, ...] = ()
    figure: Figure | None = None
    answer_figure: Figure | None = None
    ranges: tuple[StatedRange, ...] = ()
    big_blind: float | None = None
    reason: str = ""
    ev_unit: EvUnit = "chips"

    def filed(self, topic: str, level: Level, concept: str) -> Scenario:
        parts = dict(vars(self))
        return Scenario(topic=topic, level=level, concept=concept, question=parts.pop("text"), **parts)
