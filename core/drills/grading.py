"""The one grader: an option's loss against the best, as a share of the pot."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.drills.scenario import Grade, Level, Option

GOOD_LOSS = 0.05
CLEAR_LOSS = 0.15
_LOSS_LIMITS = ((GOOD_LOSS, Grade.GOOD), (CLEAR_LOSS, Grade.INACCURACY), (0.40, Grade.MISTAKE))
ROUNDING_ERROR = 1e-9
TOSS_UP = "toss-up"
"""The concept of a decision in a whole hand at which no option is an error. Its answer is not rated."""


@dataclass(frozen=True)
class Action:
    """An option with a price."""

    label: str
    ev: float
    explanation: str
    mistake: str
    """What choosing it stands for, should it be an error."""


@dataclass(frozen=True)
class Answer:
    """An option with no price. It is wrong if it names a mistake."""

    label: str
    explanation: str
    mistake: str | None = None


def grade_loss(loss: float, error: float = ROUNDING_ERROR) -> Grade:
    """`error` is the engine's own, as a share of the pot."""
    if loss <= error:
        return Grade.BEST
    return next((grade for limit, grade in _LOSS_LIMITS if loss <= limit), Grade.BLUNDER)


def grade_actions(actions: Sequence[Action], pot: float, error: float = ROUNDING_ERROR) -> tuple[Option, ...]:
    """`pot` is the pot before the bet being faced, in the unit of the EVs."""
    best = max(action.ev for action in actions)

    def graded(action: Action) -> Option:
        loss = (best - action.ev) / pot
        grade = grade_loss(loss, error)
        option = Option(**vars(action), loss=loss, grade=grade)
        return option.model_copy(update={"mistake": None}) if grade.is_right else option

    return tuple(map(graded, actions))


def grade_answers(answers: Sequence[Answer]) -> tuple[Option, ...]:
    return tuple(
        Option(**vars(answer), ev=None, loss=None, grade=Grade.MISTAKE if answer.mistake else Grade.BEST)
        for answer in answers
    )


def suits_level(evs: Sequence[float], pot: float, level: Level) -> bool:
    """No level has toss-ups, and a beginner's second option is clearly worse."""
    best, second, *_ = ranked = sorted(evs, reverse=True)
    if level is Level.BEGINNER:
        return best - second > CLEAR_LOSS * pot
    return best - ranked[-1] > GOOD_LOSS * pot
