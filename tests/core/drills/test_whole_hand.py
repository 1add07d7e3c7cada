"""Seeded hands, played with some poor choices."""

from datetime import UTC, datetime
from random import Random

import pytest

from core.answers.rules import Posting
from core.drills.grading import TOSS_UP
from core.drills.stocked import Sample
from core.drills.supply import Format, Supply, is_daily_flop, is_daily_table
from core.drills.syllabus import TOPICS
from core.drills.tracks import Track
from core.drills.whole_hand import jobs
from core.drills.whole_hand.hand import WholeHand
from core.features.play import messages
from core.features.play.rules import Turn
from core.poker.street import Street
from tests.support.budgets import ANSWER_BUDGET, PICTURE, QUESTION_BUDGET, seen

NOW = datetime(2026, 3, 2, tzinfo=UTC)


def played(seed, supply):
    rng, turns = Random(seed), []
    step = jobs.first_step(seed, supply, Sample())
    while spot := step.scenario:
        choice = rng.randrange(len(spot.options)) if rng.random() < 0.2 else spot.options.index(spot.best)
        turns.append(Turn(Posting(1, "play", spot, NOW), 1, len(turns) + 1, Track.CASH, step.hand, choice))
        step = jobs.next_step(turns[-1].hand_after.model_dump_json(), None, step.streets)
    return turns, step.hand


@pytest.mark.parametrize(
    "seed", [*range(3), *(pytest.param(n, marks=pytest.mark.slow) for n in range(3, 24))]
)
def test_each_step_fits_a_phone_speaks_the_coachs_tags_and_keeps_off_the_dailies_spots(seed):
    supply = Supply(list(Format)[seed % 2])
    turns, hand = played(seed, supply)
    assert len({*hand.hero_cards, *hand.opponent_cards, *hand.board}) == 9
    assert WholeHand.model_validate_json(hand.model_dump_json()) == hand
    assert not is_daily_table(hand.table)
    assert not is_daily_flop(int(hand.flop_id.partition("-")[0]))
    assert turns[0].street is Street.PREFLOP
    for turn in turns:
        spot = turn.posting.scenario
        topic = TOPICS[spot.topic].module
        assert spot.spot["format"] == supply.format
        assert spot.concept == TOSS_UP if spot.is_toss_up else spot.concept in topic.CONCEPTS
        assert all(option.mistake in (None, *topic.MISTAKES) for option in spot.options)
        assert len(seen(messages.question_message(turn, PICTURE))) <= QUESTION_BUDGET
        assert len(seen(messages.answer_message(turn, PICTURE, is_new=True))) <= ANSWER_BUDGET
    assert len(seen(messages.ending_message(hand, turns, PICTURE))) <= ANSWER_BUDGET
