import asyncio
from datetime import timedelta

import pytest

from bot.operations import lifecycle
from bot.operations.automatic_backups import BEFORE_MIGRATION_KEPT, AutomaticBackups
from bot.settings import SettingsError
from tests.support.databases import first_format_file, settings_for
from tests.support.server import DAY, START


@pytest.fixture
def file(tmp_path):
    return first_format_file(tmp_path / "railbird.db")


def days_held(backups):
    return sorted(path.name.split("-")[1][4:8] for path in backups.folder.glob("railbird-2*.db"))


async def test_one_backup_a_day_is_taken_and_only_ours_are_rotated_away(file, tmp_path):
    settings = settings_for(file, tmp_path, backup_days=3)
    settings.backup_dir.mkdir()
    others = [settings.backup_dir / n for n in ("mine.db", "other-20200101T000000Z-scheduled-abcd.db")]
    for path in (*others, settings.backup_dir / "railbird-20260302T000000Z-scheduled-abcd.db.x.partial"):
        path.touch()
    for half_days in range(10):
        await AutomaticBackups(settings).take_if_due_and_rotate(START + half_days * DAY / 2)

    assert days_held(AutomaticBackups(settings)) == ["0304", "0305", "0306"]
    assert all(path.exists() for path in others)
    assert not list(settings.backup_dir.glob("*.partial"))


async def test_while_backups_fail_the_last_good_one_stays_but_not_for_thirty_days(file, tmp_path):
    backups = AutomaticBackups(settings_for(file, tmp_path))
    await backups.take_if_due_and_rotate(START)
    file.write_text("wrecked" * 99)
    for days, held in ((28, ["0302"]), (29, [])):
        with pytest.raises(SettingsError):
            await backups.take_if_due_and_rotate(START + days * DAY)
        assert days_held(backups) == held


async def test_a_failing_migration_cannot_fill_the_disk_and_the_schedule_can_be_off(file, tmp_path):
    backups = AutomaticBackups(settings_for(file, tmp_path, backup_hours=0))
    for seconds in range(8):
        await backups.take("before-migration", START + timedelta(seconds=seconds))
        backups.drop_surplus()
    await backups.take_if_due_and_rotate(START + 2 * DAY)
    assert days_held(backups) == ["0302"] * BEFORE_MIGRATION_KEPT


async def test_the_running_bot_backs_up_by_itself(server, tmp_path, monkeypatch):
    monkeypatch.setattr(lifecycle, "FIRST_UPKEEP_SECONDS", 0)
    settings = settings_for(server.location, tmp_path)
    async with lifecycle.operating(settings, server.bot, server.workers), asyncio.timeout(30):
        while AutomaticBackups(settings).newest() is None:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    assert "scheduled" in next(settings.backup_dir.iterdir()).name
