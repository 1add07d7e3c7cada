"""A scenario as `railbird drill --json` prints it."""

from core.drills.scenario import SOLVER_FIELDS, Scenario
from core.text import plain


def _text(markdown: str) -> str:
    return plain(markdown).replace("\ufe0e", "")


def scenario_json(scenario: Scenario) -> dict[str, object]:
    return {
        **scenario.model_dump(include={"id", "topic", "level", "concept"}),
        "question": _text(scenario.question),
        "assumptions": list(map(_text, scenario.given)),
        "ev_unit": scenario.ev_unit,
        "spot": scenario.spot,
        "options": [
            option.model_dump(include={"label", "ev", "grade"})
            | {"explanation": _text(option.explanation)}
            | option.model_dump(include=set(SOLVER_FIELDS))
            for option in scenario.options
        ],
        "working": list(map(_text, scenario.working)),
    }
