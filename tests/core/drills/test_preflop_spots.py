"""The shipped preflop spots, and the questions that the topics make of them."""

from collections import Counter

import numpy as np
import pytest

from core.calculators.preflop import calculate
from core.drills.from_seed import deal
from core.drills.preflop.hands import DOUBT
from core.drills.preflop.shipped import SPOTS_FILE, shipped_spots
from core.drills.preflop.spot import Facing, Stage, game_of, state_of
from core.drills.scenario import Level
from core.drills.supply import Format, Supply
from core.drills.syllabus import TOPICS
from core.poker.cards import CLASS_NAMES, cards_named, class_of, combo_of
from core.poker.preflop import equities_against
from core.poker.preflop_solver.solver import solve
from core.poker.ranges import range_of_classes
from scripts.build_preflop_spots import ACCURACY, LEAST_SHARE, lines_of, solve_line
from tests.support.scenarios import check_scenario, sample

SOLVED = [name for name, topic in TOPICS.items() if topic.solver == "preflop"]
EITHER_FORMAT = ("open", "facing-open", "facing-3-bet")
SPOTS = {spot.id: spot for spot in shipped_spots()}


def solved(topic, level):
    return [each for each in sample(topic, level) if "solver" in each.spot]


@pytest.mark.parametrize(
    ("stage", "facing"),
    [(Stage.CASH, Facing.THREE_BET), (Stage.BUBBLE, Facing.OPEN), (Stage.BOUNTY, Facing.SHOVE)],
)
def test_the_shipped_spots_are_what_the_solver_gives_now(stage, facing):
    fresh = solve_line(stage, next(lines_of(stage, facing)))[-1]
    (shipped,) = (spot for spot in shipped_spots() if spot.arguments == fresh.arguments)
    assert shipped.packed.choices == fresh.packed.choices
    assert shipped.packed.margin == fresh.packed.margin
    assert shipped.decision.ev == pytest.approx(fresh.decision.ev, abs=DOUBT), "run build_preflop_spots"
    assert shipped.decision.shares == pytest.approx(fresh.decision.shares, abs=0.01)


def test_a_stored_decision_gives_the_solvers_replies():
    line = next(lines_of(Stage.MIDDLE, Facing.NOBODY))
    stored = solve_line(Stage.MIDDLE, line)[-1].decision
    live = solve(game_of(line), state_of(line), ACCURACY).at(stored.state)
    for hand in map(CLASS_NAMES.index, ("AKo", "76s")):
        choice = stored.packed.offered[-1]
        (all_fold, replies), expected = stored.replies(choice, hand), live.replies(choice, hand)
        assert all_fold == pytest.approx(expected.all_fold, abs=0.005)
        likeliest, theirs = (
            max(each, key=lambda reply: reply.chance) for each in (replies, expected.replies)
        )
        assert (likeliest.seat, likeliest.choice) == (theirs.seat, theirs.choice)
        assert (likeliest.chance, likeliest.equity) == pytest.approx(
            (theirs.chance, theirs.equity), abs=0.005
        )


def test_the_file_is_small():
    assert len(SPOTS_FILE.read_bytes()) < 3_000_000


@pytest.mark.parametrize(
    "topic", [pytest.param(topic, marks=[pytest.mark.slow] * (topic != "steal")) for topic in SOLVED]
)
def test_the_arguments_ask_the_calculator_the_same_question(topic):
    for scenario in (solved(topic, level)[0] for level in (Level.BEGINNER, Level.ADVANCED)):
        answer = calculate(**scenario.spot["arguments"]).data
        priced = {(each["action"], each["to"]): each["ev_bb"] for each in answer["options"]}
        margin = SPOTS[scenario.spot["source"]].packed.margin
        for option in scenario.options:
            ev = priced[option.action, option.to]
            assert option.ev == pytest.approx(ev, abs=0.15, rel=0.1)
            assert (max(priced.values()) - ev <= margin) == option.grade.is_right


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("topic", SOLVED)
def test_every_option_is_real_and_the_solvers_play_is_right(topic, level):
    for scenario in solved(topic, level):
        grid = scenario.answer_figure
        shares = {action.label: action.share for action in grid.actions}
        assert grid.marked == class_of(*cards_named(scenario.spot["hand"]))
        assert all(shares[option.label] >= LEAST_SHARE - 0.002 for option in scenario.options[1:])
        assert sum(option.frequency for option in scenario.options if option.grade.is_right) >= 0.97
        best = max(option.ev for option in scenario.options)
        margin = SPOTS[scenario.spot["source"]].packed.margin
        assert all(option.grade.is_right or best - option.ev > margin for option in scenario.options)


@pytest.mark.parametrize("level", Level)
def test_a_call_of_a_shove_is_worth_its_equity_against_the_range_on_screen(level):
    calls = [each for each in solved("facing-3-bet", level) if each.concept == "all-in"]
    assert len(calls) > 15
    for scenario in calls:
        state = state_of(scenario.spot["arguments"])
        shover = range_of_classes(np.array(scenario.ranges[0].figure.weights))
        equity = equities_against(shover)[combo_of(*cards_named(scenario.spot["hand"]))]
        expected = equity * state.pot_after_call(state.actor, state.to_call) - state.to_call
        assert scenario.options[1].ev == pytest.approx(expected, abs=0.1)


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("for_daily", [False, True])
@pytest.mark.parametrize("topic", SOLVED)
def test_a_deal_keeps_to_its_supply(topic, for_daily, level):
    for format in Format if topic in EITHER_FORMAT else [Format.TOURNAMENT]:
        supply = Supply(format, for_daily)
        for seed, concept in enumerate(TOPICS[topic].module.CONCEPTS):
            scenario = deal(topic, level, seed, concept, supply=supply)
            check_scenario(scenario, topic, level)
            assert "solver" not in scenario.spot or supply.allows(state_of(scenario.spot["arguments"]).table)


def test_a_tournament_topic_still_deals_for_a_cash_player():
    assert deal("bounty", Level.BEGINNER, 0, supply=Supply(Format.CASH)).spot["format"] == "tournament"


def test_the_tables_are_todays():
    tournaments = [spot.arguments for spot in shipped_spots() if not spot.is_cash]
    assert np.mean(["BB ante" in each["blinds"] for each in tournaments]) > 0.75
    assert np.mean([6 <= len(each["stacks"].split()) <= 9 for each in tournaments]) > 0.85
    stages = Counter(spot.stage for spot in shipped_spots())
    assert all(stages[stage] >= 10 for stage in Stage)


RELEASED_TAGS = {
    "steal": "ignores-antes misprices-steal miscombines-folds steals-too-wide steals-too-little missizes "
    "does-not-adjust break-even fold-chance steal-or-fold short-stack sizing adjust",
    "m-ratio": "shoves-too-deep raises-too-short limps plan",
    "tournament-stage": "too-tight-deep too-tight-short-handed shoves-too-deep raises-too-short limps "
    "ignores-antes calls-too-wide fears-icm-heads-up picks-wrong-target wastes-big-stack fights-big-stacks "
    "ladders-too-much misses-value bluffs-too-short three-bets-too-wide picks-wrong-bluff missizes "
    "stage-play stack-roles three-bets",
}


@pytest.mark.parametrize("topic", RELEASED_TAGS)
def test_the_tags_in_members_stored_answers_keep_their_words(topic):
    module = TOPICS[topic].module
    assert set(RELEASED_TAGS[topic].split()) <= module.MISTAKES.keys() | module.CONCEPTS.keys()
