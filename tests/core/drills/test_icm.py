import pytest
from pokerkit import calculate_icm

from core.drills.prize_field import Field
from core.drills.scenario import Level
from tests.support.scenarios import sample
from tests.support.spots import chance_needed, moved, numbers, prize_equity

levels = pytest.mark.parametrize("level", Level)


def spots(level, concept):
    found = [each for each in sample("icm", level) if each.concept == concept]
    assert len(found) > 15
    return [
        (each, each.spot["stacks"] + each.spot.get("others", []), each.spot["payouts"], each.spot["hero"])
        for each in found
    ]


@levels
def test_stack_values_match_pokerkit(level):
    for scenario, stacks, payouts, hero in spots(level, "equity"):
        assert numbers(scenario.best.label) == pytest.approx(
            [calculate_icm(payouts, stacks)[hero]], abs=0.501
        )


@levels
def test_prize_share_is_compared_with_chip_share(level):
    verdicts = set()
    for scenario, stacks, payouts, hero in spots(level, "chips-and-prizes"):
        edge = prize_equity(stacks, payouts, hero) / sum(payouts) - stacks[hero] / sum(stacks)
        assert scenario.best.label == ("More" if edge > 0.01 else "Less" if edge < -0.01 else "The same")
        assert (scenario.best.label == "The same") == (len(payouts) == 1)
        verdicts.add(scenario.best.label)
    assert len(verdicts) == 3


@levels
def test_doubling_up_is_worth_less_than_double(level):
    for scenario, stacks, payouts, hero in spots(level, "double-up"):
        after = prize_equity(moved(stacks, hero, scenario.spot["opponent"]), payouts, hero)
        assert numbers(scenario.best.label) == pytest.approx([after], abs=0.501)
        assert after < 2 * prize_equity(stacks, payouts, hero)


@levels
def test_the_chance_needed_matches_brute_force(level):
    for scenario, stacks, payouts, hero in spots(level, "risk-premium"):
        needed = chance_needed(stacks, payouts, hero, scenario.spot["shover"])
        assert numbers(scenario.best.label) == pytest.approx([100 * needed], abs=0.501)


@levels
def test_the_player_under_most_or_least_pressure_is_named(level):
    for scenario, stacks, payouts, hero in spots(level, "pressure"):
        needed = {
            option.label: chance_needed(stacks, payouts, stacks.index(numbers(option.label)[0]), hero)
            for option in scenario.options
        }
        extreme = max if "highest" in scenario.question else min
        assert scenario.best.label == extreme(needed, key=needed.get)


@levels
def test_calls_and_folds_are_priced_with_the_blind_already_posted(level):
    for scenario, stacks, payouts, hero in spots(level, "call-or-fold"):
        shover, chance = scenario.spot["shover"], scenario.spot["win_chance"]
        _, big, *ante = numbers(scenario.spot["blinds"])
        posted = moved(stacks, shover, hero, sum(ante))
        matched = min(posted[hero], stacks[shover])
        fold = prize_equity(moved(posted, shover, hero, big), payouts, hero)
        win = prize_equity(moved(stacks, hero, shover, matched), payouts, hero)
        lose = prize_equity(moved(posted, shover, hero, matched), payouts, hero)
        evs = {option.label: option.ev for option in scenario.options}
        assert evs == pytest.approx({"Fold": fold, "Call": chance * win + (1 - chance) * lose})
        assert scenario.ev_unit == "prize"


@levels
def test_all_ins_are_priced_on_the_bubbles_of_satellites_and_large_fields_too(level):
    dealt = [each.spot for each in sample("icm", level) if each.concept in ("risk-premium", "call-or-fold")]
    assert any("others" in spot for spot in dealt)
    assert any(len(set(spot["payouts"])) == 1 for spot in dealt)


def test_a_short_stack_is_worth_more_than_its_chip_share():
    field = Field((5000, 3000, 2000), (50, 30, 20), ("A", "B", "C"), hero=2)
    assert (field.chip_share, field.equity) == pytest.approx((0.2, 28.8571), abs=1e-4)


def test_going_from_a_fifth_of_the_chips_to_two_fifths_does_not_double_equity():
    fields = [Field((mine, *[(8000 - mine) // 8] * 8), (50, 30, 20), (), hero=0) for mine in (1600, 3200)]
    assert [field.equity for field in fields] == pytest.approx([18.4, 31.0], abs=0.05)
