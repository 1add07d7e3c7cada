"""Amounts, cards and times as sites write them. Stricter and far quicker than reading what people type."""

import re
from decimal import Decimal
from functools import lru_cache

from core.histories.unreadable import UnreadableHand
from core.poker.cards import Card, cards_named
from core.text import quote

MAX_AMOUNT = 10**13

_CURRENCY = "$€£¥₹₽₩₮"
_GAPS = " '’"
AMOUNT = rf"(?:[A-Z]{{0,2}}[{_CURRENCY}] ?)?\d+(?:[.,]\d+|[{_GAPS}]\d{{3}}){{0,6}}(?: ?[{_CURRENCY}])?"
"""A pattern without groups, for use inside others."""

_NUMBER = re.compile(
    rf"(?P<whole>\d{{1,13}}|[1-9]\d{{0,2}}(?P<gap>[.,{_GAPS}])\d{{3}}(?:(?P=gap)\d{{3}}){{0,3}})"
    r"(?:(?!(?P=gap))[.,](?P<cents>\d\d?))?"
)
_SUIT_LETTERS = str.maketrans("♣♦♥♠", "cdhs", " ,.[]\ufe0e\ufe0f")
_CARDS = re.compile(r"(?:[2-9TJQKA?][cdhs?]){0,7}")
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_MONTH = "|".join(_MONTHS)
_CLOCK = r"(?P<hour>\d\d?):(?P<minute>\d\d?)(?::(?P<second>\d\d?))?"
_TIMES = (
    re.compile(rf"(?P<year>\d{{4}})[/-](?P<month>\d\d?)[/-](?P<day>\d\d?)[ T-]+{_CLOCK}"),
    re.compile(rf"(?P<day>\d\d)[ -](?P<month>\d\d|{_MONTH})[ -](?P<year>\d{{4}}) {_CLOCK}"),
    re.compile(rf"(?P<month>{_MONTH})[a-z]* (?P<day>\d\d?),? {_CLOCK} [A-Z]* (?P<year>\d{{4}})"),
)


@lru_cache(maxsize=4096)
def read_amount(text: str) -> Decimal:
    """No site writes three decimals, so `1.500` and `1,500` are both fifteen hundred."""
    found = _NUMBER.fullmatch(re.sub(rf"[A-Z]*[{_CURRENCY}]", "", text).strip())
    if found is None:
        raise UnreadableHand(f"{quote(text)} is not an amount.")
    return Decimal(re.sub(r"\D", "", found["whole"]) + "." + (found["cents"] or "0"))


@lru_cache(maxsize=4096)
def read_cards(text: str) -> tuple[Card, ...]:
    """The cards that are known; PHH writes `??` for one that is not."""
    letters = text.translate(_SUIT_LETTERS).replace("10", "T")
    names = [letters[place : place + 2].capitalize() for place in range(0, len(letters), 2)]
    if not _CARDS.fullmatch("".join(names)) or (names and "?" in letters and "??" not in letters):
        raise UnreadableHand(f"The cards {quote(text)} cannot be read.")
    return cards_named(name for name in names if "?" not in name)


def read_time(text: str) -> str:
    """The first date and time in the text, in a form that sorts. Empty if there is none.

    >>> read_time("Sat Mar 8 9:17:05 EST 2025")
    '2025-03-08T09:17:05'
    """
    for pattern in _TIMES:
        if found := pattern.search(text):
            parts = found.groupdict("0")
            if parts["month"] in _MONTHS:
                parts["month"] = str(_MONTHS.index(parts["month"]) + 1)
            return "{year}-{month:0>2}-{day:0>2}T{hour:0>2}:{minute:0>2}:{second:0>2}".format_map(parts)
    return ""
