"""Words that quizzes and duels share."""

from collections.abc import Mapping

from core.answers.messages import topic_list
from core.features.contests.rules import Programme
from core.features.standings.messages.boards import NAME_LIMIT
from core.text import escape

Names = Mapping[int | None, str]
"""It lacks those who may not be named."""

UNNAMED = "Anonymous"


def name_of(names: Names, member_id: int | None) -> str:
    return escape(names.get(member_id, UNNAMED), NAME_LIMIT)


def programme_line(programme: Programme) -> str:
    topics = topic_list(programme.topics) or "All topics"
    return f"{topics} · {programme.level or 'getting harder as it goes'}"
