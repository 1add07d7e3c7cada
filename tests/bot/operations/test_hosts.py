"""What differs from one host to the next: its platform, its paths, its SQLite and its clock."""

import asyncio
import signal
import sqlite3
from datetime import UTC, datetime, timedelta

import pytest
from dotenv import dotenv_values

from bot import run
from bot.operations.automatic_backups import AutomaticBackups
from bot.operations.doctor import examine
from bot.operations.lifecycle import migrated_database
from bot.settings import SettingsError, load_settings
from tests.support.databases import first_format_file, settings_for


@pytest.fixture
def host(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RAILBIRD_DATABASE", str(first_format_file(tmp_path / "railbird.db")))
    return monkeypatch


async def assert_doctor_and_start_up_say(words):
    assert [each for each in await examine() if each.verdict == "FIX" and words in each.text]
    with pytest.raises(SettingsError, match=words):
        async with migrated_database(load_settings()):
            pass


@pytest.mark.parametrize("setting", ["RAILBIRD_DATABASE", "RAILBIRD_BACKUP_DIR"])
async def test_the_home_of_a_user_who_does_not_exist_is_explained(host, setting):
    host.setenv(setting, "~nosuchuser/x")
    await assert_doctor_and_start_up_say("no home folder for ~nosuchuser")


async def test_an_old_sqlite_is_named(host):
    host.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    await assert_doctor_and_start_up_say("needs 3.35 or later")


async def test_ctrl_c_stops_gracefully_where_the_loop_takes_no_signal_handlers(monkeypatch):
    def as_on_windows(*_):
        raise NotImplementedError

    monkeypatch.setattr(asyncio.get_running_loop(), "add_signal_handler", as_on_windows)
    handlers = {each: signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)}
    try:
        with run._stop_signal() as stop:
            signal.raise_signal(signal.SIGINT)
            await asyncio.wait_for(stop.wait(), 5)
    finally:
        for each, handler in handlers.items():
            signal.signal(each, handler)


async def test_a_backup_named_a_year_ahead_neither_stops_the_schedule_nor_stays_for_a_year(tmp_path):
    backups = AutomaticBackups(settings_for(first_format_file(tmp_path / "a.db"), tmp_path))
    now = datetime(2026, 3, 2, tzinfo=UTC)
    await backups.take("scheduled", now + timedelta(days=365))
    for days in (0, 0.01, 8):
        await backups.take_if_due_and_rotate(now + timedelta(days=days))
        assert len(list(backups.folder.iterdir())) == 1
    assert backups.newest() == now + timedelta(days=8)


def test_the_example_settings_choose_a_compose_profile(pytestconfig):
    profile = dotenv_values(pytestconfig.rootpath / ".env.example")["COMPOSE_PROFILES"]
    assert f"profiles: [{profile}]" in (pytestconfig.rootpath / "compose.yaml").read_text()
