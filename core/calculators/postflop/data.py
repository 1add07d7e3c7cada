"""The result as JSON."""

from core.calculators.postflop.view import View
from core.explain.postflop.reasons import deciding_reason
from core.explain.postflop.whole_range import play_by_kind
from core.parsing.postflop_action import PLAYERS, action_text
from core.poker.cards import card_names
from core.poker.postflop.solution import Decision
from core.text import plain

_KEYS = {"check": "call", "bet": "raise"}


def result_data(view: View) -> dict[str, object]:
    solution, decision, facts = view.solution, view.decision, view.facts
    data: dict[str, object] = {
        "ev": [float(each) for each in solution.ev],
        "exploitability": float(view.equilibrium.exploitability),
        "approximate": solution.approximate,
        "board": list(card_names(view.state.board)),
        "action": action_text(view.state),
        "seat": decision and PLAYERS[decision.player],
        "frequencies": decision and _frequencies(decision, decision.frequencies.tolist()),
        "kinds": decision
        and {
            kind.label: {"share": share, **_frequencies(decision, list(frequencies))}
            for kind, share, frequencies in play_by_kind(decision)
        },
    }
    if view.exploiter is not None:
        data["gain"] = view.gain
    if facts:
        data["options"] = [
            {"action": name, "to": _to(facts.decision, action), "frequency": frequency, "ev": ev}
            for action, (name, frequency, ev) in enumerate(
                zip(facts.decision.names, facts.frequencies.tolist(), facts.evs.tolist(), strict=True)
            )
        ]
        data["best"] = facts.decision.names[facts.best]
        data["equity"] = facts.opponent.equity
        data["why"] = plain(deciding_reason(facts)).replace("\ufe0e", "")
    return data


def _to(decision: Decision, action: int) -> float:
    """The player's whole bet on this street after the action."""
    return decision.state.current_bet if decision.names[action] == "call" else decision.steps[action].to


def _frequencies(decision: Decision, by_action: list[float]) -> dict[str, float]:
    totals = dict.fromkeys(("fold", "call", "raise", "all_in"), 0.0)
    for name, frequency in zip(decision.names, by_action, strict=True):
        totals[_KEYS.get(name, name)] += frequency
    return totals
