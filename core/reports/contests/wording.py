"""Words that quizzes and duels share."""

from collections.abc import Mapping

from core.drills.syllabus import TOPICS
from core.study.contests.programme import Programme
from core.text import escape

Names = Mapping[int | None, str]
"""It lacks those who may not be named."""

UNNAMED = "Anonymous"
FIRST_ANSWER_STANDS = "You had already answered, and your first answer stands."


def name_of(names: Names, member_id: int | None) -> str:
    return escape(names.get(member_id, UNNAMED), 24)


def programme_line(programme: Programme) -> str:
    topics = ", ".join(TOPICS[name].title for name in programme.topics) or "All topics"
    return f"{topics} · {programme.level or 'getting harder as it goes'}"
