"""The running season's standings and teams, and what admins see of seasons, teams and reward roles."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.answers.messages import NAME_LENGTH_IN_LISTS, place_mark, topic_list
from core.features.standings.messages.boards import Viewer, board_footer, paging_rows, standing_lines
from core.features.standings.rules.boards import Board, Page, page_count
from core.features.standings.rules.seasons import STARTING_ANSWERS, Reward, Season, Team, TeamStanding
from core.messages.message import Button, Message, action
from core.messages.report import Report, Section
from core.text import count, escape, listed

STANDINGS = Button("Standings", action("season"))
TEAMS = Button("Teams", action("season-teams"))
HALL_OF_FAME = Button("Hall of fame", action("season-hall"))

_TOPICS_NAMED = 8
_PROBLEMS_SHOWN = 2
"""With more, the fullest settings would not fit in a message."""


def team_name(team: Team) -> str:
    """Whole, because two teams' names may differ only at the end."""
    return escape(team.name)


def team_line(standing: TeamStanding) -> str:
    total = standing.total
    return (
        f"{place_mark(standing.place)} {team_name(total.team)} · **{standing.score:.1f}** "
        f"({count(total.players, 'player')})"
    )


def standings_message(season: Season, day_number: int, board: Board, page: Page, viewer: Viewer) -> Message:
    lines = [f"Day {day_number} of {season.span.days} · {season.span}"]
    lines += [f"Topics: {topic_list(season.topics)}"] if season.topics else []
    lines += ["", *standing_lines(board, page, viewer)]
    report = Report(f"Standings · {season.title}", tuple(lines), footer=board_footer(board, page))
    paging = paging_rows(page.number, page_count(page.size), "season-page")
    return Message(report, rows=(*paging, (TEAMS, HALL_OF_FAME)))


def teams_message(
    season: Season, playing: Sequence[Team], ranked: Sequence[TeamStanding], own: Team | None
) -> Message:
    title, rows = f"Teams · {season.title}", ((STANDINGS, HALL_OF_FAME),)
    if not playing:
        line = "This server has no teams. An admin can make a role into one with `/season-admin team-add`."
        return Message(Report(title, (line,)), rows=rows)
    scoring = {standing.total.team for standing in ranked}
    lines = (
        *map(team_line, ranked),
        *(f"{team_name(team)} · no answers yet" for team in playing if team not in scoring),
        "",
        f"You play for **{team_name(own)}**."
        if own
        else "You are not in a team. Ask an admin for a team's role.",
    )
    footer = (
        "Points an answer, so size is no advantage. "
        f"Each team starts with {STARTING_ANSWERS} average answers, so luck counts less. "
        "A daily counts when it closes."
    )
    return Message(Report(title, lines, footer=footer), rows=rows)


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
    teams = tuple(f"{escape(team.name, NAME_LENGTH_IN_LISTS)}: <@&{team.role_id}>" for team in settings.teams)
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


def closing_question(closing: Sequence[Season], draft_id: int) -> Message:
    lines = (
        f"That leaves **{listed([str(season.span) for season in closing])}** as a finished season. Its "
        "podium is posted, its winner becomes the champion, and it cannot be opened again.",
        f"To carry those points over instead, start your season on `{closing[0].span.first}`.",
    )
    buttons = (
        Button("Close it and go ahead", action("season-confirm", draft_id, 1), "danger"),
        Button("Change nothing", action("season-confirm", draft_id, 0)),
    )
    return Message(Report("Close the running season?", lines), rows=(buttons,), tone="warning")


def _season_line(season: Season) -> str:
    if season.name is None:
        return f"the monthly season, {season.span}"
    named, rest = season.topics[:_TOPICS_NAMED], season.topics[_TOPICS_NAMED:]
    topics = (f" · {topic_list(named)}" if named else "") + (f" and {len(rest)} more" if rest else "")
    return f"**{escape(season.name)}**, {season.span}{topics}"
