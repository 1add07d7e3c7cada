from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.drills.scenario import Grade
from core.drills.syllabus import TOPICS
from core.errors import UserError
from core.features.contests.rules import Programme
from core.features.duel.rules import Duel, Outcome, check_challenge
from core.features.quiz.rules import TimedAnswer, standings

SECOND = timedelta(seconds=1)
QUESTIONS, ALLOWED = 3, 30

sheets = st.lists(
    st.lists(st.tuples(st.sampled_from(Grade), st.integers(-2, 60)), min_size=1, max_size=QUESTIONS),
    max_size=8,
)


@settings(derandomize=True, deadline=None)
@given(sheets)
def test_a_rank_is_one_more_than_the_players_with_more_points_or_as_many_sooner(sheets):
    def merit(sheet):
        times = [min(max(taken, 0), ALLOWED) for grade, taken in sheet if grade.is_right]
        return sum(grade.points for grade, _ in sheet), -sum(times) - ALLOWED * (QUESTIONS - len(times))

    answers = [
        TimedAnswer(n, grade, taken * SECOND) for n, sheet in enumerate(sheets) for grade, taken in sheet
    ]
    ranks = {place.member_id: place.rank for place in standings(answers, QUESTIONS, ALLOWED * SECOND)}
    assert ranks == {
        n: 1 + sum(merit(other) > merit(own) for other in sheets) for n, own in enumerate(sheets)
    }


def test_a_programme_meets_every_topic_before_repeating_one_and_gets_harder():
    length = len(TOPICS)
    assert {Programme().spot(turn, length, seed=7)[0] for turn in range(1, length + 1)} == set(TOPICS)
    levels = [Programme().spot(turn, 5, seed=7)[1] for turn in range(1, 6)]
    assert levels == ["beginner", "beginner", "intermediate", "intermediate", "advanced"]


def test_a_member_may_send_ten_challenges_in_any_day():
    now = datetime(2026, 3, 2, tzinfo=UTC)
    sent = [Duel(n, 1, 1, n, 1, 2, Programme(), now, now, None, outcome=Outcome.DRAWN) for n in range(10)]
    check_challenge(1, 3, sent[:9], now)
    check_challenge(1, 3, sent, now + timedelta(days=1))
    with pytest.raises(UserError, match="10 challenges in a day"):
        check_challenge(1, 3, sent, now)
