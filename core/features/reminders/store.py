"""Who has asked to be reminded of a server's daily, and when they last were."""

from datetime import date, datetime

from core.db.database import Tx
from core.features.daily.rules.challenge import Daily
from core.features.daily.store import dailies
from core.features.reminders.rules import LEAST_GAP, Recipient, Reminder, ReminderState

# Takes the time now.
_UNANSWERED = """reminders r JOIN dailies d ON d.guild_id = r.guild_id JOIN postings p ON p.id = d.posting_id
    WHERE r.state = 'on' AND d.state <> 'revealed' AND d.state <> 'claimed' AND d.voided = 0
    AND p.closes_at > ? AND r.reminded_day < d.day
    AND NOT EXISTS (SELECT 1 FROM attempts a WHERE a.posting_id = p.id AND a.member_id = r.member_id)"""
_DUE = f"""{_UNANSWERED} AND p.closes_at - r.hours * 3600000 <= ?
    AND NOT EXISTS (SELECT 1 FROM reminders o WHERE o.member_id = r.member_id AND o.reminded_at > ?)"""


def _due_at(now: datetime) -> tuple[datetime, ...]:
    return now, now, now - LEAST_GAP


async def get(tx: Tx, guild_id: int, member_id: int) -> Reminder:
    sql = "SELECT hours, state FROM reminders WHERE guild_id = ? AND member_id = ?"
    row = await tx.one(sql, guild_id, member_id)
    return Reminder() if row is None else Reminder(row[0], ReminderState(row[1]))


async def switch_on(tx: Tx, guild_id: int, member_id: int, hours: int) -> None:
    await tx.run(
        """INSERT INTO reminders (guild_id, member_id, hours, state) VALUES (?, ?, ?, 'on')
           ON CONFLICT (guild_id, member_id) DO UPDATE SET hours = excluded.hours, state = 'on'""",
        *(guild_id, member_id, hours),
    )


async def switch_off(tx: Tx, guild_id: int, member_id: int, why: ReminderState) -> None:
    await tx.run(
        "UPDATE reminders SET state = ? WHERE guild_id = ? AND member_id = ?", why, guild_id, member_id
    )


async def switch_off_everywhere(tx: Tx, member_id: int, why: ReminderState) -> None:
    await tx.run("UPDATE reminders SET state = ? WHERE member_id = ? AND state = 'on'", why, member_id)


async def due(tx: Tx, now: datetime) -> list[Recipient]:
    """Those with the least time left come first."""
    rows = await tx.all(
        f"""SELECT r.guild_id, r.member_id,
                   (SELECT c.channel_id FROM dm_channels c WHERE c.member_id = r.member_id)
            FROM {_DUE} ORDER BY p.closes_at""",
        *_due_at(now),
    )
    return [Recipient(row[0], row[1], row[2]) for row in rows]


async def claim(tx: Tx, guild_id: int, member_id: int, now: datetime) -> list[Daily]:
    """Notes a reminder as sent, if it is still due. Returns all the dailies that wait for the member."""
    await tx.lock(member_id)
    day = await tx.value(
        f"SELECT d.day FROM {_DUE} AND r.guild_id = ? AND r.member_id = ?", *_due_at(now), guild_id, member_id
    )
    if day is None:
        return []
    rows = await tx.all(
        f"SELECT p.id FROM {_UNANSWERED} AND r.member_id = ? ORDER BY p.closes_at", now, member_id
    )
    await tx.run(
        "UPDATE reminders SET reminded_day = ?, reminded_at = ? WHERE guild_id = ? AND member_id = ?",
        *(day, now, guild_id, member_id),
    )
    return [daily for row in rows if (daily := await dailies.of_posting(tx, row[0]))]


async def release(tx: Tx, guild_id: int, member_id: int) -> None:
    """Undoes `claim`, so that the reminder is due again."""
    await tx.run(
        "UPDATE reminders SET reminded_day = '', reminded_at = 0 WHERE guild_id = ? AND member_id = ?",
        *(guild_id, member_id),
    )


async def keep_dm_channel(tx: Tx, member_id: int, channel_id: int) -> None:
    """It keeps nothing for a member who has erased their data meanwhile."""
    await tx.lock(member_id)
    await tx.run(
        """INSERT INTO dm_channels (member_id, channel_id) SELECT id, ? FROM members WHERE id = ?
           ON CONFLICT (member_id) DO UPDATE SET channel_id = excluded.channel_id""",
        *(channel_id, member_id),
    )


async def forget_dm_channel(tx: Tx, member_id: int) -> None:
    await tx.run("DELETE FROM dm_channels WHERE member_id = ?", member_id)


async def forget_days_ahead(tx: Tx, rewound: tuple[int, date]) -> None:
    """A reminder sent under a wrong clock would hold back all those before its date."""
    sql = "UPDATE reminders SET reminded_day = '', reminded_at = 0 WHERE guild_id = ? AND reminded_day > ?"
    await tx.run(sql, *rewound)
