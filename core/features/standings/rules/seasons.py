"""Seasons and who finished where, teams with a score that is fair to any size, and reward roles."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from core.errors import UserError
from core.features.daily.rules.calendar import DAY, Span
from core.text import escape

PODIUM_PLACES = 3
LONGEST_DAYS = 366
NAME_LENGTH = 40

MOST_TEAMS = 20
STARTING_ANSWERS = 10

MOST_REWARDS = 10
SHORTEST_STREAK = 2
LONGEST_STREAK = 3650


class SeasonState(StrEnum):
    OPEN = "open"
    """Running, or still to come."""
    CLOSED = "closed"
    """Its podium has yet to be posted, or corrected."""
    ANNOUNCED = "announced"


@dataclass(frozen=True)
class Season:
    guild_id: int
    span: Span
    name: str | None = None
    """None for a monthly season."""
    topics: tuple[str, ...] = ()
    """Empty if the season does not narrow the daily's."""
    state: SeasonState = SeasonState.OPEN
    players: int = 0
    voided_days: int = 0
    channel_id: int | None = None
    message_id: int | None = None

    @property
    def title(self) -> str:
        whole_month = self.span == Span.month_of(self.span.first)
        return self.name or (f"{self.span.first:%B %Y}" if whole_month else str(self.span))


@dataclass(frozen=True)
class Step:
    """One place on a podium, which equal points share."""

    place: int
    names: tuple[str, ...]
    """The first few of those who may be named."""
    size: int
    points: int | None
    """None if nobody here may be named."""


def monthly_span(day: date, taken: Iterable[Span]) -> Span:
    """The monthly season that holds the day: its month, less the days of the seasons in `taken`."""
    month = Span.month_of(day)
    first, last = month.first, month.last
    for span in taken:
        if span.last < day:
            first = max(first, span.last + DAY)
        else:
            last = min(last, span.first - DAY)
    return Span(first, last)


def check_plan(new: Season, others: Iterable[Season], today: date) -> None:
    """An admin's season may take days from an open monthly one, and from no other."""
    span = new.span
    if span.last < span.first:
        raise UserError(
            f"That season would end on {Span(span.last, span.last)}, before it starts. Choose a later `end`, "
            "and give its year if you mean next year."
        )
    if span.last < today:
        raise UserError("That season would already be over. Choose an `end` of `today` or later.")
    if span.days > LONGEST_DAYS:
        raise UserError(f"That is {span.days:,} days, and a season lasts {LONGEST_DAYS} at most.")
    for other in others:
        if other.name is None and other.state is SeasonState.OPEN:
            continue
        name = f"**{escape(other.title)}** ({other.span})"
        if other.title.casefold() == new.title.casefold():
            raise UserError(f"There is already a season {name}. Choose another name.")
        if other.span.overlaps(span):
            raise UserError(f"Those dates overlap {name}. Start on `{other.span.last + DAY}` or later.")


def places(scores: Sequence[float]) -> list[int]:
    """Each score's place. Equal scores share one: 1, 2, 2, 4."""
    rising = sorted(scores)
    return [1 + len(rising) - bisect_right(rising, score) for score in scores]


def places_after_recount(old_places: Iterable[int], points: Mapping[int, int]) -> dict[int, int]:
    """Each member's place by their new points, around the gaps that erased members left in the old places.

    What an erased member scored is gone, so they keep the place that they had.
    """
    old = sorted(old_places)
    erased_ahead = [place - among_us for place, among_us in zip(old, places([-p for p in old]), strict=True)]
    new = places(list(points.values()))
    return {member: place + erased_ahead[place - 1] for member, place in zip(points, new, strict=True)}


@dataclass(frozen=True)
class Team:
    role_id: int
    name: str


@dataclass(frozen=True)
class TeamTotal:
    team: Team
    players: int
    points: int
    answers: int


@dataclass(frozen=True)
class TeamStanding:
    place: int
    score: float
    total: TeamTotal


def team_of(teams: Sequence[Team], role_ids: Collection[int]) -> Team | None:
    """A member with the roles of two teams plays for the one that was named first."""
    return next((team for team in teams if team.role_id in role_ids), None)


def rank_teams(totals: Sequence[TeamTotal]) -> list[TeamStanding]:
    """The teams that have answered, best first.

        score = (points + STARTING_ANSWERS × average) / (answers + STARTING_ANSWERS)

    `average` is the points an answer over all teams. A mean gives size no advantage, and the starting answers
    keep a small team from winning on a lucky few. Scores that read the same share a place.
    """
    playing = [total for total in totals if total.answers]
    if not playing:
        return []
    average = sum(total.points for total in playing) / sum(total.answers for total in playing)
    scores = [
        round((total.points + STARTING_ANSWERS * average) / (total.answers + STARTING_ANSWERS), 1)
        for total in playing
    ]
    return sorted(map(TeamStanding, places(scores), scores, playing), key=lambda standing: standing.place)


@dataclass(frozen=True)
class Reward:
    role_id: int
    streak: int | None
    """The streak that earns it for good. None for the reigning champion's role."""
    problem: str | None = None
    """Why Discord refused the last change."""
