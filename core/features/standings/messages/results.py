"""Closed seasons: the podium post and the hall of fame."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.answers.messages import NAME_LENGTH, place_mark
from core.features.standings.messages.boards import SCORING_RULE, page_note, paging_rows
from core.features.standings.messages.seasons import HALL_OF_FAME, STANDINGS, TEAMS, team_line, team_name
from core.features.standings.rules.seasons import PODIUM_PLACES, Season, Step, TeamStanding
from core.messages.message import Message
from core.messages.report import Report, Section
from core.pictures.picture import Picture
from core.text import count, escape, listed, ordinal

HALL_PAGE_SIZE = 4
_TEAMS_NAMED = 5


@dataclass(frozen=True)
class Result:
    season: Season
    podium: tuple[Step, ...]
    teams: tuple[TeamStanding, ...]
    own_place: int | None


def podium_message(result: Result, picture: Picture | None, corrected: bool) -> Message:
    season = result.season
    lines = [*map(_step_line, result.podium), "", _field_line(season)]
    if corrected:
        lines.append("Recounted after a daily was voided.")
    leading = [team_line(standing) for standing in result.teams if standing.place <= PODIUM_PLACES]
    sections = (Section("Teams", tuple(leading[:_TEAMS_NAMED])),) if leading else ()
    report = Report(
        f"Final standings · {season.title}",
        tuple(lines),
        sections=sections,
        picture=picture,
        footer=SCORING_RULE,
    )
    return Message(report, rows=((HALL_OF_FAME,),), tone="good")


def hall_message(results: Sequence[Result], page: int, pages: int) -> Message:
    lines = () if results else ("No season has closed yet. Win this one, and your name is the first here.",)
    footer = "Someone who hides, leaves or deletes their data keeps their place, unnamed." if results else ""
    sections = tuple(map(_hall_section, results))
    report = Report("Hall of fame", lines, sections=sections, footer=footer + page_note(page, pages))
    return Message(report, rows=(*paging_rows(page, pages, "season-hall-page"), (STANDINGS, TEAMS)))


def _hall_section(result: Result) -> Section:
    lines = list(map(_step_line, result.podium))
    if winners := [team_name(standing.total.team) for standing in result.teams if standing.place == 1]:
        lines.append(f"Top team: {_joined(winners[:_TEAMS_NAMED], len(winners))}")
    lines.append(_field_line(result.season))
    if result.own_place is not None:
        lines.append(f"You finished **{ordinal(result.own_place)}**.")
    return Section(result.season.title, tuple(lines))


def _field_line(season: Season) -> str:
    return f"{count(season.players, 'player')} scored · {season.span}"


def _step_line(step: Step) -> str:
    if not step.names:
        tie = f" ({step.size:,} players)" if step.size > 1 else ""
        return f"{place_mark(step.place)} No longer listed{tie}"
    names = _joined([escape(name, NAME_LENGTH) for name in step.names], step.size)
    return f"{place_mark(step.place)} **{names}** · {step.points:,}"


def _joined(names: Sequence[str], size: int) -> str:
    return listed([*names, count(size - len(names), "other")] if size > len(names) else names)
