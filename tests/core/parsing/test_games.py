import pytest

from core.errors import UserError
from core.parsing.games import parse_game


@pytest.mark.parametrize(
    ("typed", "game"),
    [("Texas Hold’em", "holdem"), ("PLO", "omaha"), ("Omaha Hi/Lo", "omaha8"), ("7-card stud", "stud")],
)
def test_a_game_is_found_by_its_usual_names(typed, game):
    assert parse_game(typed, ("holdem", "omaha", "omaha8", "stud")) == game


def test_a_game_that_is_not_offered_is_refused_with_those_that_are():
    with pytest.raises(UserError, match="holdem, omaha"):
        parse_game("stud", ("holdem", "omaha"))
