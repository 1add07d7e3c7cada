"""A list of topics, as it is typed for a daily, a season or a quiz."""

import re

from core.drills.syllabus import find_topic

_ALL = "all"


def parse_topics(typed: str) -> tuple[str, ...]:
    """Topic names with commas between them. Empty for `all`."""
    if typed.strip().casefold() == _ALL:
        return ()
    parts = [part for part in re.split(r"[,;/+]", typed) if part.strip()] or [typed]
    return tuple(dict.fromkeys(find_topic(part).name for part in parts))
