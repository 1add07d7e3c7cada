"""Players' names as they are typed: plain, after a rank such as `1.`, or as a Discord mention."""

import re
from collections.abc import Callable, Mapping
from typing import TypeVar
from urllib.parse import quote, unquote

from core.errors import UserError
from core.text import one_line

T = TypeVar("T")

_MENTION = re.compile(r"<@!?(?P<id>\d{1,20})(?:~(?P<name>[\w%.~-]{1,400}))?>")
_RANK = re.compile(r"^(?:#?\d{1,4}(?:\.\s+|\)\s*|\.(?=[^\W\d]))|#\d{1,4}\s+)(?=\S)")
# Without a colon, only a capitalised word is a name, so that a mistyped hand is refused and not dropped.
_BEFORE_CARDS = re.compile(
    rf"(?:\d\d?[.)] ?)?(?:(?P<mention>{_MENTION.pattern}):?|(?P<labelled>[^:,<+%]{{1,40}}): (?!0?\.\d)"
    r"|(?!Top |Not? |Any |All |[TJQKA][cdhsxtjqka] )(?P<word>[A-Z][a-z]{1,30}) )\s*(?P<cards>\S.*)",
    re.DOTALL,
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


def read_named(text: str, read: Callable[[str], T]) -> tuple[str, str, T]:
    """The name, if any, of `Ann: AsKd` or `Ann AsKd`; then its cards as typed, and as `read` reads them."""
    try:
        return "", text, read(text)
    except UserError:
        match = _BEFORE_CARDS.fullmatch(text)
        if match is None:
            raise
    name = player_name(match["mention"] or match["labelled"] or match["word"])
    return name, match["cards"], read(match["cards"])
