"""What the six topics that come from the postflop solver share."""

import json
import subprocess
import sys
from collections import Counter
from itertools import product

import numpy as np
import pytest

from core.calculators.postflop import calculate
from core.drills.from_seed import deal
from core.drills.grading import GOOD_LOSS
from core.drills.postflop.dealing import POSTFLOP_TOPICS, NoQuestion
from core.drills.postflop.making import make_spots, preflop_ranges
from core.drills.postflop.shipped import STOCK_FILE, shipped_for, shipped_format, shipped_spots
from core.drills.postflop.solved_spot import VERSION, SolvedSpot
from core.drills.scenario import Grade, Level
from core.drills.supply import Format, Supply
from core.drills.syllabus import TOPICS
from core.explain.postflop.facts import HandFacts
from core.poker.postflop.margins import margin
from core.poker.ranges import without_cards
from core.poker.street import Street
from tests.support.scenarios import FIRST_SEEDS, check_scenario, sample

every_topic = pytest.mark.parametrize("topic", POSTFLOP_TOPICS)
SPOTS = {spot.id: spot for spot in shipped_spots()}


def first_scenarios(topic):
    return [scenario for level in Level for scenario in sample(topic, level, FIRST_SEEDS)]


def check_the_calculator_agrees(scenario):
    spot = scenario.spot
    assert spot["solver"] == "postflop"
    answer = {(each["action"], each["to"]): each for each in calculate(**spot["arguments"]).data["options"]}
    # A call's EV moves with the whole pot that it contests, the bet included.
    pot = spot["pot"] + (spot.get("bet") or 0)
    best = max(each["ev"] for each in answer.values())
    for option in scenario.options:
        again = answer[option.action, option.to]
        assert option.grade.is_right == (best - again["ev"] <= GOOD_LOSS * spot["pot"])
        # Before the river, an action that is not taken leads to play that has hardly been solved.
        if option.frequency or spot["street"] == "river":
            assert option.ev == pytest.approx(again["ev"], abs=0.02 * pot)
        assert option.frequency == pytest.approx(again["frequency"], abs=0.1)


def test_the_syllabus_marks_these_topics_as_the_postflop_solvers():
    assert {name for name, topic in TOPICS.items() if topic.solver == "postflop"} == set(POSTFLOP_TOPICS)


@pytest.mark.parametrize("topic", ["barrel", "river-bet", "river-call"])
def test_the_arguments_ask_the_calculator_the_same_question(topic):
    check_the_calculator_agrees(sample(topic, Level.ADVANCED, FIRST_SEEDS)[0])


@pytest.mark.slow
def test_the_calculator_agrees_on_every_street_raise_size_and_lock():
    kinds = {
        (each.spot["street"], each.spot["arguments"].get("raises"), each.spot["opponent"]): each
        for topic in POSTFLOP_TOPICS
        for each in first_scenarios(topic)
    }
    assert len(kinds) >= 12
    for scenario in kinds.values():
        check_the_calculator_agrees(scenario)


@every_topic
def test_no_grade_is_finer_than_the_margin_and_mixed_actions_are_right(topic):
    for scenario in first_scenarios(topic):
        spot = SPOTS[scenario.spot["source"]]
        solution, faces_a_bet = spot.solution, scenario.spot["bet"] > 0
        lines = {each.line for each in spot.picks if each.topic == topic}
        least = min(margin(solution, line) for line in lines) / scenario.spot["pot"]
        assert scenario.options[0].action == ("fold" if faces_a_bet else "check")
        assert sum(option.frequency for option in scenario.options) == pytest.approx(1, abs=0.025)
        for option in scenario.options:
            if option.grade is Grade.BEST:
                assert option.loss < 0.025
            else:
                assert option.loss > least and option.frequency <= 0.01


@every_topic
def test_the_story_adds_up_to_the_pot_and_names_any_lock(topic):
    for scenario in first_scenarios(topic):
        spot, figure = scenario.spot, scenario.figure
        assert float(figure.pot.removesuffix("bb")) == pytest.approx(spot["pot"] + spot["bet"])
        assert [seat.cards for seat in figure.seats if seat.hero] == [tuple(spot["hand"])]
        assert sum(not seat.folded for seat in figure.seats) == 2
        named = {"standard": "the equilibrium", "tight": "a tight player", "station": "a calling station"}
        assert named[spot["opponent"]] in scenario.question
        assert ("lock" in spot["arguments"]) == (spot["opponent"] != "standard")


@pytest.mark.parametrize("for_daily", [False, True])
@pytest.mark.parametrize("format", Format)
def test_each_supply_has_every_topic_and_level_with_more_than_one_answer(format, for_daily):
    picks = [each for spot in shipped_for(Supply(format, for_daily)) for each in spot.picks]
    answers = Counter(key[:2] for key in {(each.topic, each.level, each.right) for each in picks})
    assert [key for key in product(POSTFLOP_TOPICS, Level) if answers[key] < 2] == []


def test_a_deal_keeps_to_the_spots_that_it_is_handed():
    spot = next(spot for spot in shipped_spots() if "river-bet" in spot.topics)
    level = next(each.level for each in spot.picks if each.topic == "river-bet")
    handed = [SolvedSpot.from_bytes(spot.to_bytes())]
    assert handed == [spot]
    assert deal("river-bet", level, 1, spots=handed).spot["source"] == spot.id
    with pytest.raises(NoQuestion):
        deal("c-bet", level, 1, spots=handed)


def test_a_spot_of_another_version_is_refused():
    header, _, arrays = shipped_spots()[0].to_bytes().partition(b"\n")
    with pytest.raises(ValueError, match="version"):
        SolvedSpot.from_bytes(
            json.dumps(json.loads(header) | {"version": VERSION + 1}).encode() + b"\n" + arrays
        )


@pytest.mark.parametrize("street", [Street.FLOP, Street.TURN, Street.RIVER])
def test_the_stored_equities_are_the_counted_ones(street):
    spot = next(spot for spot in shipped_spots() if spot.street is street and spot.picks)
    last = spot.picks[-1]
    stored = spot.facts(last, last.combos[-1], swap=9)
    counted = HandFacts(stored.solution, last.line, stored.hand)
    assert stored.opponent.equity == pytest.approx(counted.opponent.equity, abs=0.003)
    assert stored.range_equities == pytest.approx(counted.range_equities, abs=0.01)


@pytest.mark.slow
def test_dealing_does_not_load_the_solvers():
    script = (
        "import sys; from core.drills.from_seed import deal; from core.drills.scenario import Level;"
        f"[deal(topic, Level.ADVANCED, 0) for topic in {POSTFLOP_TOPICS}]; sys.exit('numba' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_stock_is_small():
    assert len(STOCK_FILE.read_bytes()) < 8.5e6


@pytest.mark.slow
def test_shipped_flops_start_from_the_preflop_solvers_ranges():
    for spot in [spot for spot in shipped_spots() if spot.number == 0][:6]:
        ranges = preflop_ranges(spot.story.on_board(()))
        for stored, solved in zip(spot.solution.spot.ranges, ranges, strict=True):
            live = without_cards(solved / solved.max(), spot.story.board)
            assert np.abs(stored - live).sum() < 0.1 * live.sum()


@pytest.mark.slow
def test_a_seed_makes_its_shipped_flop_again():
    made, shipped = make_spots(1, shipped_format(1)), SPOTS["1-0"]
    assert made[0].setting == shipped.setting
    assert made[0].solution.ev == pytest.approx(shipped.solution.ev, abs=0.01 * shipped.story.state.pot)


@pytest.mark.slow
def test_new_spots_can_be_dealt():
    made = make_spots(10_001)
    for topic, level in {each[:2] for spot in made for each in spot.picks}:
        check_scenario(deal(topic, level, 0, spots=made), topic, level)
