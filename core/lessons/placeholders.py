"""The marks in a lesson's text.

`{spot.needs:%}` quotes a value of the example named `spot`. After the colon, `%` makes a percentage, `+`
shows the sign, and a digit sets the decimals (1 by default). `[AhKd]` shows cards with their suits.
"""

import re
from collections.abc import Iterator, Mapping
from string import Formatter
from typing import Any

from core.poker.cards import cards_named, show_cards
from core.text import number, percent, signed

_CARDS = re.compile(r"\[((?:[2-9TJQKA][cdhs])+)\]")
_FIELD = re.compile(r"(\w+)\.(\w+).*")
_STYLE = re.compile(r"([%+]?)(\d?)")
_WRITERS = {"": number, "%": percent, "+": signed}


class _Filler(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, str):
            return value
        style = format_spec.rstrip("0123456789")
        return _WRITERS[style](float(value), int(format_spec[len(style) :] or 1))


def quoted(text: str) -> Iterator[tuple[str, str]]:
    """The example and the attribute that each placeholder names."""
    for _, field, style, _ in Formatter().parse(text):
        if field is not None:
            named = _FIELD.fullmatch(field)
            if not named or not _STYLE.fullmatch(style or ""):
                raise ValueError(f"a placeholder is {{example.value}} with an optional style, not {field}")
            yield named[1], named[2]


def fill(text: str, examples: Mapping[str, object]) -> str:
    return _CARDS.sub(lambda match: show_cards(cards_named(match[1])), _Filler().vformat(text, (), examples))
