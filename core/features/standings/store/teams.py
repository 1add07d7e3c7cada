"""The roles that a server has named as teams, and what each has scored."""

from collections.abc import Collection

from core.db.database import Tx, marks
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


async def total(tx: Tx, season: Season, team: Team) -> TeamTotal:
    row = await tx.one(
        "SELECT COUNT(*), SUM(points), SUM(answers) FROM scores WHERE guild_id = ? AND period = ?",
        season.guild_id,
        season.span.team_key(team.role_id),
    )
    assert row is not None
    return TeamTotal(team, row[0], row[1] or 0, row[2] or 0)


async def results(tx: Tx, season: Season) -> list[TeamTotal]:
    """The teams as they stood when the season closed."""
    rows = await tx.all(
        """SELECT role_id, name, players, points, answers FROM team_results
           WHERE guild_id = ? AND first_day = ? ORDER BY name""",
        season.guild_id,
        season.span.first,
    )
    return [TeamTotal(Team(row[0], row[1]), row[2], row[3], row[4]) for row in rows]


async def save_result(tx: Tx, season: Season, team: Team) -> None:
    final = await total(tx, season, team)
    await tx.run(
        """INSERT INTO team_results (guild_id, first_day, role_id, name, players, points, answers)
           VALUES (?, ?, ?, ?, ?, ?, ?)
           ON CONFLICT (guild_id, first_day, role_id) DO UPDATE SET
               players = excluded.players, points = excluded.points, answers = excluded.answers""",
        season.guild_id,
        season.span.first,
        team.role_id,
        team.name,
        final.players,
        final.points,
        final.answers,
    )
