import pytest

from core.drills.from_seed import deal
from core.drills.scenario import Grade, Level, Option, Scenario
from core.drills.scenario_json import scenario_json
from core.drills.topics import rules


def mixed_spot():
    priced = {"ev": 1.5, "loss": 0, "grade": Grade.BEST, "explanation": ""}
    options = (
        Option(label="Call", action="call", frequency=0.7, **priced),
        Option(label="Raise", action="raise", to=7.5, frequency=0.3, **priced),
    )
    return Scenario(topic="rules", level=Level.BEGINNER, concept="", question="?", spot={}, options=options)


def test_a_mixed_strategy_is_stored_and_printed_with_its_frequencies():
    scenario = mixed_spot()
    assert Scenario.model_validate_json(scenario.model_dump_json()) == scenario
    printed = scenario_json(scenario)["options"][1]
    assert (printed["action"], printed["to"], printed["frequency"]) == ("raise", 7.5, 0.3)


def test_an_unsolved_option_has_no_solver_keys():
    scenario = deal("rules", Level.BEGINNER, 1)
    assert set(scenario.options[0].model_dump()) == {"label", "ev", "loss", "grade", "explanation", "mistake"}
    assert set(scenario_json(scenario)["options"][0]) == {"label", "ev", "grade", "explanation"}


def test_a_toss_up_is_never_dealt(monkeypatch):
    monkeypatch.setattr(rules, "deal", lambda *_: mixed_spot())
    with pytest.raises(RuntimeError, match="toss-up"):
        deal("rules", Level.BEGINNER, 1)
