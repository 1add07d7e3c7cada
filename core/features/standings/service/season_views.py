"""A member's view of the season: its standings, its teams and the hall of fame."""

from datetime import datetime

from core.db.database import Tx
from core.features.standings.messages.results import HALL_PAGE_SIZE, Result, hall_message
from core.features.standings.messages.running_season import standings_message, teams_message
from core.features.standings.rules.boards import Measure, Period, nearest_page, page_count
from core.features.standings.rules.seasons import Season, SeasonState
from core.features.standings.rules.teams import rank_teams, team_of
from core.features.standings.service import leaderboards
from core.features.standings.service.leaderboards import Shown
from core.features.standings.store import placings, seasons, teams
from core.messages.message import Message
from core.runtime.actor import Actor
from core.runtime.service import Service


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
    day = await leaderboards.playing_day(tx, guild_id, now)
    season = await seasons.on(tx, guild_id, day)
    return season, (day - season.span.first).days + 1


async def _standings(tx: Tx, actor: Actor, page: int, now: datetime) -> Shown:
    season, day_number = await _current(tx, actor.server(), now)
    seen = await leaderboards.view(tx, actor, Period.SEASON, Measure.POINTS, page, now)
    return Shown(standings_message(season, day_number, seen.board, seen.page, seen.viewer), seen.unchecked)


async def _teams(tx: Tx, actor: Actor, now: datetime) -> Message:
    season, _ = await _current(tx, actor.server(), now)
    playing = await teams.playing(tx, season.guild_id)
    ranked = rank_teams([await teams.total(tx, season, team) for team in playing])
    return teams_message(season, playing, ranked, team_of(playing, actor.role_ids))


async def _hall(tx: Tx, actor: Actor, page: int) -> Message:
    known = reversed(await seasons.of_guild(tx, actor.server()))
    closed = [season for season in known if season.state is not SeasonState.OPEN and season.players]
    page = nearest_page(page, len(closed), HALL_PAGE_SIZE)
    shown = closed[page * HALL_PAGE_SIZE :][:HALL_PAGE_SIZE]
    results = [await result_of(tx, season, actor.id) for season in shown]
    return hall_message(results, page, page_count(len(closed), HALL_PAGE_SIZE))
