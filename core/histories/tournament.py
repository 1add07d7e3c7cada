"""What a tournament is played for, as far as its files tell. Amounts are money, in the buy-in's currency."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from core.histories.tokens import AMOUNT, read_amount
from core.histories.unreadable import UnreadableHand


class Knockout(StrEnum):
    PLAIN = "plain"
    """A knockout pays the whole bounty."""
    PROGRESSIVE = "progressive"
    """It pays half, and the rest goes on the winner's own head."""
    MYSTERY = "mystery"
    """It pays a prize drawn at random."""
    UNSTATED = "unstated"
    """There are bounties, and the file does not say of which kind."""


class BuyIn(NamedTuple):
    prize: float
    """The part that goes to the prize pool. It includes the bounty if the site does not list that apart."""
    bounty: float
    fee: float


@dataclass(frozen=True, slots=True)
class TournamentSummary:
    """From the file that a site writes beside a tournament's hands."""

    site: str
    tournament: str
    """The id that its hands have as `Heading.tournament`."""
    buy_in: BuyIn | None = None
    entrants: int | None = None
    prize_pool: float | None = None
    prizes: tuple[float, ...] = ()
    """From first place down. Empty unless the file gives every prize."""


_KINDS = (
    (Knockout.MYSTERY, re.compile(r"mystery|battle royale", re.IGNORECASE)),
    (Knockout.PROGRESSIVE, re.compile(r"progressive|\bPS?KO\b|bounty (?:hunter|builder)", re.IGNORECASE)),
    (Knockout.UNSTATED, re.compile(r"bounty|knock-?out|\bKO\b", re.IGNORECASE)),
)
_SATELLITE_TARGET = re.compile(r"\bsat(?:ellite)? to .*", re.IGNORECASE)
_BUY_IN = re.compile(rf"({AMOUNT}) ?\+ ?(?:({AMOUNT}) ?\+ ?)?({AMOUNT})")


@lru_cache(maxsize=256)
def knockout_named(name: str) -> Knockout | None:
    """What a tournament's name, or its file's, says of bounties."""
    words = _SATELLITE_TARGET.sub("", name.replace("_", " "))
    return next((kind for kind, pattern in _KINDS if pattern.search(words)), None)


def read_buy_in(text: str) -> BuyIn | None:
    """From the start of the text: the prize pool's part, any bounty, and the fee.

    >>> read_buy_in("$2.30+$2.30+$0.40 USD"), read_buy_in("9€ + 1€"), read_buy_in("Freeroll")
    (BuyIn(prize=2.3, bounty=2.3, fee=0.4), BuyIn(prize=9.0, bounty=0.0, fee=1.0), None)
    """
    found = _BUY_IN.match(text)
    try:
        return BuyIn(*(float(read_amount(part)) for part in found.groups("0"))) if found else None
    except UnreadableHand:
        # The hand can be reviewed without it.
        return None
