"""Spots that admins queue for the daily, and the multiple-choice questions that they write."""

from dataclasses import dataclass

import numpy as np

from core.answers.rules import fingerprint
from core.drills.building_blocks import shuffled
from core.drills.grading import Answer, grade_answers
from core.drills.scenario import Level, Scenario
from core.errors import UserError
from core.text import escape, one_line, quote

OWN_TOPIC = "own-question"
"""Not in the syllabus, which keeps it out of ratings, repeats and leaks."""
OWN_PREFIX = "CQ"
MAX_QUEUED = 25
# Escaping can double a text, and the result must still fit a scenario.
MAX_QUESTION = 500
MAX_EXPLANATION = 800
MAX_ANSWER = 80
MAX_WRONG_ANSWERS = 4


@dataclass(frozen=True)
class QueuedSpot:
    id: int
    scenario: Scenario
    author: str
    """As members may see it."""


@dataclass(frozen=True)
class Draft:
    """What an admin typed in the form."""

    question: str
    right: str
    wrong: str
    """One answer a line."""
    explanation: str = ""


def asks_the_same(first: Scenario, second: Scenario) -> bool:
    labels = [{option.label for option in scenario.options} for scenario in (first, second)]
    return fingerprint(first) == fingerprint(second) and labels[0] == labels[1]


def own_question(draft: Draft, rng: np.random.Generator) -> Scenario:
    """The answers are shuffled. It has no id yet."""
    question, (right, *wrong) = _markdown(draft.question, "question", MAX_QUESTION), _labels(draft)
    if not question:
        raise UserError("The question is empty. Write one, like `Who acts first on the flop?`")
    answers = [Answer(right, "The author's answer.")]
    answers += [Answer(label, "Not the author's answer.", "other-answer") for label in wrong]
    return Scenario(
        topic=OWN_TOPIC,
        level=Level.INTERMEDIATE,
        concept=OWN_TOPIC,
        question="\n".join(question),
        spot={},
        options=grade_answers(shuffled(rng, answers)),
        working=_markdown(draft.explanation, "explanation", MAX_EXPLANATION),
    )


def _lines(text: str) -> list[str]:
    """Without blank lines or invisible characters. Nothing is cut."""
    return [tidy for line in text.splitlines() if (tidy := one_line(line, len(line) + 1).strip())]


def _markdown(text: str, what: str, limit: int) -> tuple[str, ...]:
    if len(text) > limit:
        raise UserError(f"The {what} has {len(text):,} characters, and the limit is {limit}. Shorten it.")
    return tuple(escape(line, limit) for line in _lines(text))


def _labels(draft: Draft) -> list[str]:
    """The right one first."""
    right, wrong = " ".join(_lines(draft.right)), _lines(draft.wrong)
    if not right:
        raise UserError("The right answer is empty. Write one, like `The small blind`.")
    if not 1 <= len(wrong) <= MAX_WRONG_ANSWERS:
        raise UserError(f"Give 1 to {MAX_WRONG_ANSWERS} wrong answers, one a line. You gave {len(wrong)}.")
    seen = set()
    for label in (right, *wrong):
        if len(label) > MAX_ANSWER:
            raise UserError(f"{quote(label)} is too long for a button. Keep it to {MAX_ANSWER} characters.")
        if label.casefold() in seen:
            raise UserError(f"{quote(label)} is there twice. Make every answer different.")
        seen.add(label.casefold())
    return [right, *wrong]
