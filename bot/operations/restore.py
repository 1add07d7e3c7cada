"""Making a SQLite file the database: restoring a backup, and moving to PostgreSQL."""

import os
import shutil
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from bot.operations.automatic_backups import AutomaticBackups
from bot.operations.backup import draft_beside, put_in_place, write_copy
from bot.operations.failures import explained, explained_argument, refusal
from bot.operations.redaction import shown
from bot.settings import Settings
from core.db import copying, schema
from core.db.connect import PATIENT_SECONDS, connected, file_of, is_postgres
from core.db.database import Tx
from core.db.restore_lock import occupying
from core.db.sqlite_file import open_file, sidecars
from core.errors import UserError
from core.runtime import process_state, restores

_Finish = Callable[[Tx], Awaitable[None]]
"""Last changes to the copy, before it becomes the database."""


@dataclass(frozen=True)
class Restored:
    rows: int
    replaced: Path | None
    """Where the database that was there has been saved."""


async def restore(
    settings: Settings, file: Path, *, force: bool = False, now: datetime | None = None
) -> Restored:
    with explained_argument(str(file), "the backup"):
        await _check(file)

    async def note_the_loss(tx: Tx) -> None:
        await process_state.forget_synced_commands(tx)
        await restores.note(tx, now or datetime.now(UTC))

    return _unless_refused(await _replace_or_refuse(settings, file, force, note_the_loss), settings.database)


async def move(settings: Settings, url: str, *, force: bool = False) -> Restored:
    if is_postgres(settings.database) or not is_postgres(url):
        raise UserError(
            "This moves SQLite to PostgreSQL. Leave RAILBIRD_DATABASE as the file, and give a URL like "
            "postgresql://railbird@localhost/railbird. For any other move, use backup and restore."
        )
    with explained(settings.database):
        file = file_of(settings.database)
        assert file is not None
        await _check(file)
        # A running bot would go on writing answers that the copy lacks.
        async with occupying(settings.database, alone=True):
            outcome = await _replace_or_refuse(settings.model_copy(update={"database": url}), file, force)
    return _unless_refused(outcome, url)


async def _check(file: Path) -> None:
    if not file.is_file():  # noqa: ASYNC240
        raise UserError("There is no such file.")
    async with open_file(file) as source:
        try:
            versions = await source.check()
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError as error:
            raise UserError(f"It is damaged, or is no database ({error}). Nothing was changed.") from None
    if not versions:
        raise UserError("It holds no Railbird data. Nothing was changed.")


def _unless_refused(outcome: Restored | None, location: str) -> Restored:
    if outcome is None:
        raise refusal(f"There is a database at {shown(location)} already. To replace it, add --force.")
    return outcome


async def _replace_or_refuse(
    settings: Settings, file: Path, force: bool, finish: _Finish | None = None
) -> Restored | None:
    """None if there is a database, and we may not replace it."""
    with explained(settings.database):
        async with occupying(settings.database, alone=True):
            if target := file_of(settings.database):
                return await _replace_file(settings, target, file, force, finish)
            return await _replace_tables(settings, file, force, finish)


async def _replace_file(
    settings: Settings, target: Path, file: Path, force: bool, finish: _Finish | None
) -> Restored | None:
    occupied = _holds_data(target)
    if occupied and not force:
        return None
    with draft_beside(target) as draft:
        rows = await write_copy(str(file), draft)
        if finish:
            async with open_file(draft) as copy:
                await finish(copy)
        replaced = _set_aside(settings, target) if occupied else None
        _give_owner_and_mode(draft, target)
        put_in_place(draft, target)
    return Restored(rows, replaced)


def _holds_data(file: Path) -> bool:
    return file.exists() and file.stat().st_size > 0


def _set_aside(settings: Settings, target: Path) -> Path:
    """Keeps the old database and its log byte for byte, since it may be damaged or from a newer release."""
    backups = AutomaticBackups(settings)
    with explained(str(backups.folder), "the backup folder"):
        saved = backups.new_path("before-restore", datetime.now(UTC))
        for original, copy in zip((target, *sidecars(target)), (saved, *sidecars(saved)), strict=True):
            if original.exists():
                with draft_beside(copy) as draft:
                    shutil.copyfile(original, draft)
                    draft.replace(copy)
    return saved


def _give_owner_and_mode(draft: Path, target: Path) -> None:
    """A restore by root must leave a file that the bot's user can write."""
    with suppress(OSError):
        like = (target if target.exists() else target.parent).stat()
        if os.name == "posix":
            os.chown(draft, like.st_uid, like.st_gid)
        shutil.copymode(target, draft)


async def _replace_tables(
    settings: Settings, file: Path, force: bool, finish: _Finish | None
) -> Restored | None:
    async with connected(settings.database, PATIENT_SECONDS) as db, open_file(file) as source:
        try:
            occupied = await db.read(schema.applied)
        except UserError:
            raise UserError("Its tables are not of this release. Use a new, empty database.") from None
        if occupied and not force:
            return None
        backups = AutomaticBackups(settings)
        replaced = await backups.take("before-restore", datetime.now(UTC)) if occupied else None

        async def refill(tx: Tx) -> int:
            await copying.drop_tables(tx)
            rows = await copying.copy(source, tx)
            if finish:
                await finish(tx)
            await copying.refresh_statistics(tx)
            return rows

        return Restored(await db.write(refill), replaced)
