import asyncio
import os
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from bot.operations.backup import back_up
from bot.operations.lifecycle import migrated_database
from bot.operations.restore import move, restore
from bot.settings import SettingsError, TryAgainError
from core.db import copying, restore_lock
from core.db.sqlite_file import open_file
from core.errors import UserError
from core.runtime import process_state
from tests.support.busy_member import busy_member
from tests.support.databases import contents, first_format_file, run_sql, settings_for
from tests.support.server import open_server


@pytest.fixture
def old(tmp_path):
    return first_format_file(tmp_path / "old #1?.db")


@pytest.fixture
def settings(location, tmp_path):
    return settings_for(location, tmp_path)


async def test_a_backup_of_every_feature_restores_row_for_row(server, settings, tmp_path, monkeypatch):
    monkeypatch.setattr(copying, "BATCH_ROWS", 3)
    await busy_member(server)
    before, file = await contents(server.location), tmp_path / "copy.db"
    rows = await back_up(server.location, file)
    assert rows == sum(len(held) for table, held in before.items() if table != "schema_migrations")
    assert file.stat().st_mode & 0o077 == 0

    await server.db.write(lambda tx: tx.run("DELETE FROM members"))
    emptied = await contents(server.location)
    await server.db.close()
    with pytest.raises(UserError, match="--force"):
        await restore(settings, file)
    assert await contents(server.location) == emptied
    restored = await restore(settings, file, force=True)
    assert await contents(server.location) == before
    assert await contents(restored.replaced) == emptied


async def test_a_backup_taken_during_writes_is_of_one_moment(db, location, tmp_path):
    async def add_pair(tx, n):
        await tx.run("INSERT INTO guilds (id) VALUES (?)", n)
        await tx.run("INSERT INTO members (id) VALUES (?)", n)

    async def keep_writing():
        for n in range(10**9):
            await db.write(add_pair, n)

    writing, sizes = asyncio.create_task(keep_writing()), set()
    while len(sizes) < 3:
        await back_up(location, tmp_path / "copy.db", force=True)
        copy = await contents(tmp_path / "copy.db")
        assert len(copy["guilds"]) == len(copy["members"])
        sizes.add(len(copy["guilds"]))
    writing.cancel()


async def test_a_backup_overwrites_only_when_told_and_never_the_database(old, tmp_path):
    file = tmp_path / "notes.txt"
    file.write_text("mine")
    with pytest.raises(UserError, match="--force"):
        await back_up(str(old), file)
    with pytest.raises(UserError, match="database itself"):
        await back_up(str(old), old, force=True)
    with pytest.raises(SettingsError, match="no Railbird database"):
        await back_up(str(tmp_path / "absent.db"), file, force=True)
    assert file.read_text() == "mine"
    assert set(tmp_path.iterdir()) == {old, file}


async def test_a_restore_and_a_running_bot_exclude_each_other(settings, old):
    async with migrated_database(settings) as db, migrated_database(settings):
        with pytest.raises(TryAgainError, match="a bot is running"):
            await restore(settings, old, force=True)
        await db.write(process_state.put, "still", "working")
    await restore(settings, old, force=True)
    assert await contents(settings.database) == await contents(old)


async def test_a_bot_that_loses_its_lock_with_its_connection_takes_it_again(postgres_url, monkeypatch):
    holders, take = asyncio.Queue(), restore_lock._take

    async def noted(url, alone):
        holders.put_nowait(holder := await take(url, alone))
        return holder

    monkeypatch.setattr(restore_lock, "_take", noted)
    monkeypatch.setattr(restore_lock, "RETAKE_SECONDS", 0.01)
    async with restore_lock.occupying(postgres_url), asyncio.timeout(30):
        (await holders.get()).cut()
        await holders.get()
        with pytest.raises(restore_lock.OccupiedError):
            await take(postgres_url, alone=True)


async def test_a_killed_bots_log_does_not_leak_into_the_restored_database(old, tmp_path):
    live, crashed = first_format_file(tmp_path / "live.db"), tmp_path / "crashed.db"
    with closing(sqlite3.connect(live)) as connection:
        connection.executescript("PRAGMA journal_mode = WAL; DELETE FROM attempts")
        for ending in ("", "-wal", "-shm"):
            shutil.copy(f"{live}{ending}", f"{crashed}{ending}")
    restored = await restore(settings_for(crashed, tmp_path), old, force=True)
    assert await contents(crashed) == await contents(old)
    assert (await contents(restored.replaced))["attempts"] == []


async def test_a_wrecked_database_can_be_restored_over_and_is_kept(old, tmp_path):
    wreck = tmp_path / "wreck.db"
    wreck.write_bytes(b"junk" * 999)
    restored = await restore(settings_for(wreck, tmp_path), old, force=True)
    assert await contents(wreck) == await contents(old)
    assert restored.replaced.read_bytes() == b"junk" * 999


def zero_a_page(file):
    whole = file.read_bytes()
    file.write_bytes(whole[:20480] + bytes(4096) + whole[24576:])


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda file: file.unlink(), "no such file"),
        (lambda file: file.write_bytes(b""), "no Railbird data"),
        (lambda file: file.write_text("a shopping list" * 20), "is no database"),
        (lambda file: file.write_bytes(file.read_bytes()[:30000]), "damaged"),
        (zero_a_page, "damaged"),
        (lambda file: run_sql(file, "DROP TABLE streaks"), "streaks is missing"),
        (lambda file: run_sql(file, "DELETE FROM members"), "a row that is gone"),
        (lambda file: run_sql(file, "DROP TABLE schema_migrations"), "another program"),
        (lambda file: run_sql(file, "INSERT INTO schema_migrations VALUES (999)"), "newer Railbird"),
    ],
)
async def test_a_bad_backup_is_refused_and_the_database_untouched(old, tmp_path, spoil, complaint):
    live = first_format_file(tmp_path / "live.db")
    before = live.read_bytes()
    spoil(old)
    with pytest.raises(UserError, match=complaint):
        await restore(settings_for(live, tmp_path), old, force=True)
    assert live.read_bytes() == before


async def test_a_server_moves_to_postgres_and_plays_on(postgres_url, tmp_path, logged_errors):
    file = str(tmp_path / "railbird.db")
    settings = settings_for(file, tmp_path)
    async with open_server(file) as server:
        await busy_member(server)
        async with migrated_database(settings):
            with pytest.raises(TryAgainError, match="a bot is running"):
                await move(settings, postgres_url)
        await move(settings, postgres_url)
        assert await contents(postgres_url) == await contents(file)
        with pytest.raises(UserError, match="--force"):
            await move(settings, postgres_url)

        server.location = postgres_url
        await server.restart()
        await server.answer(server.bob, server.daily)
        assert len((await contents(postgres_url))["attempts"]) == len((await contents(file))["attempts"]) + 1


async def test_a_move_that_would_alter_a_row_leaves_nothing_behind(postgres_url, old, tmp_path):
    run_sql(old, "UPDATE memberships SET name = 'A' || char(0) || 'nn' WHERE name = 'Ann'")
    with pytest.raises(SettingsError, match="copy of memberships differs"):
        await move(settings_for(old, tmp_path), postgres_url)
    assert await contents(postgres_url) == {}


async def test_a_long_copy_can_be_cancelled_at_shutdown(old):
    endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT COUNT(*) FROM n"
    with pytest.raises(TimeoutError):
        async with asyncio.timeout(0.2), open_file(old) as file:
            await file.all(endless)


HALTS_MIDWAY = """
import os, signal, sys, time
from bot.cli import main
from bot.operations import restore

def halt(*_):
    os.kill(os.getpid(), signal.{})
    time.sleep(30)

restore._give_owner_and_mode = halt
main()
"""


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("ending", ["SIGTERM", "SIGKILL"])
async def test_an_interrupted_restore_leaves_no_copy_for_long(old, tmp_path, ending):
    target = tmp_path / "data" / "rail[bird].db"
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", HALTS_MIDWAY.format(ending), "restore", old),
        env=os.environ | {"RAILBIRD_DATABASE": str(target)},
        cwd=tmp_path,
    )
    assert await child.wait() != 0
    assert bool(list(target.parent.glob("*.partial*"))) == (ending == "SIGKILL")
    async with migrated_database(settings_for(target, tmp_path)):
        assert not list(target.parent.glob("*.partial*"))


async def test_a_backup_does_not_claim_to_know_discords_commands(db, location, tmp_path):
    await db.write(process_state.put, "commands:1", "digest")
    await back_up(location, tmp_path / "copy.db")
    async with open_file(tmp_path / "copy.db") as copy:
        assert await process_state.get(copy, "commands:1") is None
