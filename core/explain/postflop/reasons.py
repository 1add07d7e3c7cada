"""Why a hand folds, calls, checks or bets after the flop: one deciding reason for each action.

Each reason is chosen by the figures in `HandFacts` and quotes them, so it is true of this solution and is no
rule of thumb. The fuller account is in `working`.
"""

from core.explain.postflop.betting import against_raising, for_checking, for_raising
from core.explain.postflop.calling import for_calling_or_folding
from core.explain.postflop.facts import HandFacts

LONGEST_REASON = 200


def deciding_reason(facts: HandFacts, action: int | None = None, room: int = LONGEST_REASON) -> str:
    """The case for an action, by default the main one, or against it if it loses EV. Plain text."""
    sentences = _case(facts, facts.main if action is None else action)
    reason, *further = (each[0].upper() + each[1:] for each in sentences if each)
    for sentence in further:
        if len(reason) + 1 + len(sentence) <= room:
            reason += " " + sentence
    return reason


def _case(facts: HandFacts, action: int) -> list[str]:
    is_sound = facts.is_sound(action)
    if action in facts.raises:
        return for_raising(facts, action) if is_sound else against_raising(facts, action)
    faces_a_bet = bool(facts.decision.state.to_call)
    folds_a_call = faces_a_bet and action != facts.passive and facts.evs[facts.passive] > facts.tolerance
    if not is_sound and facts.main in facts.raises and not folds_a_call:
        return [f"{'raising' if faces_a_bet else 'betting'} earns more.", *for_raising(facts, facts.main)]
    return for_calling_or_folding(facts, action) if faces_a_bet else for_checking(facts)
