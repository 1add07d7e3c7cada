import sqlite3
from contextlib import closing

from core.store.connect import connect
from core.store.schema import migrate
from core.store.standings.listing import LISTED


async def test_naming_a_few_members_does_not_read_every_servers_memberships(tmp_path):
    path = tmp_path / "railbird.db"
    db = await connect(str(path))
    await migrate(db)
    await db.close()
    query = f"""SELECT n.name FROM placings p
                LEFT JOIN {LISTED} n ON n.guild_id = p.guild_id AND n.member_id = p.member_id
                WHERE p.guild_id = 1"""
    with closing(sqlite3.connect(path)) as connection:
        plan = [row[3] for row in connection.execute(f"EXPLAIN QUERY PLAN {query}")]
    assert not [step for step in plan if step.startswith(("SCAN", "MATERIALIZE"))]
