"""PostgreSQL as it is hosted: behind a pooler, over TLS, and over a network that fails."""

import asyncio

import pytest

from bot.operations.backup import back_up
from bot.operations.lifecycle import migrated_database
from bot.operations.restore import restore
from bot.settings import SettingsError, TryAgainError
from core.db.connect import connected
from core.db.schema import migrate
from core.errors import StoreUnavailableError
from core.runtime import process_state
from tests.support.busy_member import busy_member
from tests.support.databases import settings_for
from tests.support.middlemen import link_to, pgbouncer
from tests.support.server import open_server


async def increment(tx):
    await tx.lock(7_654_321)
    await process_state.put(tx, "n", str(int(await process_state.get(tx, "n") or 0) + 1))


async def test_a_silent_connection_is_given_up_and_the_server_frees_its_locks(postgres_url):
    async def lose_touch(tx):
        await increment(tx)
        link.freeze()
        await increment(tx)

    async with connected(postgres_url) as direct:
        await migrate(direct)
    async with link_to(postgres_url) as link, connected(link.url, seconds=1) as db, asyncio.timeout(30):
        await asyncio.gather(*(db.read(process_state.get, "n") for _ in range(5)))
        with pytest.raises(StoreUnavailableError, match="no answer in time"):
            await db.write(lose_touch)
        link.thaw()
        await asyncio.sleep(1.2)
        await db.write(increment)
        assert await db.read(process_state.get, "n") == "1"


@pytest.mark.parametrize("then", ["commit", "query", "query at once"])
@pytest.mark.parametrize("politely", [True, False])
async def test_a_restart_in_mid_transaction_is_unavailability(postgres_url, then, politely):
    async def interrupted(tx):
        await increment(tx)
        if politely:
            pid = await tx.value("SELECT pg_backend_pid()")
            await other.read(lambda tx: tx.value("SELECT pg_terminate_backend(?, 5000)", pid))
        else:
            link.cut()
        if then != "query at once":
            await asyncio.sleep(0.05)
        if then != "commit":
            await increment(tx)

    async with link_to(postgres_url) as link, connected(link.url) as db, connected(postgres_url) as other:
        await db.write(lambda tx: tx.run("CREATE TABLE process_state (name TEXT PRIMARY KEY, value TEXT)"))
        with pytest.raises(StoreUnavailableError):
            await db.write(interrupted)
        assert await db.read(process_state.get, "n") is None


@pytest.mark.parametrize("mode", ["session", "transaction"])
async def test_everything_works_through_pgbouncer(postgres_url, tmp_path, logged_errors, mode):
    async with pgbouncer(postgres_url, mode) as (url, _):
        settings, file = settings_for(url, tmp_path), tmp_path / "copy.db"
        async with open_server(url) as server:
            await busy_member(server)
        async with migrated_database(settings) as db:
            await asyncio.gather(*(db.write(increment) for _ in range(50)))
            await back_up(url, file)
            with pytest.raises(TryAgainError, match="a bot is running"):
                await restore(settings, file, force=True)
            await db.write(increment)
        await restore(settings, file, force=True)
        async with migrated_database(settings) as db:
            assert await db.read(process_state.get, "n") == "50"


async def test_the_lock_against_restores_holds_back_no_vacuum(postgres_url, tmp_path):
    sql = """SELECT backend_xmin, backend_xid FROM pg_stat_activity JOIN pg_locks USING (pid)
             WHERE locktype = 'advisory' AND objid = hashtext(current_schema())::oid"""
    async with migrated_database(settings_for(postgres_url, tmp_path)) as db:
        assert [tuple(row) for row in await db.read(lambda tx: tx.all(sql))] == [(None, None)]


async def test_hosted_urls_work_or_name_their_true_cause(postgres_url, tmp_path, monkeypatch):
    async def start(url):
        async with migrated_database(settings_for(url, tmp_path)) as db:
            assert await db.read(process_state.get, "n") is None

    async with pgbouncer(postgres_url) as (url, certificate):
        for parameters, cause in {
            "sslrootcert=system": "certificate verify failed",
            "sslmode=require&channel_binding=require": "certificate verify failed",
            "sslmode=verify-full&sslrootcert=/no/such.pem": "Check the files",
            "sslmode=sometimes": "sslmode.* must be one of",
            "connect_timeout=soon": "whole number of seconds",
            "channel_binding=yes": "disable, prefer or require",
            "colour=blue": "colour.*out of the URL",
        }.items():
            with pytest.raises(SettingsError, match=cause):
                await start(f"{url}&{parameters}")
        with pytest.raises(SettingsError, match=r"no such database.*correct its name"):
            await start(url.replace("?", "x?"))
        with pytest.raises(SettingsError, match=r"colour.*out of the URL"):
            await start(f"{postgres_url}&colour=blue")

        await start(f"{url}&connect_timeout=5&channel_binding=prefer&keepalives=1&pgbouncer=true")
        await start(f"{url}&channel_binding=require&sslrootcert={certificate}")
        monkeypatch.setenv("SSL_CERT_FILE", certificate)
        await start(f"{url}&sslmode=verify-full&sslrootcert=system")
        await start(f"{url}&sslmode=require&channel_binding=require")
