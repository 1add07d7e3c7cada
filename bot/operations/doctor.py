"""`railbird doctor`: what would stop the bot, and how to put it right. It writes nothing."""

import difflib
import errno
import os
import shutil
import socket
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic_settings import DotEnvSettingsSource

from bot.invite import application_id
from bot.operations.automatic_backups import AutomaticBackups
from bot.operations.failures import explained
from bot.operations.redaction import shown
from bot.settings import Settings, SettingsError, TryAgainError, load_settings
from core.db import schema
from core.db.connect import check_sqlite, connected, file_of
from core.db.database import Tx
from core.db.restore_lock import lock_file
from core.db.sqlite_file import open_file, sidecars
from core.errors import UserError
from core.text import count

LOW_DISK_MIB = 200

Verdict = Literal["ok", "note", "FIX"]
_Outcome = tuple[Verdict, str]


@dataclass(frozen=True)
class Finding:
    subject: str
    verdict: Verdict
    text: str


async def examine() -> list[Finding]:
    try:
        settings = load_settings()
    except SettingsError as error:
        return [Finding("Settings", "FIX", line) for line in str(error).splitlines()]
    checks: dict[str, Callable[[Settings], Awaitable[_Outcome]]] = {
        "Settings": _names,
        "Token": _token,
        "Database": _database,
        "Backups": _backups,
        "Health endpoint": _endpoint,
    }
    findings = []
    for subject, check in checks.items():
        try:
            findings.append(Finding(subject, *await check(settings)))
        except (SettingsError, TryAgainError) as error:
            findings.append(Finding(subject, "FIX", str(error)))
    return findings


async def _names(settings: Settings) -> _Outcome:
    """Looks for misspelt settings, which would otherwise be ignored in silence."""
    prefix = "RAILBIRD_"
    known = {name.upper(): prefix + name.upper() for name in Settings.model_fields} | {
        "TOKEN": "DISCORD_TOKEN"
    }
    given = {name.upper() for name in (*os.environ, *DotEnvSettingsSource(Settings).env_vars)}
    notes = []
    for name in sorted(given - {*known.values()}):
        if name.startswith(prefix):
            near = difflib.get_close_matches(name.removeprefix(prefix), known, n=1)
            notes.append(f"{name} is not a setting." + (f" Did you mean {known[near[0]]}?" if near else ""))
    return ("note", " ".join(notes)) if notes else ("ok", "All are valid.")


async def _token(settings: Settings) -> _Outcome:
    application = application_id(settings.required_token())
    return "ok", f"It is for application {application}. Only Discord can tell whether it is current."


async def _database(settings: Settings) -> _Outcome:
    with explained(settings.database):
        if file := file_of(settings.database):
            versions = await _check_file(file)
        else:
            async with connected(settings.database) as db:
                versions = await db.read(_check_tables)
    where = str(file or shown(settings.database))
    if file and (free := _free_mib(file.parent)) < LOW_DISK_MIB:
        return "FIX", f"The disk of {where} has only {free} MiB free. Make room."
    if not versions:
        return "ok", f"{where} will be set up on the first run."
    if behind := len(schema.known_versions() - versions):
        return "ok", f"{where} will be backed up and given {count(behind, 'migration')} on the next run."
    return "ok", f"{where} is {'sound' if file else 'reachable'}, and in the current format."


async def _check_file(file: Path) -> frozenset[int]:
    check_sqlite()
    _check_writable(file.parent)
    for part in (file, lock_file(file), *sidecars(file)):
        if part.exists() and not os.access(part, os.R_OK | os.W_OK):
            raise PermissionError(errno.EACCES, "No permission to write", str(part))
    if not file.exists():  # noqa: ASYNC240
        return frozenset()
    async with open_file(file) as opened:
        return await opened.check()


async def _check_tables(tx: Tx) -> frozenset[int]:
    versions = await schema.applied(tx)
    if versions != schema.known_versions() and not await schema.may_create_tables(tx):
        raise UserError("Its user cannot create tables. Give Railbird a database that its user owns.")
    return versions


async def _backups(settings: Settings) -> _Outcome:
    try:
        backups = AutomaticBackups(settings)
    except UserError:
        return "note", "Not checked until the database is put right."
    with explained(str(backups.folder), "the backup folder"):
        _check_writable(backups.folder)
        newest = backups.newest()
    if (free := _free_mib(backups.folder)) < LOW_DISK_MIB:
        return "FIX", f"The disk of {backups.folder} has only {free} MiB free. Make room."
    if not settings.backup_hours:
        return "note", "Scheduled backups are off. RAILBIRD_BACKUP_HOURS=24 turns them on."
    latest = f"The newest is of {newest:%Y-%m-%d %H:%M} UTC." if newest else "There is none yet."
    plan = f"Every {count(settings.backup_hours, 'hour')}, kept {count(settings.backup_days, 'day')}"
    return "ok", f"{plan}, in {backups.folder}. {latest}"


async def _endpoint(settings: Settings) -> _Outcome:
    host, port = settings.health_host, settings.health_port
    if port is None:
        return "ok", "Off. RAILBIRD_HEALTH_PORT turns it on."
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            return "note", f"Port {port} is in use, as it should be if the bot is running."
        return "FIX", f"Cannot listen on {host}:{port}. Check RAILBIRD_HEALTH_HOST and RAILBIRD_HEALTH_PORT."
    return "ok", f"It will listen on {host}:{port}."


def _nearest_existing(folder: Path) -> Path:
    return next(place for place in (folder, *folder.absolute().parents) if place.exists())


def _check_writable(folder: Path) -> None:
    place = _nearest_existing(folder)
    if not place.is_dir():
        raise NotADirectoryError(errno.ENOTDIR, "Not a folder", str(place))
    if not os.access(place, os.W_OK | os.X_OK):
        raise PermissionError(errno.EACCES, "No permission to write", str(place))


def _free_mib(folder: Path) -> int:
    return shutil.disk_usage(_nearest_existing(folder)).free // 2**20
