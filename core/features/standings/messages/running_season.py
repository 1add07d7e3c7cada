"""The running season: its standings and its teams."""

from collections.abc import Sequence

from core.answers.messages import NAME_LENGTH_IN_LISTS, place_mark, topic_list
from core.features.standings.messages.boards import Viewer, board_footer, paging_rows, standing_lines
from core.features.standings.rules.boards import Board, Page, page_count
from core.features.standings.rules.seasons import Season
from core.features.standings.rules.teams import STARTING_ANSWERS, Team, TeamStanding
from core.messages.message import Button, Message, action
from core.messages.report import Report
from core.text import count, escape

STANDINGS = Button("Standings", action("season"))
TEAMS = Button("Teams", action("season-teams"))
HALL_OF_FAME = Button("Hall of fame", action("season-hall"))


def team_name(team: Team) -> str:
    return escape(team.name, NAME_LENGTH_IN_LISTS)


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
        "A team scores its average points an answer, so size is no advantage.\n"
        f"Each starts with {STARTING_ANSWERS} answers at the average of all teams, so luck counts less.\n"
        "An answer stays with the team that it was given for."
    )
    return Message(Report(title, lines, footer=footer), rows=rows)
