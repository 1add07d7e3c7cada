"""A solved hand as a question for the daily."""

from pydantic import JsonValue

from core.calculators.preflop import Options
from core.calculators.preflop.reading import read_request
from core.calculators.preflop.view import solved_view
from core.drills.scenario import Scenario
from core.drills.solved_decision import scenario_of
from core.errors import UserError
from core.explain.preflop.words import rake_in_words
from core.parsing.preflop_locks import as_typed, lock_in_words
from core.pricing.preflop import price_preflop
from core.text import one_line

_UNLOCKED = "All play the equilibrium."


def question(options: Options) -> Scenario:
    view = solved_view(read_request(options))
    game = view.request.game
    if view.decision.rare:
        raise UserError(
            "The solver almost never takes that line, so its range is too unsure to grade a daily. "
            "Give the range with `lock`, like `UTG limps 15%`."
        )
    priced = price_preflop(view.decision, view.state, view.request.cards, None, explain=True)
    scenario = scenario_of(priced)
    if scenario.is_toss_up:
        raise UserError("That spot is a toss-up: no choice is an error. Try a stronger or a weaker hand.")
    facts = [f"{rake_in_words(game)}."] if game.rake.share else []
    locks = [lock_in_words(lock, view.table.names) for lock in as_typed(game.locks)]
    facts.append(f"{one_line('; '.join(locks), 150)}." if locks else _UNLOCKED)
    arguments: dict[str, JsonValue] = {**priced.arguments, **({"lock": options.lock} if locks else {})}
    changes = {
        "question": scenario.question.replace(_UNLOCKED, " ".join(facts)),
        "spot": {**scenario.spot, "arguments": arguments},
    }
    return Scenario.model_validate({**dict(scenario), **changes})
