import pytest

from bot.operations.lifecycle import migrated_database
from bot.operations.restore import restore
from bot.settings import SettingsError
from core.db.schema import known_versions
from tests.support.databases import FIRST_FORMAT, contents, first_format_file, run_sql, settings_for
from tests.support.server import DAY, text_of


async def test_the_first_format_is_backed_up_and_comes_through_whole(location, tmp_path):
    old, settings = first_format_file(tmp_path / "old.db"), settings_for(location, tmp_path)
    before = await contents(old)
    assert all(before.values())
    await restore(settings, old)
    for _ in range(2):
        async with migrated_database(settings):
            after = await contents(location)

    assert {row["version"] for row in after["schema_migrations"]} == known_versions()
    for table in before.keys() - {"schema_migrations"}:
        kept = [{column: row[column] for column in before[table][0]} for row in after[table]]
        assert [row for row in before[table] if row not in kept] == [], table
    (backup,) = settings.backup_dir.iterdir()
    assert "before-migration" in backup.name
    assert await contents(backup) == before


async def test_a_server_from_the_first_format_plays_on_with_the_later_features(server, tmp_path):
    old = first_format_file(tmp_path / "old.db")
    assert str(server.ann.id) in FIRST_FORMAT.read_text("utf-8"), "the simulator's ids have changed"
    server.entropy.seed("not the one that wrote the dump")
    await server.db.close()
    await restore(settings_for(server.location, tmp_path), old, force=True)
    await server.sleep(2 * DAY + DAY / 12)
    await server.restart()
    await server.tick()

    assert "Daily #3" in server.daily.embeds[0].title
    assert "Streak: **3" in text_of(await server.answer(server.ann, server.daily))
    await server.wait(DAY)
    for period in ("week", "month", "all"):
        assert "Ann" in text_of(await server.slash(server.bob, "leaderboard", period=period))
    assert "Ann" in text_of(await server.slash(server.bob, "season standings"))
    await server.answer(server.ann, await server.slash(server.ann, "drill", topic="m-ratio"))
    assert "rating" in text_of(await server.slash(server.ann, "profile")).lower()


async def test_nothing_is_migrated_if_the_backup_cannot_be_taken(tmp_path):
    old = first_format_file(tmp_path / "old.db")
    before = old.read_bytes()
    (tmp_path / "backups").write_text("in the way")
    with pytest.raises(SettingsError, match="backup folder"):
        async with migrated_database(settings_for(old, tmp_path)):
            pass
    assert old.read_bytes() == before


async def test_a_newer_database_is_refused_untouched(db, location, tmp_path):
    await db.write(lambda tx: tx.run("INSERT INTO schema_migrations VALUES (999)"))
    before = await contents(location)
    with pytest.raises(SettingsError, match="newer Railbird"):
        async with migrated_database(settings_for(location, tmp_path)):
            pass
    assert await contents(location) == before


async def test_a_new_database_is_its_owners_alone_and_needs_no_backup(tmp_path):
    settings = settings_for(tmp_path / "new" / "railbird.db", tmp_path)
    async with migrated_database(settings):
        assert (tmp_path / "new" / "railbird.db").stat().st_mode & 0o077 == 0
    assert not settings.backup_dir.exists()


async def test_another_programs_file_is_refused_untouched(tmp_path):
    file = run_sql(tmp_path / "recipes.db", "CREATE TABLE recipes (name TEXT)")
    before = file.read_bytes()
    with pytest.raises(SettingsError, match="another program"):
        async with migrated_database(settings_for(file, tmp_path)):
            pass
    assert file.read_bytes() == before
