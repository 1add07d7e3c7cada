"""A verified copy of the database. A backup is a SQLite file, whichever engine it came from."""

import asyncio
import glob
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.operations.failures import explained, explained_argument, refusal
from core.db import copying
from core.db.connect import PATIENT_SECONDS, connected, file_of
from core.db.restore_lock import lock_file
from core.db.sqlite_file import open_file, sidecars
from core.errors import UserError
from core.runtime import process_state

PARTIAL = ".partial"
_NO_DATABASE = "There is no Railbird database there."


async def back_up(location: str, file: Path, *, force: bool = False) -> int:
    """Returns the number of rows. The file appears whole or not at all."""
    with explained(location):
        source = file_of(location)
    with explained_argument(str(file), "the file"):
        _check_target(file, source, force)
        draft = _new_draft(file)
    with _removed_after(draft):
        with explained(location):
            rows = await write_copy(location, draft)
        with explained_argument(str(file), "the file"):
            _check_target(file, source, force)
            await asyncio.to_thread(put_in_place, draft, file)
    return rows


def _check_target(file: Path, source: Path | None, force: bool) -> None:
    if source and file.resolve() in (source, lock_file(source), *sidecars(source)):
        raise refusal("It is part of the database itself. Choose another name.")
    if file.is_dir():
        raise refusal(f"It is a folder. Name a file, like {file / 'railbird-backup.db'}")
    if file.exists() and not (force and file.is_file()):
        raise refusal("It exists. Choose another name, or add --force to replace it.")
    if not file.parent.is_dir():
        raise refusal("Its folder does not exist. Create that first.")


async def write_copy(location: str, empty_file: Path) -> int:
    """Fills the file from the database, and checks it. Returns the number of rows."""
    if source := file_of(location):
        if not source.is_file():
            raise UserError(_NO_DATABASE)
        async with open_file(source) as live:
            await live.snapshot_into(empty_file)
    else:
        async with connected(location, PATIENT_SECONDS) as db, open_file(empty_file) as copy:
            await copy.run("BEGIN")
            await db.read(copying.copy, copy)
            await copy.run("COMMIT")
    async with open_file(empty_file) as copy:
        if not await copy.check():
            raise UserError(_NO_DATABASE)
        await process_state.forget_synced_commands(copy)
        return await copying.count_rows(copy)


@contextmanager
def draft_beside(file: Path) -> Iterator[Path]:
    """An empty file on the same disk, readable by its owner alone."""
    with _removed_after(_new_draft(file)) as draft:
        yield draft


def remove_drafts(file: Path) -> None:
    """Those that a killed process left: each may be a whole copy of members' data."""
    for draft in file.parent.glob(f"{glob.escape(file.name)}.????????{PARTIAL}*"):
        draft.unlink(missing_ok=True)


def _new_draft(file: Path) -> Path:
    remove_drafts(file)
    handle, name = tempfile.mkstemp(PARTIAL, f"{file.name}.", file.parent)
    os.close(handle)
    return Path(name)


@contextmanager
def _removed_after(draft: Path) -> Iterator[Path]:
    try:
        yield draft
    finally:
        for leftover in (draft, *sidecars(draft)):
            leftover.unlink(missing_ok=True)


def put_in_place(draft: Path, file: Path) -> None:
    with draft.open("rb+") as written:
        os.fsync(written.fileno())
    for stale in sidecars(file):
        stale.unlink(missing_ok=True)
    draft.replace(file)
    if os.name == "posix":
        folder = os.open(file.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
