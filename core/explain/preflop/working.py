"""The working behind a hand's play before the flop, for those who want more than the deciding reason."""

from core.explain.postflop.words import share
from core.explain.preflop.facts import HandFacts, Response
from core.explain.preflop.raising import who_folds
from core.explain.preflop.words import action_label, bb, raise_name
from core.poker.preflop_solver.game import Kind
from core.text import listed, number, percent

_NOTABLE = 0.005
_MOST_REPLIES = 3


def working(facts: HandFacts) -> tuple[str, ...]:
    """Lines of Markdown: the ranges faced, the price, what each raise meets, the prizes and the bounty."""
    raising = facts.main if facts.main in facts.raises else facts.best_raise
    lines = (
        _ranges(facts),
        _calling(facts),
        *(_raising(facts, action, in_full=action == raising) for action in facts.raises),
        *_stakes(facts, raising),
    )
    return tuple(filter(None, lines))


def _ranges(facts: HandFacts) -> str:
    if facts.equity is None:
        return ""
    names = facts.state.table.names
    ranges = listed([f"{names[seat]} has {share(facts.range_share(seat))}" for seat in facts.rivals])
    together = " together" * (len(facts.rivals) > 1)
    return (
        f"**Ranges:** {ranges} of all hands. {facts.name} has {percent(facts.equity)} against them{together}."
    )


def _calling(facts: HandFacts) -> str:
    if facts.passive is None or not facts.state.to_call:
        return ""
    line = (
        f"**The price:** {bb(facts.cost(facts.passive))} to win {bb(facts.pot)} needs "
        f"{percent(facts.price)}{' in chips' * facts.state.table.plays_for_money}."
    )
    if facts.realised is not None and not facts.call_is_all_in:
        line += f" After the flop {facts.name} wins about {share(facts.realised)} of its all-in share."
    if (raised := facts.response(facts.passive).raised.continues) >= _NOTABLE:
        line += f" Someone behind raises {share(raised)} of the time."
    return line


def _raising(facts: HandFacts, action: int, in_full: bool) -> str:
    response = facts.response(action)
    label = action_label(facts.state, facts.decision.choices[action])
    line = f"**{label}:** {who_folds(facts)} {share(response.all_fold)} of the time."
    if response.equity is None:
        return line
    if not in_full:
        return f"{line} Otherwise {facts.name} has {share(response.equity)} equity."
    folds = facts.folds_to_a_raise(action) if response.raised.continues >= _NOTABLE else None
    faced = raise_name(facts.betting.raises + 1)
    plan = (
        "" if folds is None else f" It {'folds to' if folds else 'continues against'} the likeliest {faced}."
    )
    return f"{line} {_replies(facts, response)}{plan}"


def _replies(facts: HandFacts, response: Response) -> str:
    """The likeliest ways to be met, each with its share of that seat's range."""
    likeliest = sorted(response.replies, key=lambda reply: -reply.chance)[:_MOST_REPLIES]
    verbs = {Kind.RAISE: f"{raise_name(facts.betting.raises + 1)}s", Kind.ALL_IN: "shoves"}
    shown = [each for each in likeliest if each.chance >= _NOTABLE] or likeliest[:1]
    names = facts.state.table.names
    plays = [
        f"{names[each.seat]} {verbs.get(each.choice.kind, 'calls')} {share(each.share)}" for each in shown
    ]
    equities = listed([share(each.equity) for each in shown])
    return f"{listed(plays)}. Against {'those' if shown[1:] else 'that'}, {facts.name} has {equities}."


def _stakes(facts: HandFacts, raising: int | None) -> list[str]:
    stakes, table = facts.stakes(raising), facts.state.table
    if stakes is None:
        return []
    lines, rival = [], table.names[stakes.rival]
    if stakes.risk_premium >= _NOTABLE:
        lines.append(
            f"**Risk premium:** {number(100 * stakes.risk_premium, 1)} points. All-in against {rival}, the "
            f"prizes raise the equity needed from {percent(stakes.for_chips)} to "
            f"{percent(stakes.for_prizes)}."
        )
    if stakes.bounty:
        lines.append(
            f"**Bounty:** knocking out {rival} is worth {bb(round(stakes.bounty, 1))}. All-in, that takes "
            f"the equity needed from {percent(stakes.for_prizes)} to {percent(stakes.needed)}."
        )
    elif table.bounties and table.bounties[stakes.rival]:
        lines.append(f"**Bounty:** {rival} has you covered, so you cannot win that one.")
    return lines
