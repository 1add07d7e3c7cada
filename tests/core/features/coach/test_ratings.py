from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.drills.scenario import Level
from core.features.coach.rules.glicko import Glicko
from core.features.coach.rules.ratings import Ratings
from tests.support.learners import START, rated_answer

ANSWERS = st.lists(
    st.builds(
        rated_answer, st.sampled_from(["outs", "icm", "bubble"]), st.booleans(), level=st.sampled_from(Level)
    ),
    max_size=40,
)


def test_glicko_matches_the_worked_example_in_glickmans_paper():
    games = [(Glicko(1400, 30), 1), (Glicko(1550, 100), 0), (Glicko(1700, 300), 0)]
    after = Glicko(1500, 200, 0.06).after_games(games)
    # The paper rounds as it goes.
    assert after.rating == pytest.approx(1464.06, abs=0.01)
    assert after.deviation == pytest.approx(151.52, abs=0.01)
    assert after.volatility == pytest.approx(0.05999, abs=1e-5)


def test_time_away_adds_doubt_but_never_more_than_a_newcomers():
    ratings = Ratings()
    ratings.play([rated_answer(is_right=turn % 4 > 0) for turn in range(50)])
    now, month, age = (ratings.overall.at(START + timedelta(days)) for days in (0, 30, 5000))
    assert now.deviation < month.deviation < age.deviation == 350
    assert now.rating == age.rating


def test_one_right_answer_promotes_nobody_and_a_dozen_reach_the_top_level():
    ratings, levels = Ratings(), []
    for _ in range(12):
        levels.append(ratings.of("outs").level)
        ratings.play([rated_answer(level=levels[-1])])
    assert levels[:2] == [Level.BEGINNER] * 2
    assert list(dict.fromkeys(levels)) == list(Level)


def test_grinding_easy_spots_does_not_outrank_a_good_record_on_hard_ones():
    grinder, strong = Ratings(), Ratings()
    grinder.play([rated_answer(level=Level.BEGINNER)] * 1000)
    strong.play([rated_answer(is_right=turn % 4 > 0, level=Level.ADVANCED) for turn in range(100)])
    assert grinder.overall.glicko.rating == 1700 < strong.overall.glicko.rating
    before = strong.overall.glicko.rating
    strong.play([rated_answer(level=Level.BEGINNER)])
    assert strong.overall.glicko.rating == before


@settings(derandomize=True, deadline=None, max_examples=50)
@given(ANSWERS, ANSWERS)
def test_answers_move_ratings_their_way_and_can_be_wound_back(earlier, later):
    ratings = Ratings()
    ratings.play(earlier)
    kept, steps = dict(ratings.held), []
    for answer in later:
        steps += ratings.play([answer])
        gain = ratings.of(answer.topic).glicko.rating - steps[-1].topic_before.glicko.rating
        assert gain >= 0 if answer.is_right else gain < 0
    ratings.rewind(steps)
    assert ratings.held == kept
