"""Storage failures as one line for an operator, sorted by whether trying again could help."""

import errno
import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from bot.operations.redaction import passwords, redacted, shown
from bot.settings import SettingsError, TryAgainError
from core.db.restore_lock import OccupiedError
from core.errors import StoreUnavailableError, UserError
from core.text import escape, plain

_NO_ACCESS = "Choose a place that this user may read and write, or change its permissions."
_NO_ROOM = "Free some disk space."
_RESTORE = "Check the path, or use a backup: railbird restore FILE"
# By SQLite's own words, which outlive its error codes on the way out of the writer's thread.
_SQLITE = {
    "not a database": (True, _RESTORE),
    "malformed": (True, _RESTORE),
    "unable to open": (True, _NO_ACCESS),
    "readonly": (True, _NO_ACCESS),
    "locked": (False, "Close the other program that is writing to it."),
    "is full": (False, _NO_ROOM),
    "in time": (False, "Check the disk."),
    "I/O error": (False, "Check the disk, and that it has room."),
}
_POSTGRES = {
    "28": (True, "Check the URL's user and password."),
    "3D": (True, "Create that database, or correct its name in the URL."),
    "3F": (True, "Create the schema, or correct search_path in the URL."),
    "42": (True, "Give Railbird an empty database that its user owns."),
    "22": (True, "A value does not fit its column."),
    "23": (True, "A row breaks one of its table's rules."),
}
_DROP_PARAMETER = "Take that parameter out of the URL."
# By their words: a pooler gives one code to all its refusals, and the driver's own have none.
_POSTGRES_WORDS = {
    "unrecognized configuration parameter": _DROP_PARAMETER,
    "unsupported startup parameter": _DROP_PARAMETER,
    "authentication failed": _POSTGRES["28"][1],
    "no such database": _POSTGRES["3D"][1],
    "rejected SSL upgrade": "The URL asks for TLS, and the server has none. Turn it on, or change the URL.",
    "parameter must be one of": "Correct it in the URL.",
    "root certificate file": "Add sslrootcert=system to the URL, or sslrootcert=FILE for the host's own.",
    "certificate verify failed": (
        "Check the URL's host, or give the host's root certificate as sslrootcert=FILE. "
        "With channel_binding=require, the certificate is always verified."
    ),
}
_UNREACHABLE = "Check that the server is up, and the URL's host and port."


@contextmanager
def explained(location: str, role: str = "the database") -> Iterator[None]:
    """Raises `SettingsError` for what a restart cannot fix, and `TryAgainError` for the rest."""
    try:
        yield
    except Exception as error:
        if (verdict := _verdict(error, location)) is None:
            raise
        lasting, reason = verdict
        reason = redacted(" ".join(reason.split()), passwords(location))
        raise (SettingsError if lasting else TryAgainError)(
            f"Cannot use {role} {shown(location)}: {reason}"
        ) from None


@contextmanager
def explained_argument(location: str, role: str) -> Iterator[None]:
    """Like `explained`, for a file or URL from the command line: a fault in it is bad input."""
    try:
        with explained(location, role):
            yield
    except SettingsError as error:
        raise refusal(str(error)) from None


def refusal(text: str) -> UserError:
    """An error whose text is escaped, so that a path survives when the command line strips Markdown."""
    return UserError(escape(text, limit=len(text) + 1))


def _verdict(error: Exception, location: str) -> tuple[bool, str] | None:
    is_url = "://" in location
    if isinstance(error, UserError):
        return True, plain(str(error))
    if isinstance(error, OccupiedError):
        return False, f"{error}."
    cause = error
    if isinstance(error, StoreUnavailableError):
        cause = _driver_error(error)
        if is_url and (advice := next((a for w, a in _POSTGRES_WORDS.items() if w in str(cause)), "")):
            return True, f"{str(cause).splitlines()[0].rstrip('.')}. {advice}"
        if is_url and isinstance(cause, FileNotFoundError) and re.search("ssl(root)?cert=", location):
            return True, f"{cause}. Check the files that the URL's sslrootcert, sslcert and sslkey name."
        if isinstance(cause, ValueError):
            # Its text can quote a piece of the password.
            return True, "That URL is malformed. In a password, write @ as %40, / as %2F and # as %23."
    text = str(cause).rstrip(".") or "no answer in time"
    if state := getattr(cause, "sqlstate", None):
        lasting, advice = _POSTGRES.get(state[:2], (False, _UNREACHABLE))
    elif is_url and isinstance(error, StoreUnavailableError):
        lasting, advice = False, _UNREACHABLE
    elif isinstance(error, sqlite3.Error | StoreUnavailableError):
        lasting, advice = next((v for words, v in _SQLITE.items() if words in text), (True, _RESTORE))
    elif isinstance(error, OSError):
        lasting = error.errno not in (errno.ENOSPC, errno.EDQUOT)
        text = f"{error.strerror} ({error.filename})" if error.filename else text
        advice = _NO_ACCESS if lasting else _NO_ROOM
    else:
        return None
    return lasting, f"{text}. {advice}"


def _driver_error(error: StoreUnavailableError) -> Exception:
    cause = error.__cause__ or error.__context__
    return cause if isinstance(cause, Exception) else error
