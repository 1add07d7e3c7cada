"""The case for a call or a fold: a list of sentences, the deciding one first."""

from core.explain.postflop.facts import HandFacts
from core.explain.postflop.words import blocker_note, has, holding, mostly, share
from core.poker.hand_kinds import HandKind

_FOLD = 0


def for_calling_or_folding(facts: HandFacts, action: int) -> list[str]:
    """The figures are the same for both, and favour whichever is better."""
    equity, needed, call = facts.opponent.equity, facts.needed, facts.passive
    verb = "raise" if len(facts.line) > 1 and facts.line[-2].to else "bet"
    against = f"{holding(facts)} {has(facts, equity)} against the hands that {verb}"
    stakes = "with the prizes at stake " if abs(needed - facts.price) >= 0.01 else ""
    needs = f"{stakes}a call needs {share(needed)}"
    is_close = abs(facts.evs[call]) <= facts.tolerance or (facts.mixes(_FOLD) and facts.mixes(call))
    is_close |= facts.call_ends_betting and abs(equity - needed) < 0.01
    calls = action == call if is_close else facts.evs[call] > 0
    blocker = ""
    if len(facts.board) == 5 and equity < 0.5:
        names = ("value hands", "bluffs") if _beats_only_bluffs(facts) else ("better hands", "worse hands")
        blocker = blocker_note(facts.blocking((facts.lead + 1) / 2), calls, *names)

    if is_close and facts.call_ends_betting:
        label = "a bluff-catcher: " if _beats_only_bluffs(facts) else ""
        return [f"{label}{against}, and {needs}, so it about breaks even.", blocker]
    if is_close:
        return [
            f"{against}, and the price is {share(needed)}. With the betting to come, a call about "
            "breaks even."
        ]
    if not facts.call_ends_betting and calls and equity < needed:
        gain = "what it wins later when it hits" if facts.has_draw else "what it can win on later streets"
        return [f"{against}, short of the {share(needed)} price, but {gain} makes up the gap."]
    if not facts.call_ends_betting and not calls and equity >= needed - 0.01:
        return [
            f"{against} and the price is {share(needed)}, but more bets are coming: "
            f"it would keep only {share(max(0, facts.realised))} of that equity."
        ]
    ahead, behind = facts.opponent.worse, facts.opponent.better
    if not calls:
        beaten_by = f"It is behind {share(behind.share)} of them, {mostly(behind)}."
        return [f"{against}, but {needs}.", blocker, beaten_by if behind.share >= 0.3 else ""]
    beats = f"It is ahead of {share(ahead.share)} of them, {mostly(ahead)}."
    why_not_raise = _why_not_raise(facts) if action == call else ""
    return [f"{against}, and {needs}.", why_not_raise or blocker or (beats if ahead.share >= 0.1 else "")]


def _beats_only_bluffs(facts: HandFacts) -> bool:
    beaten = facts.opponent.worse
    return len(facts.board) == 5 and beaten.part(facts.kinds > HandKind.WEAK_PAIR).of(beaten) > 0.9


def _why_not_raise(facts: HandFacts) -> str:
    """Only a hand that is ahead of the bettor's range prompts the question."""
    if facts.best_raise is None or facts.opponent.equity < 0.5:
        return ""
    response = facts.response_to_raise(facts.best_raise)
    if response.is_value and len(facts.board) < 5 and response.folds.share >= 0.2:
        return f"A raise would fold out {share(response.folds.share)} of them; a call keeps them in."
    if response.continues.share >= 0.005 and response.continues.equity < facts.opponent.equity - 0.05:
        verdict = "is thin" if response.is_value else "runs into better"
        return f"A raise {verdict}: {share(response.continues.equity)} against the hands that continue."
    return ""
