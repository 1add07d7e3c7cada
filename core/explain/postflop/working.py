"""The working behind a hand's play after the flop, for those who want more than the deciding reason."""

from core.explain.postflop.facts import Group, HandFacts
from core.explain.postflop.words import NOTABLE, TELLING_SHIFT, holding, mostly, share
from core.poker.cards import show_cards
from core.poker.postflop.solution import Decision
from core.text import number


def action_label(decision: Decision, action: int, unit: str = "") -> str:
    """`Check`, `Call 330`, `Bet 330`, `Raise to 900` or `All-in 4,000`. `unit` may be `bb`."""
    name = decision.names[action]
    amount = decision.state.to_call if name == "call" else decision.steps[action].to
    words = {"raise": "Raise to", "all_in": "All-in"}.get(name, name.capitalize())
    return f"{words} {number(amount)}{unit}" if amount else words


def working(facts: HandFacts, unit: str = "") -> tuple[str, ...]:
    """Lines of Markdown: the hand's place in its range, what each action meets, and its blockers."""
    lines = [_standing(facts), _calling(facts) if facts.decision.state.to_call else _checking(facts)]
    raising = facts.main if facts.main in facts.raises else facts.best_raise
    if raising is not None:
        lines.append(_raising(facts, raising, unit))
    return tuple(filter(None, (*lines, _blockers(facts, raising))))


def _standing(facts: HandFacts) -> str:
    place = facts.standing
    end = f"top {share(max(place, 0.01))}" if place <= 0.5 else f"bottom {share(max(1 - place, 0.01))}"
    ahead = f" It is ahead of {share(facts.opponent.worse.share)} of it now." if len(facts.board) < 5 else ""
    return (
        f"**Your hand:** {holding(facts)}, in the {end} of your range, with "
        f"{share(facts.opponent.equity)} equity against theirs.{ahead}"
    )


def _mostly(group: Group) -> str:
    return f"{share(group.share)} ({mostly(group)})" if group.share >= 0.01 else share(group.share)


def _realised(facts: HandFacts) -> str:
    if facts.opponent.equity < 0.05 or facts.solution.spot.table is not None:
        return ""
    return f" With the betting to come, you realise {share(max(0, facts.realised))} of your equity."


def _calling(facts: HandFacts) -> str:
    state, opponent = facts.decision.state, facts.opponent
    price = f"{number(state.to_call)} into {number(state.pot)} needs {share(facts.price)}"
    if abs(facts.needed - facts.price) >= 0.01:
        price += f" in chips, and about {share(facts.needed)} with the prizes at stake"
    return (
        f"**Calling** {price}. Of their hands, {_mostly(opponent.better)} are better and "
        f"{_mostly(opponent.worse)} worse.{'' if facts.call_ends_betting else _realised(facts)}"
    )


def _checking(facts: HandFacts) -> str:
    response = facts.response(facts.passive)
    if response is None:
        return f"**Checking** ends the street.{_realised(facts)}" if len(facts.board) < 5 else ""
    if response.raises.share < 0.01:
        return "**If you check,** they nearly always check too."
    return (
        f"**If you check,** they bet {share(response.raises.share)} of the time. You have "
        f"{share(response.raises.equity)} against those bets, and {facts.plan(facts.passive)} against "
        "the commonest size."
    )


def _raising(facts: HandFacts, action: int, unit: str) -> str:
    response = facts.response_to_raise(action)
    folds, calls, raises = response.folds, response.calls, response.raises
    split = f"fold {share(folds.share)}, call {share(calls.share)}"
    sentences = [
        f"**{action_label(facts.decision, action, unit)}:** they {split}"
        + (f", raise {share(raises.share)}." if raises.share >= 0.005 else ".")
    ]
    if response.continues.share >= 0.005:
        sentences.append(f"You have {share(response.continues.equity)} against those that continue.")
    for words, group in (("Better hands that fold", folds.better), ("Worse hands that call", calls.worse)):
        sentences.append(f"{words}: {_mostly(group) if group.share >= NOTABLE / 6 else 'none'}.")
    return " ".join(sentences)


def _blockers(facts: HandFacts, raising: int | None) -> str:
    response = None if raising is None else facts.response(raising)
    if response and (facts.main == raising or not facts.decision.state.to_call):
        blocking, unwanted, wanted = facts.blocking(response.fold_frequency), "continue", "fold"
    else:
        blocking, unwanted, wanted = facts.blocking((facts.lead + 1) / 2), "beat you", "you beat"
    if abs(blocking.shift) < TELLING_SHIFT / 2:
        return "**Blockers** change little here."
    return (
        f"**Blockers:** your cards remove {share(blocking.unwanted)} of the hands that {unwanted}, and "
        f"{share(blocking.wanted)} of those that {wanted}. The {show_cards([blocking.card])} matters most: "
        f"it blocks {blocking.kind.plural}."
    )
