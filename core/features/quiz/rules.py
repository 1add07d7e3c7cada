"""A live quiz: its limits, its phases and its standings."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from core.answers.rules import Posting
from core.drills.scenario import Grade, Scenario
from core.errors import UserError
from core.features.contests.rules import Programme
from core.runtime.actor import Actor

MIN_LENGTH, USUAL_LENGTH, MAX_LENGTH = 1, 5, 20
MIN_SECONDS, USUAL_SECONDS, MAX_SECONDS = 10, 60, 300
GATHERING = timedelta(seconds=10)
UNANSWERED_TO_END = 2
"""Questions in a row."""
HICCUP = timedelta(seconds=15)
"""If we come to close a question later than this, clicks may not have been reaching us."""
PATIENCE = timedelta(minutes=15)
"""After a longer gap the players have gone."""

_WORDS_A_SECOND = 5
_READING_SECONDS = (15, 45)


class Phase(StrEnum):
    """What is to be done when the quiz is next due."""

    ANNOUNCE = "announce"
    ASK = "ask"
    CLOSE = "close"
    REVEAL = "reveal"
    FINISH = "finish"
    OVER = "over"


class Ending(StrEnum):
    COMPLETE = "complete"
    STOPPED = "stopped"
    DESERTED = "deserted"
    INTERRUPTED = "interrupted"
    SHUT_OUT = "shut-out"


@dataclass(frozen=True)
class Quiz:
    id: int
    guild_id: int
    channel_id: int
    number: int
    host_id: int | None
    programme: Programme
    length: int
    seconds: int
    due_at: datetime | None
    phase: Phase = Phase.ANNOUNCE
    turn: int = 1
    ending: Ending | None = None

    @property
    def time_allowed(self) -> timedelta:
        return timedelta(seconds=self.seconds)

    def is_run_by(self, actor: Actor) -> bool:
        return actor.is_admin or actor.id == self.host_id

    def takes_answers(self, turn: int) -> bool:
        """Whether that question is open. A click can arrive before we have noted that it was posted."""
        return self.ending is None and turn == self.turn and self.phase in (Phase.ASK, Phase.CLOSE)

    def lost_time(self, now: datetime, awake_since: datetime) -> bool:
        """Whether we were away for some of the open question's time."""
        assert self.due_at is not None
        return self.due_at - self.time_allowed < awake_since or now - self.due_at > HICCUP


@dataclass(frozen=True)
class Question:
    quiz_id: int
    turn: int
    posting: Posting
    message_id: int | None = None
    scored: bool = False


@dataclass(frozen=True)
class TimedAnswer:
    member_id: int
    grade: Grade
    taken: timedelta


@dataclass(frozen=True)
class Place:
    rank: int
    member_id: int
    points: int
    time: timedelta


def check_limits(length: int, seconds: int) -> None:
    if not MIN_LENGTH <= length <= MAX_LENGTH:
        raise UserError(f"A quiz has {MIN_LENGTH} to {MAX_LENGTH} questions, like `length:{USUAL_LENGTH}`.")
    if not MIN_SECONDS <= seconds <= MAX_SECONDS:
        raise UserError(
            f"A question lasts {MIN_SECONDS} to {MAX_SECONDS} seconds, like `seconds:{USUAL_SECONDS}`."
        )


def reading_time(scenario: Scenario) -> timedelta:
    """Long enough for the reveal, and for those who open the working."""
    texts = (*(option.explanation for option in scenario.options), *scenario.working)
    least, most = _READING_SECONDS
    words = sum(len(text.split()) for text in texts)
    return timedelta(seconds=min(most, max(least, words // _WORDS_A_SECOND)))


def standings(answers: Iterable[TimedAnswer], questions: int, allowed: timedelta) -> list[Place]:
    """By points, then by time. A wrong or missing answer takes the whole time, so a fast miss is no help."""
    points: Counter[int] = Counter()
    time: dict[int, timedelta] = {}
    for answer in answers:
        points[answer.member_id] += answer.grade.points
        taken = min(max(answer.taken, timedelta()), allowed) if answer.grade.is_right else allowed
        time[answer.member_id] = time.get(answer.member_id, questions * allowed) - allowed + taken

    places: list[Place] = []
    for rank, member_id in enumerate(sorted(points, key=lambda m: (-points[m], time[m], m)), 1):
        score = points[member_id], time[member_id]
        is_level = places and (places[-1].points, places[-1].time) == score
        places.append(Place(places[-1].rank if is_level else rank, member_id, *score))
    return places
