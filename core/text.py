"""Numbers and members' words as they appear in messages.

Our messages use a small part of Discord's Markdown: **bold**, `code`, and backslash escapes.
"""

import re
from collections.abc import Sequence

_MARKUP = re.compile(r"([\\*_~`|>#\[\]<])")
_LIST_MARKER = re.compile(r"^(\d*)([-+]|(?<=\d)\.)(?= )")
_PLAIN = re.compile(r"\\([^\w\s]|_)|`([^`]*)`|\*\*")
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]")
# Discord makes an invite of `discord.gg/abc` with no `https://`, and phones link other bare addresses.
_ADDRESS_DOT = re.compile(r"(?<=discord)\.|(?<=www)\.|(?<=\w)\.(?=[a-z]{2,}/)", re.IGNORECASE)
_NO_WIDTH = "\u200b"


def one_line(text: str, limit: int) -> str:
    """Text without line breaks or control characters, cut to `limit` with an ellipsis."""
    flat = _INVISIBLE.sub("", " ".join(text.split()))
    return flat if len(flat) <= limit else flat[: limit - 1] + "…"


def bare(text: str) -> str:
    """For matching a name however it is capitalised, spaced or hyphenated."""
    return "".join(filter(str.isalnum, text.casefold()))


def escape(text: str, limit: int = 200) -> str:
    """A member's words on one line, so that they can neither format, link nor mention."""
    escaped = _LIST_MARKER.sub(r"\1\\\2", _MARKUP.sub(r"\\\1", one_line(text, limit)))
    escaped = _ADDRESS_DOT.sub(_NO_WIDTH + ".", escaped)
    return escaped.replace("@", "@" + _NO_WIDTH).replace("://", ":" + _NO_WIDTH + "//")


def quote(token: str) -> str:
    """What a member typed, shortened and set as code, for an error message."""
    return "`" + (one_line(token, 40).replace("`", "'") or " ") + "`"


def plain(markdown: str) -> str:
    """A message without its markup, for a terminal or a picture."""
    return _PLAIN.sub(lambda match: match[1] or match[2] or "", markdown).replace(_NO_WIDTH, "")


def number(value: float, decimals: int = 2) -> str:
    """1,500 or 12.5: thousands separated, trailing zeros dropped."""
    text = f"{round(value, decimals) + 0.0:,.{decimals}f}"
    return (text.rstrip("0").rstrip(".") if decimals else text).replace("-", "−")


def signed(value: float, decimals: int = 2) -> str:
    """+12.5, −3 or 0."""
    return ("+" if round(value, decimals) > 0 else "") + number(value, decimals)


def percent(share: float, decimals: int = 1) -> str:
    """A fraction as a percentage: 0.292 is 29.2%."""
    return number(100 * share, decimals) + "%"


def count(amount: int, noun: str, plural: str | None = None) -> str:
    """1 day, 2 days."""
    return f"{amount:,} {noun if amount == 1 else plural or noun + 's'}"


def ordinal(place: int) -> str:
    """1st, 2nd, 11th."""
    suffix = "th" if 11 <= place % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place:,}{suffix}"


def listed(items: Sequence[str]) -> str:
    """`a, b and c`."""
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))
