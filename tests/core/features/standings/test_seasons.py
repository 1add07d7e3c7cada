from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.features.daily.rules.calendar import Span
from core.features.standings.rules.boards import answers_for_accuracy
from core.features.standings.rules.seasons import (
    Team,
    TeamTotal,
    monthly_span,
    places,
    places_after_recount,
    rank_teams,
)


def test_a_monthly_season_is_what_other_seasons_leave_of_the_month():
    taken = [Span(date(2028, 1, 20), date(2028, 2, 3)), Span(date(2028, 2, 10), date(2028, 2, 12))]
    assert str(monthly_span(date(2028, 2, 5), taken)) == "4–9 Feb 2028"
    assert str(monthly_span(date(2028, 2, 13), taken)) == "13–29 Feb 2028"
    assert monthly_span(date(2028, 3, 9), taken) == Span(date(2028, 3, 1), date(2028, 3, 31))


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(1, 5), st.booleans()), max_size=12))
def test_a_recount_with_the_same_points_keeps_every_place_whoever_was_erased(field):
    old = places([points for points, _ in field])
    kept = {member: points for member, (points, erased) in enumerate(field) if not erased}
    assert places_after_recount([old[member] for member in kept], kept) == {m: old[m] for m in kept}


def test_a_recount_moves_members_around_an_erased_one():
    assert places_after_recount([1, 3], {1: 100, 2: 200}) == {2: 1, 1: 3}


def test_a_team_wins_by_neither_size_nor_one_lucky_answer():
    def order(**teams):
        totals = [TeamTotal(Team(0, name), 1, mean * n, n) for name, (mean, n) in teams.items()]
        return [standing.total.team.name for standing in rank_teams(totals)]

    assert order(big=(70, 3000), small=(75, 60)) == ["small", "big"]
    assert order(lucky=(100, 1), good=(80, 200), poor=(50, 200), idle=(0, 0)) == ["good", "lucky", "poor"]


@pytest.mark.parametrize(("closed", "needed"), [(0, 1), (1, 1), (2, 2), (6, 3), (7, 4), (30, 15), (400, 20)])
def test_accuracy_needs_half_of_the_dailies_within_limits(closed, needed):
    assert answers_for_accuracy(closed) == needed
