"""What is kept of a review, for a day, so that its buttons work: derived values, never the upload."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from io import BytesIO
from typing import Self

from core.errors import UserError
from core.features.betlog.rules.bets import MAX_NOTE, Bet, Label, Seen, Why, bet_id
from core.features.betlog.rules.records import Context
from core.histories.reading import format_of
from core.parsing.typed_hand.vocabulary import SEATS
from core.poker.cards import card_names
from core.review.river_bets import RiverBet
from core.review.summary import Graded, Summary
from core.review.table import Moment
from core.review.verdicts import Verdict
from core.text import number, one_line

KEPT_HOURS = 24
_SEAT_LINE = re.compile(r"(?im)^seat \d+:")
_POSITION = re.compile(rf"(?i)(?<![a-z])(?:{'|'.join(SEATS.values())})(?![a-z])")

KEPT_FOR = timedelta(hours=KEPT_HOURS)
MOST_KEPT = 10
"""For one member."""

# Cards that only the history's deal gives were never shown, so they were mucked.
_SEEN = {"called": Seen.CALLED, "shown": Seen.SHOWN, "mucked": Seen.MUCKED, "dealt": Seen.MUCKED}
_MAX_NAME = 50


@dataclass(frozen=True)
class KeptReview:
    id: int
    errors: int
    complete: bool
    """Whether the whole upload was read, so that no river bet can be missing."""


@dataclass(frozen=True)
class KeptSpot:
    title: str
    is_mistake: bool
    body: str
    """A scenario as JSON. It has no names and no result."""


@dataclass(frozen=True)
class Opponent:
    place: int
    name: str
    site: str
    bets: int

    @classmethod
    def of(cls, place: int, bets: Sequence[RiverBet]) -> Self:
        return cls(place, one_line(bets[0].bettor, _MAX_NAME) or "?", bets[0].site, len(bets))

    def context(self, complete: bool) -> Context:
        """The name is the same for every upload, so that their bets gather in one record."""
        texts = {
            "name": f"{self.name} rivers ({self.site})",
            "bettor": self.name,
            "format": f"{self.site} Hold'em, any stakes",
            "action": "every river bet and raise",
            "period": "the hands that you sent to /review",
        }
        return Context.declared(texts | dict.fromkeys(("positions", "stacks", "sizing"), "any"), complete)


def spots_to_keep(summary: Summary) -> list[KeptSpot]:
    """The mistakes, costliest first. A lone hand's spots are kept even if they were played well."""
    graded = summary.mistakes
    if summary.first and summary.hands == 1:
        hand = summary.first.hand
        graded = [Graded(Moment(hand, decision.step), verdict) for decision, verdict in summary.first.graded]
    return [
        KeptSpot(_title(moment, verdict), verdict.is_error, verdict.scenario.model_dump_json())
        for moment, verdict in graded
        if verdict.scenario
    ]


def _title(moment: Moment, verdict: Verdict) -> str:
    cards = " ".join(card_names(moment.hand.hero_cards))
    return f"{cards}, {moment.position}, {number(moment.depth, 1)}bb, {verdict.situation}"


def bets_as_json(bets: Sequence[RiverBet]) -> str:
    def note(bet: RiverBet) -> str:
        return one_line("; ".join(filter(None, (bet.context, bet.played_at.replace("T", " ")))), MAX_NOTE)

    return json.dumps([[bet.id, bet.seen, " ".join(bet.cards), note(bet)] for bet in bets])


def unlabelled_bets(body: str) -> list[Bet]:
    """The bets, all labelled unknown: neither the cards nor the winner says what a bet was for."""
    return [
        Bet(bet_id(name), Label.UNKNOWN, Why.UNLABELLED if seen else Why.UNSEEN, _SEEN.get(seen), cards, note)
        for name, seen, cards, note in json.loads(body)
    ]


def is_typed_hand(text: str) -> bool:
    """Whether a message is shorthand for `/spot`: it names a position, and is no part of a hand history."""
    if _SEAT_LINE.search(text) or not _POSITION.search(text):
        return False
    try:
        format_of(BytesIO(text.encode(errors="replace")))
    except UserError:
        return True
    return False
