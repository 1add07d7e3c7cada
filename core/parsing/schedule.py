"""A posting time and a time zone, as admins type them."""

import re
import unicodedata
from datetime import time
from functools import cache
from importlib.resources import files

from core.errors import UserError
from core.text import quote

_TIME = re.compile(r"(\d{1,2})(?:[:.h ]?(\d\d))?(?::00)? ?(?:([ap])\.?m?\.?|h)?")
_NAMED_TIMES = {"noon": time(12), "midday": time(12), "midnight": time(0)}
_POPULAR_ZONES = (
    "UTC",
    "America/New_York",
    "America/Chicago",
    "America/Denver",
    "America/Los_Angeles",
    "America/Sao_Paulo",
    "Europe/London",
    "Europe/Berlin",
    "Europe/Moscow",
    "Asia/Kolkata",
    "Asia/Singapore",
    "Asia/Tokyo",
    "Australia/Sydney",
)
# The zone database has some of these as fixed offsets, which would drift by an hour each summer.
_ABBREVIATIONS = {
    name: zone
    for names, zone in (
        ("et est edt eastern", "America/New_York"),
        ("ct cdt central", "America/Chicago"),
        ("mt mst mdt mountain", "America/Denver"),
        ("pt pst pdt pacific", "America/Los_Angeles"),
        ("uk bst", "Europe/London"),
        ("cet cest", "Europe/Berlin"),
        ("aest aedt", "Australia/Sydney"),
    )
    for name in names.split()
}


def parse_time(typed: str) -> time:
    text = typed.strip().casefold()
    if text in _NAMED_TIMES:
        return _NAMED_TIMES[text]
    if match := _TIME.fullmatch(text):
        hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
        if minute < 60 and (1 <= hour <= 12 if half else hour < 24):
            return time(hour % 12 + 12 * (half == "p") if half else hour, minute)
    raise UserError(f"I can't read the time {quote(typed)}. Type it like `09:00`, `18:30` or `7pm`.")


@cache
def _zones() -> dict[str, str]:
    names = files("tzdata").joinpath("zones").read_text("utf-8").split()
    # Etc/GMT+2 is two hours behind GMT, the opposite of what anyone means.
    usable = [name for name in names if "/" in name and not name.startswith("Etc/")]
    return {_key(name): name for name in ("UTC", "GMT", *sorted(usable))}


def _key(text: str) -> str:
    unaccented = "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    return " ".join(unaccented.replace("_", " ").casefold().split())


def suggest_zones(typed: str) -> list[str]:
    """The zones whose names contain the text, cities that start with it first."""
    key = _key(typed)
    if not key:
        return list(_POPULAR_ZONES)
    matches = [name for known, name in _zones().items() if key in known]
    matches.sort(key=lambda name: (name not in _POPULAR_ZONES, not _city(name).startswith(key)))
    return list(dict.fromkeys([_ABBREVIATIONS[key], *matches] if key in _ABBREVIATIONS else matches))


def _city(zone: str) -> str:
    return _key(zone.rpartition("/")[2])


def parse_zone(typed: str) -> str:
    key = _key(typed)
    if zone := _ABBREVIATIONS.get(key) or _zones().get(key):
        return zone
    suggestions = suggest_zones(typed)
    cities = [name for name in suggestions if _city(name) == key]
    if len(cities) == 1:
        return cities[0]
    examples = " or ".join(f"`{name}`" for name in suggestions[:3] or ("Europe/London", "America/New_York"))
    raise UserError(
        f"I don't know the time zone {quote(typed)}. Start typing a big city near you and pick from the "
        f"list, like {examples}."
    )
