"""Reward roles: who has earned each, and whom we have given it to."""

from datetime import datetime

from core.answers.store.listing import UNLISTED
from core.db.database import Tx
from core.features.standings.rules.seasons import Reward

_REIGNING = """SELECT member_id FROM placings WHERE guild_id = ? AND place = 1 AND first_day = (
                   SELECT MAX(first_day) FROM seasons WHERE guild_id = ? AND players > 0
               )"""
_ON_STREAK = "SELECT member_id FROM streaks WHERE guild_id = ? AND best >= ?"
_GRANTED = "SELECT member_id FROM granted_roles WHERE guild_id = ? AND role_id = ?"


async def of_guild(tx: Tx, guild_id: int) -> list[Reward]:
    sql = "SELECT role_id, streak, problem FROM reward_roles WHERE guild_id = ? ORDER BY COALESCE(streak, 0)"
    return [Reward(row[0], row[1], row[2]) for row in await tx.all(sql, guild_id)]


async def add(tx: Tx, guild_id: int, reward: Reward) -> None:
    await tx.run(
        """INSERT INTO reward_roles (guild_id, role_id, streak) VALUES (?, ?, ?)
           ON CONFLICT (guild_id, role_id) DO UPDATE SET problem = NULL, retry_at = 0""",
        guild_id,
        reward.role_id,
        reward.streak,
    )


async def remove(tx: Tx, guild_id: int, reward: Reward) -> None:
    await tx.run("DELETE FROM reward_roles WHERE guild_id = ? AND role_id = ?", guild_id, reward.role_id)


async def due(tx: Tx, now: datetime) -> list[tuple[int, Reward]]:
    """The reward roles that are due to be checked, each with its server's id."""
    sql = "SELECT guild_id, role_id, streak, problem FROM reward_roles WHERE retry_at <= ?"
    return [(row[0], Reward(row[1], row[2], row[3])) for row in await tx.all(sql, now)]


async def rest(tx: Tx, guild_id: int, reward: Reward, problem: str | None, until: datetime) -> None:
    await tx.run(
        "UPDATE reward_roles SET problem = ?, retry_at = ? WHERE guild_id = ? AND role_id = ?",
        problem,
        until,
        guild_id,
        reward.role_id,
    )


async def wake(tx: Tx, guild_id: int) -> None:
    await tx.run("UPDATE reward_roles SET retry_at = 0 WHERE guild_id = ?", guild_id)


async def changes(tx: Tx, guild_id: int, reward: Reward, limit: int) -> list[tuple[int, bool]]:
    """Who should gain (True) or lose (False) the role. Hidden members lose it, as it would show them."""
    earners = _REIGNING if reward.streak is None else _ON_STREAK
    earned = f"{earners} AND member_id NOT IN {UNLISTED}"
    of_earned = guild_id, guild_id if reward.streak is None else reward.streak, guild_id
    of_granted = guild_id, reward.role_id
    stale = await tx.all(f"{_GRANTED} EXCEPT {earned} LIMIT ?", *of_granted, *of_earned, limit)
    owed = await tx.all(f"{earned} EXCEPT {_GRANTED} LIMIT ?", *of_earned, *of_granted, limit - len(stale))
    return [(row[0], False) for row in stale] + [(row[0], True) for row in owed]


async def note_change(tx: Tx, guild_id: int, reward: Reward, member_id: int, held: bool) -> None:
    """Records that the role was given or taken, unless the reward or the member has since gone."""
    give = """INSERT INTO granted_roles (guild_id, role_id, member_id)
              SELECT r.guild_id, r.role_id, m.id FROM reward_roles r, members m
              WHERE r.guild_id = ? AND r.role_id = ? AND m.id = ? ON CONFLICT DO NOTHING"""
    take = "DELETE FROM granted_roles WHERE guild_id = ? AND role_id = ? AND member_id = ?"
    await tx.run(give if held else take, guild_id, reward.role_id, member_id)
