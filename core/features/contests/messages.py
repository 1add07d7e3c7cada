"""Words that quizzes and duels share."""

from collections.abc import Mapping

from core.answers.messages import NAME_LENGTH, topic_list
from core.features.contests.rules import Programme
from core.text import escape

Names = Mapping[int | None, str]
"""Members' names by id, without those who have hidden or left."""

UNNAMED = "Anonymous"


def name_of(names: Names, member_id: int | None) -> str:
    return escape(names.get(member_id, UNNAMED), NAME_LENGTH)


def programme_line(programme: Programme) -> str:
    topics = topic_list(programme.topics) or "All topics"
    return f"{topics} · {programme.level or 'getting harder as it goes'}"
