"""What the tests of quizzes and duels share."""

from datetime import timedelta

from core.features.privacy import store as privacy_store

SECOND = timedelta(seconds=1)


async def erase(server, member):
    assert await server.db.write(privacy_store.erase, member.id)


async def count_of(server, table):
    return await server.db.read(lambda tx: tx.value(f"SELECT COUNT(*) FROM {table}"))


async def delete_channel(server):
    await server.bot.get_channel(server.channel.id).delete()
    await server.env.settle()
