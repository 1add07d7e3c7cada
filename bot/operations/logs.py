"""The log: one JSON object a line, or text on a terminal, with the secrets masked."""

import json
import logging
import sys
import threading
from collections.abc import Sequence
from datetime import UTC, datetime

from bot.operations.redaction import passwords, redacted
from bot.settings import Settings

log = logging.getLogger(__name__)

_BUILT_IN = {*vars(logging.makeLogRecord({})), "message", "asctime"}


class RedactingFormatter(logging.Formatter):
    """It masks the finished text, so a secret is caught in arguments, `extra` fields and tracebacks alike."""

    def __init__(self, secrets: Sequence[str], as_json: bool) -> None:
        super().__init__()
        self._secrets = secrets
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        head = {"time": time, "level": record.levelname, "logger": record.name}
        try:
            message = record.getMessage()
        except (TypeError, ValueError):
            # Left to fail, logging would print the arguments unmasked.
            message = f"{record.msg} {record.args}"
        body = {"message": message} | {k: v for k, v in vars(record).items() if k not in _BUILT_IN}
        if record.exc_info:
            body["traceback"] = self.formatException(record.exc_info)
        body = {key: self._masked(value) for key, value in body.items()}
        if self._as_json:
            return json.dumps(head | body)
        message, traceback = body.pop("message"), body.pop("traceback", "")
        line = " ".join((*head.values(), message, *(f"{key}={value}" for key, value in body.items())))
        return f"{line}\n{traceback}".rstrip()

    def _masked(self, value: object) -> object:
        return value if isinstance(value, int | float | None) else redacted(str(value), self._secrets)


def start_logging(settings: Settings) -> None:
    as_json = settings.log_format == "json" or (settings.log_format is None and not sys.stderr.isatty())
    handler = logging.StreamHandler()
    handler.setFormatter(
        RedactingFormatter([settings.required_token(), *passwords(settings.database)], as_json)
    )
    level = logging.getLevelNamesMapping()[settings.log_level.upper()]
    # At debug level discord.py logs whole payloads, with members' names and what they typed.
    logging.basicConfig(level=max(level, logging.INFO), handlers=[handler], force=True)
    for package in ("bot", "cogs", "core"):
        logging.getLogger(package).setLevel(level)
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
    logging.getLogger("discord.client").addFilter(lambda record: "voice will NOT" not in str(record.msg))
    logging.captureWarnings(True)
    sys.excepthook = lambda _kind, error, _traceback: log.critical("Crashed", exc_info=error)
    threading.excepthook = lambda failure: log.error("A thread failed", exc_info=failure.exc_value)
    sys.unraisablehook = lambda failure: log.error("A clean-up failed", exc_info=failure.exc_value)
