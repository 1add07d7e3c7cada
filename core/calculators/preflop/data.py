"""The result as JSON."""

from core.calculators.preflop.view import View
from core.explain.preflop.reasons import deciding_reason
from core.parsing.preflop_action import preflop_action_text
from core.poker.cards import CLASS_NAMES
from core.text import plain


def result_data(view: View) -> dict[str, object]:
    decision, facts, table = view.decision, view.facts, view.table
    data: dict[str, object] = {
        "seats": list(table.names),
        "stacks": list(table.stacks),
        "seat": table.names[decision.seat],
        "action": preflop_action_text(view.state),
        "frequencies": decision.frequencies,
        "exploitability": view.solution.exploitability,
        "margin_bb": decision.margin,
        "assumed_ranges": [table.names[action.player] for action in decision.rare],
        "range": _by_class(decision.reach.tolist()),
        "strategy": {
            choice.kind.value: _by_class(weights)
            for choice, weights in zip(decision.choices, decision.strategy.tolist(), strict=True)
        },
        "notes": [plain(note) for note in dict.fromkeys(view.request.notes)],
    }
    if table.bounties:
        data["bounties"], data["knockouts"] = list(table.bounties), list(table.knockouts)
        data["knockouts_bb"] = list(map(table.in_big_blinds, table.knockouts))
    if facts:
        data["options"] = [
            {"action": kind.value, "to": to, "frequency": frequency, "ev_bb": ev}
            for (kind, to), frequency, ev in zip(
                decision.choices, facts.frequencies.tolist(), facts.evs.tolist(), strict=True
            )
        ]
        data["best"] = facts.kinds[facts.best].value
        data["equity"] = facts.equity
        data["why"] = deciding_reason(facts)
    return data


def _by_class(weights: list[float]) -> dict[str, float]:
    return {name: weight for name, weight in zip(CLASS_NAMES, weights, strict=True) if weight}
