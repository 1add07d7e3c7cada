import json
import logging
import subprocess
import sys

import pytest

from bot.operations.logs import RedactingFormatter
from bot.operations.redaction import passwords, shown

URL = "postgresql://railbird:s3%2Fcret@db/railbird"
OTHER_TOKEN = "M" * 26 + ".Gabcde." + "x" * 38


def formatted(as_json, message, *arguments, **more):
    record = logging.makeLogRecord(
        {"name": "bot", "levelname": "ERROR", "msg": message, "args": arguments, **more}
    )
    return RedactingFormatter(["our.own.token", *passwords(URL)], as_json).format(record)


@pytest.mark.parametrize("as_json", [True, False])
@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("Authorization: Bot our.own.token", "our.own.token"),
        (f"login with {OTHER_TOKEN} failed", OTHER_TOKEN),
        (URL, "s3%2Fcret"),
        ("password 's3/cret' refused", "s3/cret"),
        ("POST /api/v10/interactions/123/SESAME/callback", "SESAME"),
        ("url='/api/v10/webhooks/123/SESAME?wait=1'", "SESAME"),
        ("{'id': 1, 'token': 'SESAME'}", "SESAME"),
        ("bucket 123+aW50ZXJhY3Rpb246SESAME", "SESAME"),
    ],
)
def test_no_secret_survives_in_a_message_a_field_or_a_chained_traceback(as_json, text, secret):
    try:
        raise ExceptionGroup("outer", [OSError(text)]) from ValueError(text)
    except ExceptionGroup:
        line = formatted(as_json, "failed: %s", text, exc_info=sys.exc_info(), request=[text])
    assert secret not in line
    assert line.count("[redacted]") == 4
    assert secret not in formatted(as_json, "a mistake in the format: %d", text)


def test_a_crash_is_logged_as_json_without_the_token(tmp_path):
    script = """
from bot.operations.logs import start_logging
from bot.settings import Settings
start_logging(Settings(DISCORD_TOKEN="Bot our.own.token", log_format="json"))
raise RuntimeError("sent our.own.token")
"""
    crashed = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert crashed.returncode == 1
    assert json.loads(crashed.stderr)["traceback"].endswith("RuntimeError: sent [redacted]")
    assert "our.own.token" not in crashed.stderr


def test_a_json_record_is_one_line_with_its_fields():
    line = formatted(True, "two\nlines", rows=3)
    assert "\n" not in line
    fields = json.loads(line)
    assert fields.pop("time").endswith("+00:00")
    assert fields == {"level": "ERROR", "logger": "bot", "message": "two\nlines", "rows": 3}


@pytest.mark.parametrize("url", ["postgres://u:a@b/c #d@db/x", "mysql://u:a@db/x"])
def test_a_location_is_shown_without_its_password_however_badly_that_is_written(url):
    assert shown(url).endswith("://u:[redacted]@db/x")
