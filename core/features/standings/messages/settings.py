"""A server's seasons, teams and reward roles, for its admins."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.answers.messages import topic_list
from core.features.standings.messages.running_season import team_name
from core.features.standings.rules.rewards import Reward
from core.features.standings.rules.seasons import Season
from core.features.standings.rules.teams import Team
from core.messages.message import Message
from core.messages.report import Report, Section
from core.text import count, escape

_PROBLEMS_SHOWN = 2
"""With more, the fullest settings would not fit in a message."""


@dataclass(frozen=True)
class Settings:
    seasons: tuple[Season, ...]
    """The running one, then those that are planned."""
    teams: tuple[Team, ...]
    rewards: tuple[Reward, ...]
    has_daily: bool


def reward_purpose(reward: Reward) -> str:
    return "the reigning champion" if reward.streak is None else f"a streak of {count(reward.streak, 'day')}"


def settings_message(settings: Settings, news: str, problems: Sequence[str]) -> Message:
    if (more := len(problems) - _PROBLEMS_SHOWN) > 0:
        problems = [*problems[:_PROBLEMS_SHOWN], f"{count(more, 'more role is', 'more roles are')} on hold."]
    if not settings.has_daily:
        problems = ["Seasons score the daily challenge, and there is none yet: `/daily setup`.", *problems]
    current, *planned = settings.seasons
    seasons = (f"Now: {_season_line(current)}", *(f"Planned: {_season_line(season)}" for season in planned))
    teams = tuple(f"{team_name(team)}: <@&{team.role_id}>" for team in settings.teams)
    roles = tuple(f"<@&{reward.role_id}> for {reward_purpose(reward)}" for reward in settings.rewards)
    report = Report(
        "Season settings",
        (*([news] if news else []), *(f"⚠️ {problem}" for problem in problems)),
        sections=(
            Section("Seasons", seasons),
            Section("Teams", teams or ("None. `/season-admin team-add` names one.",)),
            Section("Reward roles", roles or ("None. `/season-admin role-add` sets one.",)),
        ),
        footer="Days outside your own seasons make up monthly ones.",
    )
    return Message(report, tone="warning" if problems else "neutral")


def _season_line(season: Season) -> str:
    if season.name is None:
        return f"the monthly season, {season.span}"
    topics = f" · {topic_list(season.topics)}" if season.topics else ""
    return f"**{escape(season.name)}**, {season.span}{topics}"
