import pytest

from core.answers.store.listing import LISTED


@pytest.fixture
def location(tmp_path):
    """SQLite alone: the plan is its own."""
    return str(tmp_path / "railbird.db")


async def test_naming_a_few_members_does_not_read_every_servers_memberships(db):
    query = f"""SELECT n.name FROM placings p
                LEFT JOIN {LISTED} n ON n.guild_id = p.guild_id AND n.member_id = p.member_id
                WHERE p.guild_id = 1"""
    plan = [row[3] for row in await db.read(lambda tx: tx.all(f"EXPLAIN QUERY PLAN {query}"))]
    assert not [step for step in plan if step.startswith(("SCAN", "MATERIALIZE"))]
