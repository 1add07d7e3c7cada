import numpy as np
import pytest
from pydantic import ValidationError

from core.drills.guidelines.asking import deal_guideline
from core.drills.guidelines.bank import Guideline, guidelines
from core.drills.scenario import Level
from core.drills.syllabus import TOPICS
from core.parsing.ranges import parse_range
from core.poker.cards import cards_named, combo_of
from core.poker.preflop import equities_against
from tests.support.spots import lap_cost, moved, numbers, prize_equity

BANKS = {
    "adjust": "steal",
    "stage-play": "tournament-stage",
    "stack-roles": "tournament-stage",
    "three-bets": "tournament-stage",
}
ENTRIES = [(concept, guideline) for concept in BANKS for guideline in guidelines(concept)]
SHOVING_RANGES = {
    "They shove only TT+, AK and AQ.": "TT+,AQ+",
    "They shove any pair and any ace.": "22+,A2+",
    "They shove 77+, AK, AQ and AJ.": "77+,AJ+",
    "The shover could have any two cards.": "100%",
}


def dealt(guideline, times=40):
    return [deal_guideline(np.random.default_rng(seed), guideline) for seed in range(times)]


def test_every_guideline_deals_a_labelled_question_with_known_mistakes():
    for concept, guideline in ENTRIES:
        for question in dealt(guideline, times=15):
            scenario = question.filed(BANKS[concept], guideline.levels[0], concept)
            assert "guideline" in scenario.assumptions[-1]
            assert len(scenario.options) == len(guideline.choices)
            assert {option.ev for option in scenario.options} == {None}
            assert {option.mistake for option in scenario.options} - {None} <= set(
                TOPICS[BANKS[concept]].module.MISTAKES
            )


@pytest.mark.parametrize("concept", BANKS)
@pytest.mark.parametrize("level", Level)
def test_every_level_has_several_guidelines(concept, level):
    assert sum(level in guideline.levels for guideline in guidelines(concept)) >= 4


@pytest.mark.parametrize(
    "guideline", [each for _, each in ENTRIES if each.rival and each.rival.action == "shoves"]
)
def test_the_maths_agrees_with_every_guideline_on_calling_a_shove(guideline):
    equities = equities_against(parse_range(SHOVING_RANGES[guideline.read]))
    for question in dealt(guideline, times=3 if guideline.stage.players[0] == 9 else 80):
        spot = question.spot
        stacks, hero, shover = spot["stacks"], spot["hero"], spot["shover"]
        small, big, *antes = numbers(spot["blinds"])
        posted = [sum(antes) + blind for blind in [0] * (len(stacks) - 2) + [small, big]]

        def value(winner, loser, chips=None, spot=spot, posted=posted):
            after = moved(spot["stacks"], winner, loser, chips)
            for seat in set(range(len(after))) - {winner, loser}:
                after = moved(after, winner, seat, posted[seat])
            if "payouts" not in spot:
                return after[spot["hero"]]
            # The prize that everyone is sure of changes no decision, and leaving it out shortens the listing.
            floor = spot["payouts"][-1] if len(spot["payouts"]) == len(after) else 0
            return prize_equity(
                after, [prize - floor for prize in spot["payouts"] if prize > floor], spot["hero"]
            )

        fold, win, lose = value(shover, hero, posted[hero]), value(hero, shover), value(shover, hero)
        edge = equities[combo_of(*cards_named(spot["hand"]))] - (fold - lose) / (win - lose)
        assert (edge if guideline.choices[0].label == "Call" else -edge) > 0.03


def test_a_rule_that_names_a_zone_is_dealt_in_it():
    spans = {"in the orange zone": (5, 10), "in the yellow zone": (10, 20), "M under 15": (0, 15)}
    for words, (low, high) in spans.items():
        spots = [question.spot for _, each in ENTRIES if words in each.rule for question in dealt(each)]
        assert spots
        assert all(low <= spot["stack"] / lap_cost(spot["blinds"], spot["players"]) < high for spot in spots)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"seats": ["MP"]}, "a seat is missing"),
        ({"seats": ["CO"], "rival": {"seats": ["SB"], "depth": [9, 9], "action": "raises"}}, "out of turn"),
        ({"choices": [{"label": "A", "why": "a"}, {"label": "B", "why": "b"}]}, "names a mistake"),
    ],
)
def test_a_faulty_guideline_is_refused(change, complaint):
    with pytest.raises(ValidationError, match=complaint):
        Guideline.model_validate(guidelines("stack-roles")[0].model_dump() | change)
