from datetime import time

import pytest

from core.errors import UserError
from core.parsing.schedule import parse_time, parse_zone


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        *((typed, time(9)) for typed in ("9", "09:00", "9am", "9 A.M.", "0900", "9h", "09:00:00")),
        *((typed, time(18, 30)) for typed in ("18:30", "6:30pm", "6.30 PM", "18h30", "1830")),
        ("12am", time(0)),
        ("12pm", time(12)),
        ("noon", time(12)),
    ],
)
def test_times_are_read_as_people_type_them(typed, expected):
    assert parse_time(typed) == expected


@pytest.mark.parametrize("typed", ["24:00", "9:60", "13pm", "0am", "", "9:5", "morning"])
def test_an_impossible_time_is_refused(typed):
    with pytest.raises(UserError, match="09:00"):
        parse_time(typed)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("europe/london", "Europe/London"),
        ("New York", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("EST", "America/New_York"),
        ("utc", "UTC"),
    ],
)
def test_zones_are_read_by_name_city_or_abbreviation(typed, expected):
    assert parse_zone(typed) == expected


@pytest.mark.parametrize("typed", ["GMT+2", "IST", "../../etc/passwd", "Europe", ""])
def test_an_unclear_zone_is_not_guessed(typed):
    with pytest.raises(UserError, match="pick from the list"):
        parse_zone(typed)
