"""Players' names as they are typed: plain, after a rank such as `1.`, or as a Discord mention."""

import re
from collections.abc import Mapping
from urllib.parse import quote, unquote

from core.text import one_line

_MENTION = re.compile(r"<@!?(?P<id>\d{1,20})(?:~(?P<name>[\w%.~-]{1,400}))?>")
_RANK = re.compile(r"^(?:#?\d{1,4}(?:\.\s+|\)\s*|\.(?=[^\W\d]))|#\d{1,4}\s+)(?=\S)")
_BEFORE_CARDS = re.compile(
    rf"(?:\d\d?[.)] ?)?(?:(?P<mention>{_MENTION.pattern}):?|(?P<labelled>[^:,<]{{1,40}}): "
    r"|(?![tjqka](?:[cdhsx]|[tjqka][so]?\b))(?P<word>[^\W\d_]{2,32}) )\s*(?P<cards>\S.*)",
    re.IGNORECASE | re.DOTALL,
)


def mentioned(text: str) -> list[int]:
    """The ids of the members whose mentions carry no name yet."""
    return [int(match["id"]) for match in _MENTION.finditer(text) if not match["name"]]


def with_names(text: str, names: Mapping[int, str]) -> str:
    """Puts each name inside its mention, encoded so that its digits and commas cannot split a list."""

    def named(match: re.Match[str]) -> str:
        name = names.get(int(match["id"]))
        return f"<@{match['id']}~{quote(name, safe='')}>" if name else match[0]

    return _MENTION.sub(named, text)


def mentions_apart(text: str) -> str:
    """With a space between a mention and an amount that touches it."""
    return re.sub(rf"{_MENTION.pattern}(?=[\d$€£])", r"\g<0> ", text)


def player_name(typed: str) -> str:
    """The name to show. A mention that Discord could not name keeps the end of its id.

    >>> player_name("1. Ann"), player_name(with_names("<@42>", {42: "Bo, 2"})), player_name("<@80351110224>")
    ('Ann', 'Bo, 2', 'Member 0224')
    """
    name = _RANK.sub("", typed.strip())
    return one_line(_MENTION.sub(lambda m: unquote(m["name"] or f"Member {m['id'][-4:]}"), name), 100)


def name_and_cards(text: str) -> tuple[str, str]:
    """Splits `Ann: AsKd`, `Ann AsKd` or a mention and its cards. The name is empty if there is none."""
    match = _BEFORE_CARDS.fullmatch(text)
    if match is None:
        return "", text
    return player_name(match["mention"] or match["labelled"] or match["word"]), match["cards"]
