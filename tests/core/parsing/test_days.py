from datetime import date

import pytest

from core.errors import UserError
from core.parsing.schedule import parse_day

TODAY = date(2026, 3, 2)


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        (" Tomorrow ", "2026-03-03"),
        ("2026/4/1", "2026-04-01"),
        ("1st of April", "2026-04-01"),
        ("Sept. 3, 2027", "2027-09-03"),
        ("14mar", "2026-03-14"),
        ("5 Jan", "2027-01-05"),
        ("29 Feb", "2028-02-29"),
    ],
)
def test_dates_are_read_as_people_type_them(typed, day):
    assert parse_day(typed, TODAY, TODAY) == date.fromisoformat(day)


@pytest.mark.parametrize("typed", ["", "03/04", "3/4/2026", "31 April", "2026-13-01", "9999-12-31", "5 ma"])
def test_ambiguous_and_impossible_dates_are_refused(typed):
    with pytest.raises(UserError, match="14 March"):
        parse_day(typed, TODAY, TODAY)
