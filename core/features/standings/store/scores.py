"""Running totals of the daily challenge: a member's for each span, and for each team within a season."""

from collections.abc import Iterable, Sequence
from datetime import date
from functools import lru_cache

from core.answers.rules import Answer
from core.db.database import Tx
from core.features.daily.rules.calendar import ALL_TIME, Span, calendar_spans
from core.features.daily.rules.challenge import Daily
from core.features.daily.store.results import ANSWERS, IS_RIGHT, SCORED
from core.features.standings.rules.seasons import Season, SeasonState, team_of
from core.features.standings.store import placings, seasons, teams

_INSERT = "INSERT INTO scores (guild_id, period, member_id, points, answers, right_answers)"
_SUMS = f"a.member_id, SUM(a.points), COUNT(*), SUM({IS_RIGHT})"


async def add(tx: Tx, answers: Sequence[tuple[Daily, Answer]]) -> None:
    """Counts new answers to dailies. The caller holds their servers' locks, shared."""
    spans = await seasons.begin_all(tx, {(daily.guild_id, daily.day) for daily, _ in answers})
    playing = await teams.playing_in(tx, {daily.guild_id for daily, _ in answers})
    for_teams, totals = [], []
    for daily, answer in answers:
        attempt, team = answer.attempt, team_of(playing[daily.guild_id], answer.actor.role_ids)
        if team:
            for_teams.append((attempt.posting_id, attempt.member_id, team.role_id))
        totals += [
            (daily.guild_id, key, attempt.member_id, attempt.points, attempt.grade.is_right)
            for key in _periods(daily.day, spans[daily.guild_id, daily.day], team.role_id if team else None)
        ]
    await tx.run_many("INSERT INTO team_answers (posting_id, member_id, role_id) VALUES (?, ?, ?)", for_teams)
    await tx.run_many(
        f"""{_INSERT} VALUES (?, ?, ?, ?, 1, ?)
            ON CONFLICT (guild_id, period, member_id) DO UPDATE SET
                points = scores.points + excluded.points, answers = scores.answers + 1,
                right_answers = scores.right_answers + excluded.right_answers""",
        totals,
    )


@lru_cache(maxsize=256)
def _periods(day: date, season: Span, team_role_id: int | None) -> tuple[str, ...]:
    """The totals that an answer counts towards."""
    keys = tuple(span.key for span in calendar_spans(day) | {season})
    return keys if team_role_id is None else (*keys, season.team_key(team_role_id))


async def take_back(tx: Tx, daily: Daily) -> None:
    """Subtracts a daily that has just been voided. The caller holds the server's lock."""
    guild_id = daily.guild_id
    season = await seasons.on(tx, guild_id, daily.day)
    if season.state is not SeasonState.OPEN:
        await teams.take_back(tx, season, daily)
    answers = await tx.all(
        f"""SELECT a.member_id, a.points, {IS_RIGHT}, t.role_id FROM {ANSWERS}
            LEFT JOIN team_answers t ON t.posting_id = a.posting_id AND t.member_id = a.member_id
            WHERE d.posting_id = ?""",
        daily.posting.id,
    )
    await tx.run_many(
        """UPDATE scores SET points = points - ?, answers = answers - 1, right_answers = right_answers - ?
           WHERE guild_id = ? AND period = ? AND member_id = ?""",
        (
            (row[1], row[2], guild_id, key, row[0])
            for row in answers
            for key in _periods(daily.day, season.span, row[3])
        ),
    )
    await tx.run("DELETE FROM scores WHERE guild_id = ? AND answers = 0", guild_id)
    if season.state is not SeasonState.OPEN:
        await placings.correct(tx, season)


async def replan(tx: Tx, guild_id: int, old: Season | None, new: Season | None) -> None:
    """Swaps one of an admin's open seasons for another, and fits the monthly seasons around the result.

    The caller holds the server's lock.
    """
    before = await seasons.of_guild(tx, guild_id)
    for season in before:
        if season == old or (season.name is None and season.state is SeasonState.OPEN):
            await seasons.remove(tx, season)
    if new is not None:
        await seasons.add(tx, new)
    after = await _begin_seasons(tx, guild_id, await _answered_days(tx, guild_id))
    old_spans = {season.span for season in before}
    for span in old_spans - {season.span for season in after}:
        await tx.run("DELETE FROM scores WHERE guild_id = ? AND period LIKE ?", guild_id, f"{span.key}/%")
        if span not in calendar_spans(span.first):
            await tx.run("DELETE FROM scores WHERE guild_id = ? AND period = ?", guild_id, span.key)
    for season in after:
        if season.span not in old_spans:
            await _count_season(tx, season)


async def _answered_days(tx: Tx, guild_id: int) -> list[date]:
    rows = await tx.all(
        f"""SELECT d.day FROM dailies d WHERE {SCORED}
            AND EXISTS (SELECT 1 FROM attempts a WHERE a.posting_id = d.posting_id) ORDER BY d.day""",
        guild_id,
        ALL_TIME.first,
        ALL_TIME.last,
    )
    return [date.fromisoformat(row[0]) for row in rows]


async def _begin_seasons(tx: Tx, guild_id: int, days: Iterable[date]) -> list[Season]:
    """All the server's seasons, once each of the days is in one."""
    season = None
    for day in days:
        if season is None or not season.span.holds(day):
            season = await seasons.begin(tx, guild_id, day)
    return await seasons.of_guild(tx, guild_id)


async def _count_season(tx: Tx, season: Season) -> None:
    guild_id, span = season.guild_id, season.span
    if span not in calendar_spans(span.first):
        await tx.run(
            f"""{_INSERT} SELECT d.guild_id, CAST(? AS TEXT), {_SUMS} FROM {ANSWERS}
                WHERE {SCORED} GROUP BY d.guild_id, a.member_id""",
            span.key,
            guild_id,
            span.first,
            span.last,
        )
    await tx.run(
        f"""{_INSERT} SELECT d.guild_id, CAST(? AS TEXT) || CAST(t.role_id AS TEXT), {_SUMS} FROM {ANSWERS}
            JOIN team_answers t ON t.posting_id = d.posting_id AND t.member_id = a.member_id
            WHERE {SCORED} GROUP BY d.guild_id, t.role_id, a.member_id""",
        f"{span.key}/",
        guild_id,
        span.first,
        span.last,
    )
