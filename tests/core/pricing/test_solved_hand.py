import pickle
from dataclasses import replace

import pytest

from core.calculators.postflop import calculate as postflop
from core.drills.scenario import Grade, Scenario
from core.drills.solved_decision import graded_options, scenario_of
from core.drills.syllabus import TOPICS
from core.poker.cards import cards_named, combo_of, show_cards
from core.poker.hand_state import HandState
from core.poker.street import Street
from core.poker.table import Blinds, Limit, Table
from core.pricing import solved_hand
from core.pricing.priced import QUICK, Confidence, Unpriced
from core.pricing.solved_hand import MULTIWAY, SolvedHand, price

TABLE = Table((3000, 4100, 2400), Blinds(100, 200, big_blind_ante=200))
START = HandState.start(TABLE)
FLOP = START.raise_to(400).fold().check_or_call().deal(cards_named("Kc7c2c"))
TURN = FLOP.check_or_call().raise_to(300).check_or_call().deal(cards_named("9d"))
RIVER = TURN.check_or_call().check_or_call().deal(cards_named("3h"))
NUTS = cards_named("Ac5c")


def by_action(priced):
    return {option.action: option for option in graded_options(priced)}


@pytest.fixture(scope="module")
def folded_nuts():
    return SolvedHand(RIVER.check_or_call().raise_to(1000).fold(), {2: NUTS}, QUICK)


def test_folding_aces_is_a_blunder_and_folding_trash_is_best():
    assert by_action(price(START, cards_named("AsAd"), QUICK))["fold"].grade is Grade.BLUNDER
    assert by_action(price(START, cards_named("7s2d"), QUICK))["fold"].grade is Grade.BEST


def test_a_bounty_that_can_be_won_adds_to_a_call():
    def call(table):
        facing = HandState.start(table).raise_to(1600).fold()
        return price(facing, cards_named("Qs8s"), QUICK)

    plain = replace(TABLE, stacks=(1600, 4100, 6000))
    for_chips, for_bounty = call(plain), call(replace(plain, bounties=(200, 10, 10)))
    assert for_chips.confidence is Confidence.HIGH
    assert for_chips.pot_bb == 2.5
    assert by_action(for_bounty)["call"].ev > by_action(for_chips)["call"].ev + 1


def test_folding_the_nuts_on_the_river_loses_the_whole_pot(folded_nuts):
    priced = folded_nuts.price(len(folded_nuts.state.actions) - 1)
    assert priced.options[priced.played].action == "fold"
    assert by_action(priced)["call"].ev == pytest.approx(priced.state.pot / 200, rel=0.005)
    assert priced.pot_bb == RIVER.pot / 200
    assert priced.ranges[0][combo_of(*cards_named("Kc7d"))] == 0
    assert pickle.loads(pickle.dumps(priced)).reason == priced.reason != ""


def test_each_street_is_solved_once_for_all_of_its_decisions(folded_nuts, monkeypatch):
    steps = [step for step, action in enumerate(folded_nuts.state.actions) if action.player == 2]
    folded_nuts.price(steps[-1], explain=False)
    monkeypatch.delattr(solved_hand, "solve_street")
    monkeypatch.delattr(solved_hand, "solve_line")
    prices = [folded_nuts.price(step, explain=False) for step in steps]
    played = [each.options[each.played].action for each in prices]
    assert played == ["call", "check", "call", "check", "check", "fold"]
    assert set(folded_nuts.ranges(Street.TURN)) == {0, 2}


def test_the_arguments_ask_the_calculator_the_same_question(folded_nuts):
    priced = folded_nuts.price(len(folded_nuts.state.actions) - 1)
    again = postflop(**priced.arguments).data
    assert again["frequencies"]["fold"] == pytest.approx(priced.frequencies["fold"], abs=0.08)
    assert again["options"][1]["ev"] == pytest.approx(priced.options[1].ev_bb, abs=0.1)


def test_a_scenario_tells_the_line_and_can_be_stored(folded_nuts):
    scenario = scenario_of(folded_nuts.price(len(folded_nuts.state.actions) - 1))
    flop = show_cards(FLOP.board)
    assert f"BTN raises to 2bb, you call. Flop {flop}: you check, BTN bets 1.5bb" in scenario.question
    assert (scenario.topic, scenario.options[0].grade) == ("river-call", Grade.BLUNDER)
    assert Scenario.model_validate_json(scenario.model_dump_json()) == scenario


def test_a_decision_is_filed_under_tags_that_its_topic_has(folded_nuts):
    prices = [
        folded_nuts.price(step) for step, each in enumerate(folded_nuts.state.actions) if each.player == 2
    ]
    for state in (START, START.raise_to(3000), START.raise_to(400).fold().raise_to(900)):
        prices += [price(state, cards_named(cards), QUICK) for cards in ("AsAd", "7s2d")]
    tags = set()
    for scenario in map(scenario_of, prices):
        topic, mistakes = TOPICS[scenario.topic].module, {each.mistake for each in scenario.options} - {None}
        assert scenario.concept in topic.CONCEPTS and mistakes <= set(topic.MISTAKES)
        tags |= mistakes
    assert {"too-tight", "calls-too-wide", "overfolding"} <= tags


def test_a_hand_played_by_the_solvers_own_options_keeps_its_solves(monkeypatch):
    hand = SolvedHand(FLOP, {0: cards_named("AsKd"), 2: NUTS}, QUICK)
    first = hand.price(explain=False)
    monkeypatch.delattr(solved_hand, "solve_street")
    hand.advance(first.after(0))
    second = hand.price(explain=False)
    hand.advance(second.after(1))
    assert hand.price(explain=False).options[0].action == "fold"


def test_a_play_that_the_solver_never_makes_gives_low_confidence():
    deep = HandState.start(Table((100,) * 6, Blinds(0.5, 1)))
    priced = price(deep.raise_to(100).fold().fold().fold().fold(), cards_named("AsKs"), QUICK)
    assert priced.confidence is Confidence.LOW
    assert "all-in from UTG" in priced.caveat


def test_a_pot_with_three_others_in_gives_low_confidence():
    state = HandState.start(Table((8,) * 4, Blinds(0.5, 1))).raise_to(8).check_or_call().check_or_call()
    assert "four or more" in price(state, NUTS, QUICK).caveat


def test_a_raise_to_all_that_the_others_have_is_an_all_in():
    line = HandState.start(Table((30, 8), Blinds(0.5, 1))).raise_to(8)
    priced = SolvedHand(line, {0: NUTS}, QUICK).price(0)
    assert priced.options[priced.played][:3] == ("all_in", 8, "All-in 8bb")


def test_what_cannot_be_priced_says_why():
    three_way = START.raise_to(400).check_or_call().check_or_call().deal(cards_named("Kc7c2c"))
    assert price(three_way.raise_to(200).fold(), NUTS) == MULTIWAY
    limit = HandState.start(replace(TABLE, limit=Limit.FIXED_LIMIT))
    assert price(limit, NUTS) == Unpriced("the solvers play only no-limit")
