"""A posting time, a time zone and a date, as admins type them.

dateutil is not used for dates, because it would guess at `03/04`, `5` or `10:30`.
"""

import re
import unicodedata
from contextlib import suppress
from datetime import date, time, timedelta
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

_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_DAY, _MONTH, _YEAR = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?", r"(?P<month>[a-z]{3,9})", r"(?P<year>20\d\d)"
_FORMS = (
    rf"{_YEAR} (?P<month>\d{{1,2}}) {_DAY}",
    rf"{_DAY} ?(?:of )?{_MONTH}(?: {_YEAR})?",
    rf"{_MONTH} ?{_DAY}(?: {_YEAR})?",
)
_DAYS_AHEAD = {"today": 0, "now": 0, "tomorrow": 1}
_YEARS_BETWEEN_LEAP_DAYS = 4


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


def parse_day(typed: str, today: date, earliest: date) -> date:
    """A date without a year is the first such day from `earliest` on. 03/04 is refused: it is two dates."""
    text = " ".join(re.sub(r"[-/.,]", " ", typed.casefold()).split())
    if text in _DAYS_AHEAD:
        return today + timedelta(days=_DAYS_AHEAD[text])
    for form in _FORMS:
        if (match := re.fullmatch(form, text, re.ASCII)) is None:
            continue
        named = (number for number, name in enumerate(_MONTHS, 1) if name.startswith(match["month"]))
        month = int(match["month"]) if match["month"].isdigit() else next(named, 0)
        coming = range(earliest.year, earliest.year + _YEARS_BETWEEN_LEAP_DAYS + 1)
        for year in [int(match["year"])] if match["year"] else coming:
            with suppress(ValueError):
                day = date(year, month, int(match["day"]))
                if match["year"] or day >= earliest:
                    return day
    raise UserError(
        f"I can't read the date {quote(typed)}. Type it like `14 March`, `{today}` or `tomorrow`."
    )
