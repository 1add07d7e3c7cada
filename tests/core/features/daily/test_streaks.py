from datetime import date

from hypothesis import given, settings
from hypothesis import strategies as st

from core.features.daily.rules.calendar import DAY
from core.features.daily.rules.streaks import replay

FIRST = date(2026, 1, 1)


def streak_of(diary):
    """One letter a day: Played, Missed, Excused and missed, or No challenge."""
    days = [(FIRST + n * DAY, letter) for n, letter in enumerate(diary)]
    return replay(
        [day for day, letter in days if letter == "P"], [day for day, letter in days if letter in "PM"]
    )


def test_seven_days_earn_a_freeze_that_covers_one_missed_day():
    assert streak_of("P" * 6 + "MP").length == 1
    assert streak_of("P" * 7 + "MP").length == 8
    assert streak_of("P" * 7 + "MMP").length == 1


def test_two_freezes_is_the_most():
    assert streak_of("P" * 28).freezes == 2
    assert streak_of("P" * 28 + "MMP").length == 29
    assert streak_of("P" * 28 + "MMMP").length == 1
    assert streak_of("P" * 28 + "MMMP").best == 28


@settings(derandomize=True, deadline=None)
@given(st.text("PPPPPMEN", max_size=90))
def test_replaying_agrees_with_living_through_each_day(diary):
    length = best = freezes = played = 0
    for letter in diary + "P":
        if letter == "P":
            length, played = length + 1, played + 1
            best, freezes = max(best, length), min(2, freezes + (played % 7 == 0))
        elif letter == "M":
            length, freezes = (length, freezes - 1) if freezes else (0, 0)
    streak = streak_of(diary + "P")
    assert (streak.length, streak.best, streak.freezes) == (length, best, freezes)
