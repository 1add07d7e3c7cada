"""A duel: who may challenge whom, and who has won."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from core.answers.rules import Attempt, Posting
from core.errors import UserError
from core.features.contests.rules import Programme

SPOTS = 5
HOURS_OPEN = 48
MOST_OPEN = 3
"""Challenges that one member has sent, and that one member has been sent."""
MOST_A_DAY = 10
COOLING_OFF = timedelta(days=3)
"""After a challenge that was declined or ignored, before the same member may be asked again."""
LONG_OUTAGE = timedelta(hours=6)


class Outcome(StrEnum):
    CHALLENGER_WON = "challenger"
    OPPONENT_WON = "opponent"
    DRAWN = "drawn"
    DECLINED = "declined"
    IGNORED = "ignored"
    VOID = "void"

    @property
    def counts(self) -> bool:
        return self in (Outcome.CHALLENGER_WON, Outcome.OPPONENT_WON, Outcome.DRAWN)


@dataclass(frozen=True)
class Duel:
    id: int
    guild_id: int
    channel_id: int
    number: int
    challenger_id: int | None
    opponent_id: int | None
    """Either is None once that player has erased their data."""
    programme: Programme
    created_at: datetime
    expires_at: datetime
    due_at: datetime | None
    message_id: int | None = None
    outcome: Outcome | None = None
    closed_at: datetime | None = None

    @property
    def players(self) -> tuple[int, ...]:
        return tuple(player for player in (self.challenger_id, self.opponent_id) if player is not None)

    @property
    def winner_id(self) -> int | None:
        if self.outcome is Outcome.CHALLENGER_WON:
            return self.challenger_id
        return self.opponent_id if self.outcome is Outcome.OPPONENT_WON else None

    def rival_of(self, member_id: int) -> int | None:
        return self.opponent_id if member_id == self.challenger_id else self.challenger_id


@dataclass(frozen=True)
class Scorecard:
    duel: Duel
    spots: tuple[Posting, ...]
    attempts: Mapping[tuple[int | None, int], Attempt]
    """By member and posting."""

    def answers(self, member_id: int | None) -> list[Attempt | None]:
        return [self.attempts.get((member_id, spot.id)) for spot in self.spots]

    def points(self, member_id: int | None) -> int:
        return sum(answer.points for answer in self.answers(member_id) if answer)

    def next_spot(self, member_id: int | None) -> Posting | None:
        return next((spot for spot in self.spots if (member_id, spot.id) not in self.attempts), None)

    @property
    def is_accepted(self) -> bool:
        """The challenger agreed to play by challenging. The opponent agrees by answering."""
        return any(self.answers(self.duel.opponent_id))

    def verdict(self, now: datetime) -> Outcome | None:
        """None while there is play left. At expiry, a spot left unanswered scores nothing."""
        duel = self.duel
        unfinished = any(map(self.next_spot, duel.players))
        if unfinished and now < duel.expires_at:
            return None
        if len(duel.players) < 2 or (unfinished and now > duel.expires_at + LONG_OUTAGE):
            return Outcome.VOID
        if not self.is_accepted:
            return Outcome.IGNORED
        lead = self.points(duel.challenger_id) - self.points(duel.opponent_id)
        return Outcome.DRAWN if lead == 0 else Outcome.CHALLENGER_WON if lead > 0 else Outcome.OPPONENT_WON


@dataclass(frozen=True)
class HeadToHead:
    wins: Mapping[int | None, int]
    draws: int


def check_challenge(challenger_id: int, opponent_id: int, recent: Sequence[Duel], now: datetime) -> None:
    """`recent` holds the two members' duels in the server that are open, or closed within `COOLING_OFF`."""
    sent = [duel for duel in recent if duel.challenger_id == challenger_id]
    if any(d.opponent_id == opponent_id and d.outcome in (Outcome.DECLINED, Outcome.IGNORED) for d in sent):
        raise UserError(
            f"They passed on your last challenge, so the next must wait {COOLING_OFF.days} days from then. "
            "They can still challenge you."
        )
    if sum(duel.outcome is None for duel in sent) >= MOST_OPEN:
        raise UserError(f"You have {MOST_OPEN} challenges open, which is the limit. Wait for one to end.")
    if sum(now - duel.created_at < timedelta(days=1) for duel in sent) >= MOST_A_DAY:
        raise UserError(f"You have sent {MOST_A_DAY} challenges in a day, which is the limit. Try tomorrow.")
    if sum(duel.outcome is None and duel.opponent_id == opponent_id for duel in recent) >= MOST_OPEN:
        raise UserError(f"They already have {MOST_OPEN} challenges to play. Try later, or try someone else.")
