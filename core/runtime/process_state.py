"""Small facts that the bot keeps about itself between runs."""

from core.db.database import Tx


async def get(tx: Tx, name: str) -> str | None:
    value: str | None = await tx.value("SELECT value FROM process_state WHERE name = ?", name)
    return value


async def put(tx: Tx, name: str, value: str) -> None:
    await tx.run(
        """INSERT INTO process_state (name, value) VALUES (?, ?)
           ON CONFLICT (name) DO UPDATE SET value = excluded.value""",
        name,
        value,
    )


async def forget_synced_commands(tx: Tx) -> None:
    """In a backup, they are no guide to what Discord will hold when it is restored."""
    await tx.run("DELETE FROM process_state WHERE name LIKE 'commands:%'")
