"""The case for a check, a call or a fold: a list of sentences, the deciding one first."""

from core.explain.postflop.words import share
from core.explain.preflop.facts import INDIFFERENT, HandFacts
from core.explain.preflop.raising import stakes_note, who_folds
from core.explain.preflop.words import bb
from core.text import listed


def for_calling_or_folding(facts: HandFacts, action: int) -> list[str]:
    """The figures are the same for both, and favour whichever is better."""
    call = action if facts.passive is None else facts.passive
    gain = float(facts.evs[call])
    if facts.call_is_all_in:
        return _all_in(facts, call, gain)
    equity, price = facts.equity or 0, facts.price
    has = f"{facts.name} has {share(equity)} equity against {_rivals(facts)}"
    costs = f"the price is {share(price)}"
    if abs(gain) <= INDIFFERENT:
        return [f"{has}, and {costs}. With the betting to come, a call about breaks even."]
    if gain > 0 and equity < price:
        reward = stakes_note(facts, call, helps=True)
        return [
            f"{has}, short of the {share(price)} price, but what it can win later makes up the gap.",
            reward,
        ]
    if gain > 0:
        kept = facts.realised
        keeps = (
            f"It keeps {share(kept)} of that after the flop, which is enough." if kept and kept < 0.95 else ""
        )
        return [f"{has}, and {costs}: {bb(facts.cost(call))} to win {bb(facts.pot)}.", keeps, _squeeze(facts)]
    if equity < price:
        return [f"{has}, and {costs} before any more betting.", _squeeze(facts)]
    if facts.realised is not None:
        loses = f"it would keep only {share(facts.realised)} of that equity"
    else:
        loses = "it would not keep enough of that equity"
    is_first = not all(map(facts.has_position_on, facts.rivals))
    cause = "out of position" if is_first else "with more betting to come"
    return [
        f"{has} and {costs}, but {cause} {loses}.",
        stakes_note(facts, call, helps=False),
        _squeeze(facts),
    ]


def for_checking(facts: HandFacts) -> list[str]:
    free = f"{facts.name} sees the flop for nothing, with {share(facts.equity or 0)} equity."
    if facts.best_raise is None or (response := facts.response(facts.best_raise)).equity is None:
        return [free]
    return [
        free,
        f"To a raise {who_folds(facts)} {share(response.all_fold)} of the time, and it has "
        f"{share(response.equity)} against the hands that continue.",
    ]


def for_limping(facts: HandFacts, limp: int) -> list[str]:
    raised = facts.response(limp).raised.continues
    costs = f"A limp costs {bb(facts.cost(limp))} with {bb(facts.pot)} in the pot"
    if facts.evs[limp] < -INDIFFERENT:
        return [f"{costs}, but it is raised {share(raised)} of the time, and {facts.name} wins too little."]
    if raised >= 0.03 and facts.folds_to_a_raise(limp) is False:
        return [f"{costs}. It is raised {share(raised)} of the time, and {facts.name} can stand that."]
    return [f"{costs}, and {share(1 - raised)} of the time {facts.name} sees a flop for that."]


def _all_in(facts: HandFacts, call: int, gain: float) -> list[str]:
    equity, needed, stakes = facts.equity or 0, facts.price, facts.stakes()
    has = f"{facts.name} has {share(equity)} equity against {_rivals(facts)}"
    needs, shift = f"a call needs {share(needed)}", ""
    if stakes and len(facts.rivals) > 1:
        needs, shift = f"{needs} in chips", stakes_note(facts, call)
    elif stakes and abs(stakes.needed - needed) >= 0.01:
        causes = ["the prizes"] * (stakes.risk_premium >= 0.005)
        causes += [f"a bounty worth {bb(round(stakes.bounty, 1))}"] * bool(stakes.bounty)
        needs = f"with {listed(causes or ['the bounties'])} at stake a call needs {share(stakes.needed)}"
        needed, shift = stakes.needed, f"For chips alone it would be {share(needed)}."
    if abs(gain) <= INDIFFERENT:
        return [f"{has}, and {needs}, so it about breaks even.", shift]
    if (gain > 0) == (equity >= needed):
        return [f"{has}, {'and' if gain > 0 else 'but'} {needs}.", shift]
    if facts.behind and not (stakes and len(facts.rivals) > 1):
        effect = "add to the pot" if gain > 0 else "can still come in, which tips it"
        return [f"{has}, and {needs}, but the players behind {effect}.", shift]
    cause = "what else is at stake" if stakes else "the side pot" if len(facts.rivals) > 1 else "the rake"
    return [f"{has}, and {needs}, but {cause} tips it.", shift]


def _rivals(facts: HandFacts) -> str:
    """`CO's range (34% of hands)`, or `CO and BTN together`."""
    names = [facts.state.table.names[rival] for rival in facts.rivals]
    if len(names) == 1:
        return f"{names[0]}'s range ({share(facts.range_share(facts.rivals[0]))} of hands)"
    return f"{listed(names)} together" if len(names) == 2 else f"all {len(names)} opponents"


def _squeeze(facts: HandFacts) -> str:
    chance = 0 if facts.passive is None else facts.response(facts.passive).raised.continues
    return f"Someone behind raises {share(chance)} of the time." if chance >= 0.05 else ""
