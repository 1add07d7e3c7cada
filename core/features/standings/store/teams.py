"""The roles that a server has named as teams, and what each has scored."""

from collections.abc import Collection, Sequence

from core.db.database import Tx, marks
from core.features.daily.rules.challenge import Daily
from core.features.daily.store.results import SCORED
from core.features.standings.rules.seasons import Season, Team, TeamTotal


async def playing(tx: Tx, guild_id: int) -> list[Team]:
    """In the order that they were named."""
    return (await playing_in(tx, [guild_id]))[guild_id]


async def playing_in(tx: Tx, guild_ids: Collection[int]) -> dict[int, list[Team]]:
    """Each server's teams, in the order that they were named."""
    found: dict[int, list[Team]] = {guild_id: [] for guild_id in guild_ids}
    sql = f"SELECT * FROM teams WHERE guild_id IN ({marks(guild_ids)}) AND retired = 0 ORDER BY number"
    for row in await tx.all(sql, *guild_ids):
        found[row["guild_id"]].append(Team(row["role_id"], row["name"]))
    return found


async def put(tx: Tx, guild_id: int, team: Team) -> None:
    number: int = await tx.value("SELECT COUNT(*) FROM teams WHERE guild_id = ?", guild_id)
    await tx.run(
        """INSERT INTO teams (guild_id, role_id, name, number) VALUES (?, ?, ?, ?)
           ON CONFLICT (guild_id, role_id) DO UPDATE SET name = excluded.name, retired = 0""",
        guild_id,
        team.role_id,
        team.name,
        number,
    )


async def retire(tx: Tx, guild_id: int, team: Team) -> None:
    await tx.run("UPDATE teams SET retired = 1 WHERE guild_id = ? AND role_id = ?", guild_id, team.role_id)


async def total(tx: Tx, season: Season, team: Team, without: Sequence[Daily] = ()) -> TeamTotal:
    """What the members who are still on record have scored for the team, less those dailies."""
    posting_ids = [daily.posting.id for daily in without] or [0]
    row = await tx.one(
        f"""SELECT COUNT(*), SUM(points), SUM(answers) FROM (
                SELECT s.points - COALESCE(SUM(a.points), 0) AS points, s.answers - COUNT(a.points) AS answers
                FROM scores s LEFT JOIN team_answers t
                    ON t.posting_id IN ({marks(posting_ids)}) AND t.member_id = s.member_id AND t.role_id = ?
                LEFT JOIN attempts a ON a.posting_id = t.posting_id AND a.member_id = t.member_id
                WHERE s.guild_id = ? AND s.period = ? GROUP BY s.member_id, s.points, s.answers
            ) members WHERE answers > 0""",
        *posting_ids,
        *(team.role_id, season.guild_id, season.span.team_key(team.role_id)),
    )
    assert row is not None
    return TeamTotal(team, row[0], int(row[1] or 0), int(row[2] or 0))


async def results(tx: Tx, season: Season) -> list[TeamTotal]:
    """The teams as they stood when the season closed."""
    rows = await tx.all(
        """SELECT role_id, name, players, points, answers FROM team_results
           WHERE guild_id = ? AND first_day = ? ORDER BY name""",
        season.guild_id,
        season.span.first,
    )
    return [TeamTotal(Team(row[0], row[1]), row[2], row[3], row[4]) for row in rows]


async def save_results(tx: Tx, season: Season) -> None:
    """Fixes the teams' totals, and each day's part in them, which a member's erasure then leaves alone."""
    finals = [await total(tx, season, team) for team in await playing(tx, season.guild_id)]
    await tx.run_many(
        """INSERT INTO team_results (guild_id, first_day, role_id, name, players, points, answers)
           VALUES (?, ?, ?, ?, ?, ?, ?)""",
        [
            (season.guild_id, season.span.first, f.team.role_id, f.team.name, f.players, f.points, f.answers)
            for f in finals
        ],
    )
    await tx.run(
        f"""INSERT INTO team_days (posting_id, role_id, points, answers)
            SELECT t.posting_id, t.role_id, SUM(a.points), COUNT(*) FROM dailies d
            JOIN team_answers t ON t.posting_id = d.posting_id
            JOIN attempts a ON a.posting_id = t.posting_id AND a.member_id = t.member_id
            WHERE {SCORED} GROUP BY t.posting_id, t.role_id""",
        *(season.guild_id, season.span.first, season.span.last),
    )


async def take_back(tx: Tx, season: Season, daily: Daily) -> None:
    """Subtracts a voided daily from a closed season's results. Call it before `scores` is changed."""
    for row in await tx.all("SELECT * FROM team_days WHERE posting_id = ?", daily.posting.id):
        team = Team(row["role_id"], "")
        before, after = await total(tx, season, team), await total(tx, season, team, [daily])
        await tx.run(
            """UPDATE team_results SET players = players - ?, points = points - ?, answers = answers - ?
               WHERE guild_id = ? AND first_day = ? AND role_id = ?""",
            *(before.players - after.players, row["points"], row["answers"]),
            *(season.guild_id, season.span.first, team.role_id),
        )
