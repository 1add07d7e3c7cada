"""Keeping secrets out of whatever we print."""

import os
import re
from collections.abc import Iterable
from urllib.parse import unquote

from core.db.connect import is_postgres

MASK = "[redacted]"

# Each pattern's first group is the text before the secret, which stays.
_SHAPES = tuple(
    map(
        re.compile,
        (
            r"(/(?:webhooks|interactions)/\d+/)[^\s/?'\"]+",
            r"(?i)(token['\"]?\s?[:=]\s?['\"])[^'\"]+",
            # "interaction:" in base 64 starts an interaction's token.
            r"()aW50ZXJhY3Rpb246[\w-]*",
            r"()(?<![\w-])[\w-]{23,28}\.[\w-]{6}\.[\w-]{27,}",
            r"(postgres(?:ql)?://[^:/\s]*:)\S*(?=@)",
            r"([?&](?:ssl)?password=)[^&\s]+",
        ),
    )
)


def redacted(text: str, secrets: Iterable[str] = ()) -> str:
    """Masks these secrets, and anything shaped like a token or a URL's password."""
    for secret in sorted(filter(None, secrets), key=len, reverse=True):
        text = text.replace(secret, MASK)
    for shape in _SHAPES:
        text = shape.sub(rf"\1{MASK}", text)
    return text


def passwords(location: str) -> list[str]:
    """A URL's password, as typed and decoded. A URL parser would miss one with a raw `/` or `#` in it."""
    if not is_postgres(location):
        return []
    typed = re.findall(r"://[^:/]*:(.*)@", location) + re.findall(r"[?&]password=([^&]*)", location)
    return [*typed, *map(unquote, typed), os.environ.get("PGPASSWORD", "")]


def shown(location: str) -> str:
    """A database's location without its password."""
    return redacted(re.sub(r"(://[^:/]*:).*@", rf"\1{MASK}@", location))
