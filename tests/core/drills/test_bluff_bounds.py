import pytest

from core.drills.scenario import Level
from tests.support.scenarios import sample
from tests.support.spots import numbers

pytestmark = pytest.mark.parametrize("level", Level)


def test_answers_follow_from_every_way_of_labelling_the_unknowns(level):
    for scenario in sample("bluff-bounds", level):
        spot, best = scenario.spot, scenario.best.label
        bluffs, value, unknown = spot["bluffs"], spot["value"], spot["unknown"]
        shares = [100 * (bluffs + extra) / (bluffs + value + unknown) for extra in range(unknown + 1)]
        if not spot["complete"]:
            assert best == "No bounds can be given" and scenario.answer_figure is None
        elif scenario.concept == "classified-share":
            assert numbers(best) == pytest.approx([100 * bluffs / (bluffs + value)], abs=0.0501)
        elif scenario.concept == "claims":
            line = numbers(scenario.question.split("more than")[1])[0]
            verdicts = {"Yes" if share > line else "No" for share in shares}
            assert best == (verdicts.pop() if len(verdicts) == 1 else "Can't tell")
        else:
            assert numbers(best) == pytest.approx([min(shares), max(shares)], abs=0.0501)


def test_the_spot_is_the_questions_record_after_any_change(level):
    for scenario in sample("bluff-bounds", level):
        spot, shown = scenario.spot, scenario.figure
        total, bluffs, value = numbers(scenario.question)[:3]
        assert (shown.bluffs, shown.value, shown.unknown) == (bluffs, value, total - bluffs - value)
        assert not shown.show_bounds
        times = numbers(scenario.question)[-1] if scenario.concept == "more-hands" else 1
        assert spot["bluffs"] + spot["value"] + spot["unknown"] == times * total
        if scenario.concept == "relabel":
            news = scenario.question.split("of the unknowns:")[1]
            found = [count for count in (spot["bluffs"] - bluffs, spot["value"] - value) if count]
            assert numbers(news) == found
            assert ("bluff" in news.split(".")[0]) == (spot["bluffs"] > bluffs)
        else:
            assert (spot["bluffs"], spot["value"]) == (times * bluffs, times * value)
