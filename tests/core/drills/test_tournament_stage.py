import pytest

from core.drills.scenario import Level
from tests.support.scenarios import sample
from tests.support.spots import chance_needed, lap_cost, moved, numbers, prize_equity

pytestmark = pytest.mark.parametrize("level", Level)


def spots(level, concept):
    found = [(each, each.spot) for each in sample("tournament-stage", level) if each.concept == concept]
    assert len(found) > 10
    return found


def test_laddering_answers_match_brute_force(level):
    for scenario, spot in spots(level, "laddering"):
        stacks, payouts, hero, best = spot["stacks"], spot["payouts"], spot["hero"], scenario.best.label
        if spot["asks"] == "pay-jump":
            assert numbers(best) == [payouts[len(stacks) - 2] - payouts[len(stacks) - 1]]
        elif spot["asks"] == "bust-gain":
            after = moved(stacks, stacks.index(max(stacks)), stacks.index(min(stacks)))
            gain = prize_equity(after, payouts, hero) - prize_equity(stacks, payouts, hero)
            assert numbers(best) == pytest.approx([gain], abs=0.501)
        else:
            now, other = (
                chance_needed(stacks, prizes, hero, spot["shover"])
                for prizes in (payouts, spot["other_payouts"])
            )
            is_flatter = spot["other_payouts"][0] < payouts[0]
            assert (best == "Tighter") == (other > now) == is_flatter


def test_late_registration_goes_by_m(level):
    for scenario, spot in spots(level, "late-registration"):
        best = scenario.best.label
        if spot["asks"] == "last-level":
            playable = [
                each for each in spot["levels"] if spot["stack"] >= 4 * lap_cost(each, spot["players"])
            ]
            assert playable[-1] == best
        else:
            m = spot["stack"] / lap_cost(spot["blinds"], spot["players"])
            assert best == ("A lottery ticket" if m < 4 else "A short stack" if m < 10 else "Room to play")
