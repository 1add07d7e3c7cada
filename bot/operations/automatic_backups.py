"""Automatic backups: on a schedule, before a migration and before a restore."""

import asyncio
import logging
import re
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal

from platformdirs import user_data_path

from bot.operations.backup import PARTIAL, draft_beside, put_in_place, write_copy
from bot.operations.failures import explained
from bot.settings import Settings
from core.db.connect import expanded, file_of
from core.features.privacy.rules import LONGEST_BACKUP_DAYS

log = logging.getLogger(__name__)

Reason = Literal["scheduled", "before-migration", "before-restore"]

BEFORE_MIGRATION_KEPT = 5
"""A migration that keeps failing under a supervisor must not fill the disk."""
_STAMP = "%Y%m%dT%H%M%SZ"
_ABANDONED_AFTER = timedelta(days=1)


@dataclass(frozen=True, order=True)
class _Found:
    made_at: datetime
    path: Path
    reason: str
    is_whole: bool

    @property
    def is_backup(self) -> bool:
        """False for an unfinished file, and for a database that a restore replaced, which may be damaged."""
        return self.is_whole and self.reason != "before-restore"


class AutomaticBackups:
    """The folder is the only record, so the schedule survives restarts. Other files in it are left alone."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        file = file_of(settings.database)
        home = file.parent if file else user_data_path("railbird")
        with explained(str(settings.backup_dir), "the backup folder"):
            self.folder = expanded(settings.backup_dir) if settings.backup_dir else home / "backups"
        self._stem = file.stem if file else "postgres"

    def new_path(self, reason: Reason, now: datetime) -> Path:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return self.folder / f"{self._stem}-{now:{_STAMP}}-{reason}-{secrets.token_hex(2)}.db"

    async def take(self, reason: Reason, now: datetime) -> Path:
        with explained(str(self.folder), "the backup folder"):
            path = self.new_path(reason, now)
            with draft_beside(path) as draft:
                with explained(self._settings.database):
                    rows = await write_copy(self._settings.database, draft)
                await asyncio.to_thread(put_in_place, draft, path)
        log.info("Backed up", extra={"file": path, "rows": rows})
        return path

    def newest(self) -> datetime | None:
        return max((found.made_at for found in self._found() if found.is_backup), default=None)

    async def take_if_due_and_rotate(self, now: datetime) -> None:
        """Takes the scheduled backup if it is due, and rotates."""
        await asyncio.to_thread(self._redate_those_ahead, now)
        newest, hours = await asyncio.to_thread(self.newest), self._settings.backup_hours
        try:
            if hours and (newest is None or abs(now - newest) >= timedelta(hours=hours)):
                await self.take("scheduled", now)
        finally:
            await asyncio.to_thread(self.rotate, now)

    def rotate(self, now: datetime) -> None:
        """Deletes expired backups. The newest is kept for up to 29 days, in case later ones are failing."""
        everything = self._found()
        backups = [found for found in everything if found.is_backup]
        for found in everything:
            days = LONGEST_BACKUP_DAYS - 1 if found in backups[-1:] else self._settings.backup_days
            lifetime = _ABANDONED_AFTER if PARTIAL in found.path.name else timedelta(days=days)
            if now - found.made_at >= lifetime:
                found.path.unlink(missing_ok=True)

    def _redate_those_ahead(self, now: datetime) -> None:
        """One named by a clock that ran ahead would pass for the newest, and never expire."""
        for found in self._found():
            if found.made_at > now + timedelta(days=1):
                name = found.path.name.replace(f"{found.made_at:{_STAMP}}", f"{now:{_STAMP}}")
                found.path.rename(found.path.with_name(name))

    def drop_surplus(self) -> None:
        taken = [found for found in self._found() if found.is_backup and found.reason == "before-migration"]
        for found in taken[:-BEFORE_MIGRATION_KEPT]:
            found.path.unlink(missing_ok=True)

    def _found(self) -> list[_Found]:
        """Oldest first."""
        name = re.compile(rf"{re.escape(self._stem)}-(\d{{8}}T\d{{6}}Z)-([a-z-]+)-[0-9a-f]{{4}}\.db(.*)")
        return sorted(
            _Found(datetime.strptime(match[1], _STAMP).replace(tzinfo=UTC), path, match[2], not match[3])
            for path in self.folder.glob("*")
            if (match := name.fullmatch(path.name))
        )
