"""Reading a `postgresql://` URL as hosts write it.

asyncpg sends the server each parameter that it does not know. libpq's own would be refused there, and a
pooler refuses nearly all.
"""

import ssl
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode

from core.errors import UserError

CONNECT_SECONDS = 10
# We bound our own waits, and find out by ourselves whether there is a pooler.
_NOT_NEEDED = (
    "keepalives",
    "keepalives_idle",
    "keepalives_interval",
    "keepalives_count",
    "tcp_user_timeout",
    "pgbouncer",
)


@dataclass(frozen=True)
class Address:
    arguments: dict[str, Any]
    """For `asyncpg.connect`."""
    search_path: str | None


def read_url(url: str) -> Address:
    base, _, query = url.partition("?")
    given = {name: value for name, value in parse_qsl(query) if name not in _NOT_NEEDED}
    search_path, seconds = given.pop("search_path", None), given.pop("connect_timeout", "0")
    if not seconds.isdecimal():
        raise UserError("The URL's `connect_timeout` is a whole number of seconds, like 10.")
    binding = given.pop("channel_binding", "prefer")
    if binding not in ("disable", "prefer", "require"):
        raise UserError("The URL's `channel_binding` is disable, prefer or require.")
    arguments: dict[str, Any] = {"timeout": int(seconds) or CONNECT_SECONDS}
    # asyncpg has no channel binding. A verified certificate keeps out the same impostor.
    if binding == "require" or given.get("sslrootcert") == "system":
        given["sslmode"] = "verify-full"
        if given.setdefault("sslrootcert", "system") == "system":
            arguments["ssl"] = _trusting_the_system(given)
    return Address({"dsn": f"{base}?{urlencode(given, quote_via=quote)}", **arguments}, search_path)


def _trusting_the_system(given: dict[str, str]) -> ssl.SSLContext:
    context = ssl.create_default_context()
    if "sslcert" in given:
        context.load_cert_chain(given["sslcert"], given.get("sslkey"), given.get("sslpassword", ""))
    return context
