"""Why a hand folds, calls or raises before the flop: one deciding reason for each action.

Each reason is chosen by the figures in `HandFacts` and quotes them, so it is true of this solution and is no
rule of thumb. The fuller account is in `working`.
"""

from core.explain.postflop.reasons import LONGEST_REASON
from core.explain.preflop.calling import for_calling_or_folding, for_checking, for_limping
from core.explain.preflop.facts import HandFacts
from core.explain.preflop.raising import against_raising, for_raising
from core.explain.preflop.words import bb
from core.poker.preflop_solver.game import Kind

_CLOSE = 0.1
"""In big blinds."""


def deciding_reason(facts: HandFacts, action: int | None = None) -> str:
    """The case for an action, by default the main one, or against it if it loses EV. Plain text."""
    action = facts.main if action is None else action
    sentences = _case(facts, action)
    if action in facts.raises and not facts.is_sound(action) and facts.loss(action) <= _CLOSE:
        sentences.insert(0, "It is close.")
    reason, *further = (each[0].upper() + each[1:] for each in sentences if each)
    for sentence in further:
        if len(reason) + 1 + len(sentence) <= LONGEST_REASON:
            reason += " " + sentence
    return reason


def _case(facts: HandFacts, action: int) -> list[str]:
    kind, main = facts.kinds[action], facts.main
    if action in facts.raises:
        return for_raising(facts, action) if facts.is_sound(action) else against_raising(facts, action)
    if not facts.is_sound(action) and main in facts.raises:
        better = "going all-in" if facts.kinds[main] is Kind.ALL_IN else "raising"
        lead = f"{better} earns {bb(facts.evs[main] - facts.evs[action])} more."
        return [lead, *for_raising(facts, main)]
    if kind is Kind.CHECK:
        return for_checking(facts)
    if facts.passive is not None and facts.rivals:
        return for_calling_or_folding(facts, action)
    if facts.passive is not None and (kind is Kind.CALL or main == facts.passive or not facts.raises):
        return for_limping(facts, facts.passive)
    raising = max(facts.raises, key=facts.evs.__getitem__)
    if facts.is_sound(raising):
        return [f"playing {facts.name} about breaks even.", *for_raising(facts, raising)]
    return against_raising(facts, raising)
