"""A server's leaderboards, and a member's view of the season: standings, teams and the hall of fame."""

import asyncio
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from core.answers.store import listing
from core.db.database import Tx
from core.features.daily.messages.challenge import daily_name
from core.features.daily.rules.calendar import ALL_TIME, Span
from core.features.daily.rules.challenge import Daily
from core.features.daily.store import dailies, schedules
from core.features.standings.messages.boards import PERIOD_NAMES, Viewer, board_message, export_message
from core.features.standings.messages.results import HALL_PAGE_SIZE, Result, hall_message
from core.features.standings.messages.seasons import standings_message, teams_message
from core.features.standings.rules.boards import (
    Board,
    ExportRow,
    Measure,
    Page,
    Period,
    answers_for_accuracy,
    nearest_page,
    page_count,
)
from core.features.standings.rules.seasons import Season, SeasonState, rank_teams, team_of
from core.features.standings.store import boards, placings, seasons, teams
from core.messages.message import Message
from core.runtime.actor import Actor
from core.runtime.service import Service

PRESENCE_TRUSTED_FOR = timedelta(days=1)


@dataclass(frozen=True)
class Shown:
    message: Message
    unchecked: tuple[int, ...] = ()
    """Members named in it who may have left. Hand them to `Departures` once the reply has gone."""


@dataclass(frozen=True)
class View:
    board: Board
    page: Page
    viewer: Viewer
    unchecked: tuple[int, ...]


class Leaderboards(Service):
    async def page(self, actor: Actor, period: Period, measure: Measure, number: int = 0) -> Shown:
        seen = await self._db.read(view, actor, period, measure, number, self._clock())
        return Shown(board_message(seen.board, seen.page, seen.viewer), seen.unchecked)

    async def export(self, actor: Actor, period: Period, measure: Measure) -> Message:
        guild_id = actor.managed_server()
        board, records = await self._db.read(_whole, guild_id, period, measure, self._clock())
        return await asyncio.to_thread(export_message, board, records)


async def playing_day(tx: Tx, guild_id: int, now: datetime) -> date:
    """While a challenge is open, its week, month and season are the current ones, even past midnight."""
    daily = await dailies.latest(tx, guild_id)
    if daily is not None and daily.is_open(now):
        return daily.day
    return (await schedules.calendar_of(tx, guild_id)).local_day(now)


async def _open_dailies(tx: Tx, guild_id: int, now: datetime) -> tuple[Daily, ...]:
    """A voided one is already out of the totals."""
    unfinished = await dailies.unfinished(tx, guild_id)
    return tuple(daily for daily in unfinished if daily.is_open(now) and not daily.voided)


async def view(tx: Tx, actor: Actor, period: Period, measure: Measure, number: int, now: datetime) -> View:
    board = await _board(tx, actor.server(), period, measure, now)
    page = await boards.page(tx, board, number, actor.id)
    turnout = await boards.turnout(tx, board.open_dailies[-1], actor.id) if board.open_dailies else None
    hidden, answers = await listing.is_hidden(tx, actor.id), await boards.answers_of(tx, board, actor.id)
    viewer = Viewer(hidden, answers, turnout)
    named = {standing.member_id for standing in page.standings}.union(turnout.names if turnout else ())
    others = named - {actor.id}
    unchecked = await listing.unchecked_since(tx, board.guild_id, others, now - PRESENCE_TRUSTED_FOR)
    return View(board, page, viewer, tuple(unchecked))


async def _whole(
    tx: Tx, guild_id: int, period: Period, measure: Measure, now: datetime
) -> tuple[Board, list[ExportRow]]:
    board = await _board(tx, guild_id, period, measure, now)
    return board, await boards.whole(tx, board)


async def _board(tx: Tx, guild_id: int, period: Period, measure: Measure, now: datetime) -> Board:
    day, title = await playing_day(tx, guild_id, now), PERIOD_NAMES[period]
    match period:
        case Period.DAY:
            daily = await dailies.latest(tx, guild_id)
            while daily and daily.is_open(now):
                daily = await dailies.numbered(tx, guild_id, daily.number - 1)
            if daily:
                day, title = daily.day, daily_name(daily) + (" (voided)" if daily.voided else "")
            span = Span(day, day)
        case Period.WEEK:
            span = Span.week_of(day)
        case Period.MONTH:
            span = Span.month_of(day)
        case Period.SEASON:
            season = await seasons.on(tx, guild_id, day)
            span, title = season.span, season.title
        case Period.ALL_TIME:
            span = ALL_TIME
    closed = await boards.closed_dailies(tx, guild_id, span, now) if measure is Measure.ACCURACY else 0
    still_open = await _open_dailies(tx, guild_id, now)
    return Board(guild_id, period, measure, span, title, answers_for_accuracy(closed), now, still_open)


class SeasonStandings(Service):
    async def standings(self, actor: Actor, page: int = 0) -> Shown:
        return await self._db.read(_standings, actor, page, self._clock())

    async def teams(self, actor: Actor) -> Message:
        return await self._db.read(_teams, actor, self._clock())

    async def hall_of_fame(self, actor: Actor, page: int = 0) -> Message:
        return await self._db.read(_hall, actor, page)


async def result_of(tx: Tx, season: Season, viewer_id: int | None = None) -> Result:
    own_place = None if viewer_id is None else await placings.place_of(tx, season, viewer_id)
    ranked = rank_teams(await teams.results(tx, season))
    return Result(season, tuple(await placings.podium(tx, season)), tuple(ranked), own_place)


async def _current(tx: Tx, guild_id: int, now: datetime) -> tuple[Season, int]:
    """The season, and which of its days this is."""
    day = await playing_day(tx, guild_id, now)
    season = await seasons.on(tx, guild_id, day)
    return season, (day - season.span.first).days + 1


async def _standings(tx: Tx, actor: Actor, page: int, now: datetime) -> Shown:
    season, day_number = await _current(tx, actor.server(), now)
    seen = await view(tx, actor, Period.SEASON, Measure.POINTS, page, now)
    return Shown(standings_message(season, day_number, seen.board, seen.page, seen.viewer), seen.unchecked)


async def _teams(tx: Tx, actor: Actor, now: datetime) -> Message:
    season, _ = await _current(tx, actor.server(), now)
    playing = await teams.playing(tx, season.guild_id)
    withheld = [d for d in await _open_dailies(tx, season.guild_id, now) if season.span.holds(d.day)]
    ranked = rank_teams([await teams.total(tx, season, team, withheld) for team in playing])
    return teams_message(season, playing, ranked, team_of(playing, actor.role_ids))


async def _hall(tx: Tx, actor: Actor, page: int) -> Message:
    known = reversed(await seasons.of_guild(tx, actor.server()))
    closed = [season for season in known if season.state is not SeasonState.OPEN and season.players]
    page = nearest_page(page, len(closed), HALL_PAGE_SIZE)
    shown = closed[page * HALL_PAGE_SIZE :][:HALL_PAGE_SIZE]
    results = [await result_of(tx, season, actor.id) for season in shown]
    return hall_message(results, page, page_count(len(closed), HALL_PAGE_SIZE))
