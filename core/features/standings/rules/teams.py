"""Teams, and a score that is fair between big and small ones."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from core.features.standings.rules.seasons import places

MOST_TEAMS = 20
STARTING_ANSWERS = 10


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
