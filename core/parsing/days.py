"""A date, as admins type it. dateutil is not used, because it would guess at `03/04`, `5` or `10:30`."""

import re
from contextlib import suppress
from datetime import date, timedelta

from core.errors import UserError
from core.text import quote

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
